"""The numbers of deals that have been graded and won. A list only ever grows at its end.

The lists ship with the package, so that dealing a graded game needs no search and no compilation.
"""

import random
from functools import cache
from pathlib import Path

from solvitaire.grades.thresholds import Grade
from solvitaire.rules import Deal, Variant
from solvitaire.rules.dealing import shuffled

FILE = Path(__file__).with_name("catalogue.txt")

Catalogue = dict[tuple[Variant, Grade], tuple[int, ...]]


def graded(variant: Variant, grade: Grade, place: int | None = None) -> Deal:
    """The deal at this place of the grade's list, counted from 1, or at any place. Raises ValueError."""
    listed = numbers(variant, grade)
    if not listed:
        raise ValueError(f"{variant} has no graded deals")
    if place is not None and not 1 <= place <= len(listed):
        raise ValueError(f"the {grade} deals of {variant} are numbered from 1 to {len(listed)}")
    return shuffled(variant, random.choice(listed) if place is None else listed[place - 1])


def numbers(variant: Variant, grade: Grade) -> tuple[int, ...]:
    """The numbers of the grade's deals, in rising order."""
    return read().get((variant, grade), ())


@cache
def read() -> Catalogue:
    lines = map(str.split, FILE.read_text(encoding="utf-8").splitlines())
    return {(Variant(variant), Grade(grade)): tuple(map(int, listed)) for variant, grade, *listed in lines}


def write(catalogue: Catalogue) -> None:
    lines = (" ".join(map(str, (key[0].value, key[1], *listed))) for key, listed in catalogue.items())
    FILE.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    read.cache_clear()
