"""A report in the terminal."""

from rich.table import Table
from rich.text import Text

from solvitaire.batch.formatting import duration, percent
from solvitaire.formats.text import one_line
from solvitaire.reports.summary import Group
from solvitaire.rules.results import Verdict
from solvitaire.ui.terminal.widgets import PIPED_WIDTH, new_table, plain_console


def as_tables(groups: list[Group], *, styled: bool) -> str:
    """Without `styled`, the text is plain even if standard output is a terminal."""
    console = plain_console()
    if not styled:
        console.width = PIPED_WIDTH
    tables = {
        "Results": _results(groups),
        "Best score, or most cleared": _values(groups),
        "Moves in a solution": _lengths(groups),
        "Search time": _times(groups),
        "Hardest deals": _hardest(groups),
    }
    with console.capture() as capture:
        for title, table in tables.items():
            if table.rows:
                console.print(Text(title, "bold cyan"), table, "")
    text = capture.get().rstrip() + "\n"
    return text if styled else Text.from_ansi(text).plain.rstrip() + "\n"


def _results(groups: list[Group]) -> Table:
    table = new_table("game", "deals", "solved", "unsolvable", "open", "winnable", groups[0].interval_title)
    for group in groups:
        share, low, high = map(percent, group.winnable)
        counts = (group.deals, group.verdicts[Verdict.SOLVED], group.verdicts[Verdict.UNSOLVABLE], group.open)
        winnable = ("-", "-") if group.always_met else (share, f"{low} to {high}")
        table.add_row(group.title, *(f"{count:,}" for count in counts), *winnable)
    return table


def _values(groups: list[Group]) -> Table:
    table = new_table("game", "least", "most", "mean", groups[0].interval_title)
    for group in groups:
        if best := group.reached:
            interval = "-" if best.low is None else f"{best.low:,.1f} to {best.high:,.1f}"
            table.add_row(group.title, f"{best.min:,}", f"{best.max:,}", f"{best.mean:,.1f}", interval)
    return table


def _lengths(groups: list[Group]) -> Table:
    table = new_table("game", "fewest", "median", "90%", "most", "mean", "optimal")
    for group in groups:
        if moves := group.moves:
            figures = (f"{figure:,}" for figure in (moves.min, moves.p50, moves.p90, moves.max))
            table.add_row(group.title, *figures, f"{moves.mean:.1f}", f"{group.optimal:,}")
    return table


def _times(groups: list[Group]) -> Table:
    table = new_table("game", "median", "90%", "99%", "longest", "mean")
    for group in groups:
        if time := group.seconds:
            table.add_row(group.title, *map(duration, (time.p50, time.p90, time.p99, time.max, time.mean)))
    return table


def _hardest(groups: list[Group]) -> Table:
    table = new_table("game", "name", "result", "time", "moves tried", left=3)
    for group in groups:
        for place, hard in enumerate(group.hardest):
            game = "" if place else group.title
            table.add_row(game, one_line(hard.name), hard.result, duration(hard.seconds), f"{hard.nodes:,}")
    return table
