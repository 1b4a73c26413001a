"""The part of a result that reports count."""

from functools import lru_cache
from typing import NamedTuple

from solvitaire.rules import Variant
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row, split_options
from solvitaire.store.trust import SOLVE_AGAIN


class Figures(NamedTuple):
    """A results file and JSON lines can give these without reading cards or moves."""

    variant: Variant
    options: str
    verdict: Verdict
    length: int
    optimal: bool
    seconds: float
    nodes: int
    id: str
    name: str
    value: int | None
    """What a solution reaches under `best score` and `most`."""
    distrusted: bool = False
    """Whether it is `undecided` only because its solver had a known fault."""

    @classmethod
    def of(cls, row: Row) -> "Figures":
        figures = row.variant, row.options, row.verdict, row.length, row.optimal, row.seconds, row.nodes
        return cls(*figures, row.id, row.name, reached(row), row.message.startswith(SOLVE_AGAIN))


class Totals(NamedTuple):
    """Many results of one kind, none of which a report will name."""

    variant: Variant
    options: str
    verdict: Verdict
    optimal: bool
    lengths: list[int]
    times: list[float]


def reached(row: Row) -> int | None:
    return row.value if row.options and row.verdict is Verdict.SOLVED and has_open_goal(row.options) else None


@lru_cache(maxsize=256)
def has_open_goal(options: str) -> bool:
    """The options may be damaged."""
    try:
        return Goal.parse(split_options(options).get("goal", "clear")).open_ended
    except ValueError:
        return False
