"""Plays numbered deals at a table that hides its cards, and prints the figures as Markdown tables."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from statistics import mean, median, stdev
from typing import NamedTuple

import click

from solvitaire.grades import Grade, numbers
from solvitaire.rules import Deal, Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from solvitaire.solving.explorer import Explorer, SimulatedTable
from solvitaire.solving.explorer.tuning import tuning_for

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=400 << 20)

HEADINGS = (
    "Game", "Winnable", "Won", "Undecided", "Moves, cards known", "Table moves", "Ratio",
    "Median ratio", "Undos", "Restarts", "CPU s",
)  # fmt: skip


class Trial(NamedTuple):
    verdict: Verdict
    """With every card known, unless the explorer did better."""
    length: int
    table: SimulatedTable
    seconds: float


def trial(deal: Deal) -> Trial:
    improve_nodes = tuning_for(deal.variant).improve_nodes
    known = solve(
        deal, replace(LIMITS, improve=LIMITS.time_limit if improve_nodes else 0, improve_nodes=improve_nodes)
    )
    table, began = SimulatedTable(deal), time.process_time()
    result = Explorer(table, table.look(), limits=LIMITS).run()
    seconds = time.process_time() - began
    assert result.verdict is not Verdict.ERROR, f"{deal.name}: {result.message}"
    if result.verdict is Verdict.SOLVED:
        assert table.goal_met and replay(deal, result.moves).won
        known = known if known.verdict is Verdict.SOLVED else result
    assert {known.verdict, result.verdict} != {Verdict.SOLVED, Verdict.UNSOLVABLE}
    return Trial(known.verdict, len(known.moves), table, seconds)


def row(variant: Variant, trials: list[Trial]) -> list[object]:
    verdicts, wins = [trial.verdict for trial in trials], [trial for trial in trials if trial.table.goal_met]
    counts = [variant, verdicts.count(Verdict.SOLVED), len(wins), verdicts.count(Verdict.UNDECIDED)]
    if not wins:
        return counts
    length, table_moves = mean(win.length for win in wins), mean(win.table.table_moves for win in wins)
    return [
        *counts,
        f"{length:.0f}",
        f"{table_moves:.0f}",
        f"{table_moves / length:.2f}",
        f"{median(win.table.table_moves / win.length for win in wins):.2f}",
        f"{mean(win.table.undos for win in wins):.0f}",
        f"{mean(win.table.restarts for win in wins):.1f}",
        f"{mean(win.seconds for win in wins):.1f}",
    ]


def by_grade(variant: Variant, trials: dict[int, Trial]) -> Iterator[str]:
    """Table moves with their standard error, and the number of deals."""
    for grade in Grade:
        moves = [trials[number].table.table_moves for number in numbers(variant, grade) if number in trials]
        count = len(moves)
        yield f"{mean(moves):.0f} ± {stdev(moves) / count**0.5:.0f} ({count})" if count > 1 else ""


def show(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    for cells in chain([headings, ["---", *["--:"] * (len(headings) - 1)]], rows):
        print("|", " | ".join(map(str, cells)), "|")
    print()


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=Variant.parse)
@click.option("--deals", type=click.IntRange(1), default=100, show_default=True, help="For each game.")
@click.option(
    "--first", type=click.IntRange(1), default=1, show_default=True, help="The first deal's number."
)
def main(games: tuple[Variant, ...], deals: int, first: int) -> None:
    results: dict[Variant, dict[int, Trial]] = {variant: {} for variant in games or Variant}
    for variant, trials in results.items():
        for number in range(first, first + deals):
            trials[number] = trial(shuffled(variant, number))
            click.echo(f"{number}: {', '.join(map(str, row(variant, [trials[number]])))}", err=True)
    show(HEADINGS, (row(variant, list(trials.values())) for variant, trials in results.items()))
    show(["Game", *Grade], ([variant, *by_grade(variant, trials)] for variant, trials in results.items()))


if __name__ == "__main__":
    main()
