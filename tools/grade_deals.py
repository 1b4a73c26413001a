"""For maintainers: brings each grade of the catalogue up to SIZE deals."""

from itertools import count

import click

from solvitaire.grades import GRADED_VARIANTS, Grade, catalogue, grade_of, numbers
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=400 << 20)


@click.command(help=__doc__)
@click.argument("size", type=int)
@click.argument("games", nargs=-1, type=Variant.parse)
def main(size: int, games: tuple[Variant, ...]) -> None:
    for variant in games or GRADED_VARIANTS:
        lists = {grade: list(numbers(variant, grade)) for grade in Grade}
        for number in count(min(max(listed, default=0) for listed in lists.values()) + 1):
            if min(map(len, lists.values())) >= size:
                break
            deal = shuffled(variant, number)
            listed = lists[grade_of(deal)]
            is_wanted = len(listed) < size and number > max(listed, default=0)
            if is_wanted and solve(deal, LIMITS).verdict is Verdict.SOLVED:
                listed.append(number)
        catalogue.write(catalogue.read() | {(variant, grade): tuple(lists[grade]) for grade in Grade})


if __name__ == "__main__":
    main()
