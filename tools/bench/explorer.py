"""Plays numbered deals, or challenges, at a table that hides its cards, and prints Markdown tables."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple

import click

from solvitaire.formats.cards import read_deals
from solvitaire.grades import Grade, numbers
from solvitaire.rules import Deal, Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from solvitaire.solving.explorer import Explorer, OutOfSync, SimulatedTable
from solvitaire.solving.explorer.table_protocol import AssumedCosts
from solvitaire.solving.explorer.tuning import tuning_for

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=400 << 20)
CHALLENGE_LIMITS = replace(LIMITS, nodes=10_000_000)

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


def challenge_trial(deal: Deal) -> Trial:
    """Undoing and restarting cost what `--interactive` takes them to. No later board is shown early."""
    table, began = SimulatedTable(deal, **AssumedCosts.of(deal)._asdict()), time.process_time()
    try:
        result = Explorer(table, table.look(), limits=CHALLENGE_LIMITS).run()
    except OutOfSync:  # It has used up the boards that the challenge lists.
        return Trial(Verdict.UNDECIDED, 0, table, time.process_time() - began)
    assert result.verdict is not Verdict.ERROR, f"{deal.name}: {result.message}"
    assert result.verdict is not Verdict.SOLVED or (table.goal_met and replay(deal, result.moves).goal_met)
    return Trial(result.verdict, len(result.moves), table, time.process_time() - began)


def challenge_kind(deal: Deal) -> str:
    if deal.max_moves is not None:
        return "With a move limit"
    return deal.variant.spec.title + (" score" if deal.goal.kind == "score" else "")


def play_challenges(path: Path, games: Sequence[Variant], every: int) -> None:
    kinds: defaultdict[str, list[Deal]] = defaultdict(list)
    for deal in read_deals(path):
        if not isinstance(deal, Deal):
            raise click.ClickException(str(deal))
        if deal.variant in (games or Variant):
            kinds[challenge_kind(deal)].append(deal)
    rows = []
    for kind, deals in sorted(kinds.items()):
        trials = []
        for deal in deals[::every]:
            trials.append(last := challenge_trial(deal))
            click.echo(
                f"{deal.name}, {kind}: {last.verdict}, {last.table.table_moves}, {last.seconds:.1f}", err=True
            )
        met = [trial.table.table_moves for trial in trials if trial.verdict is Verdict.SOLVED]
        seconds = mean(trial.seconds for trial in trials)
        rows.append([kind, len(trials), len(met), f"{mean(met):.0f}" if met else "", f"{seconds:.1f}"])
    show(("Challenge", "Played", "Met", "Table moves", "CPU s"), rows)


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
@click.option(
    "--challenges", type=click.Path(path_type=Path), help="Play this card file's deals, not numbered ones."
)
@click.option("--every", type=click.IntRange(1), default=1, help="Play every Nth challenge of each kind.")
def main(games: tuple[Variant, ...], deals: int, first: int, challenges: Path | None, every: int) -> None:
    if challenges:
        play_challenges(challenges, games, every)
        return
    results: dict[Variant, dict[int, Trial]] = {variant: {} for variant in games or Variant}
    for variant, trials in results.items():
        for number in range(first, first + deals):
            trials[number] = trial(shuffled(variant, number))
            click.echo(f"{number}: {', '.join(map(str, row(variant, [trials[number]])))}", err=True)
    show(HEADINGS, (row(variant, list(trials.values())) for variant, trials in results.items()))
    show(["Game", *Grade], ([variant, *by_grade(variant, trials)] for variant, trials in results.items()))


if __name__ == "__main__":
    main()
