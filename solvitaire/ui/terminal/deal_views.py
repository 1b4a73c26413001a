"""The views for people: one deal in full, or many deals in brief."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from rich.table import Table
from rich.text import Text

from solvitaire.batch.formatting import counted, describe, duration
from solvitaire.formats.board import draw_board
from solvitaire.formats.ranks_only import spell_in_ranks
from solvitaire.formats.text import one_line
from solvitaire.rules import Deal, Move, Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Watch
from solvitaire.store.outcome import Outcome
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.widgets import Bar, new_live, new_table, plain_console

STYLES = {Verdict.SOLVED: "green", Verdict.UNDECIDED: "yellow", Verdict.ERROR: "red"}
LISTED_DEALS = 20
"""Past this many, a terminal gets a line only for an undecided deal."""


class OneDeal(View):
    """The board, a line that follows the search, and the numbered moves."""

    def __init__(self, deal: Deal) -> None:
        super().__init__()
        self._deal = deal
        self._console = plain_console()
        self._watch = Watch()
        self._live = new_live(self._status)

    def __enter__(self) -> Self:
        title = Text.assemble((one_line(self._deal.name), "bold"), f" ({self._deal.variant})\n")
        board = draw_board(self._deal, ranks_only=self._deal.ranks_only)
        self._console.print(title, board, "", sep="\n", soft_wrap=True)
        if sys.stderr.isatty():
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._live.stop()

    def searching(self, watch: Watch) -> None:
        self._watch = watch

    def outcome(self, outcome: Outcome) -> None:
        self._live.stop()
        super().outcome(outcome)
        result = outcome.result
        if result.verdict is Verdict.ERROR:
            return
        if result.moves:
            self._console.print(self._numbered(result.moves) + "\n", soft_wrap=True)
        verdict = one_line(describe(outcome))
        self._console.print(f"{verdict[0].upper()}{verdict[1:]}.", style=STYLES.get(result.verdict))
        if result.moves and self._deal.variant.spec.keeps_score:
            print(f"Score: {result.score:,}.")
        if outcome.stored:
            print(f"Read from {one_line(outcome.file or 'the store')}; --force searches again.")
        else:
            print(f"Tried {counted(result.nodes, 'move')} in {duration(result.seconds)}.")
            if outcome.file:
                print(f"Saved in {one_line(outcome.file)}")

    def _numbered(self, moves: tuple[Move, ...]) -> str:
        """Down the columns of a terminal, to keep the board in sight; one a line in a pipe."""
        spelt = spell_in_ranks(self._deal, moves) if self._deal.ranks_only else map(str, moves)
        cells = [f"{number:3}. {move}" for number, move in enumerate(spelt, 1)]
        width = max(map(len, cells)) + 2
        columns = max(self._console.width // width, 1) if sys.stdout.isatty() else 1
        height = max(-(-len(cells) // columns), min(len(cells), 10))
        return "\n".join(
            "".join(cell.ljust(width) for cell in cells[row::height]).rstrip() for row in range(height)
        )

    def _status(self) -> Text:
        watch = self._watch
        if not watch.nodes:
            return Text("Working...", "dim")
        best = "" if watch.best_length is None else f", best so far {counted(watch.best_length, 'move')}"
        return Text(f"Searching: {watch.seconds:.1f} s, {watch.nodes:,} moves tried{best}")


@dataclass
class _Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def add(self, result: Result) -> None:
        self.verdicts[result.verdict] += 1
        self.moves += len(result.moves) if result.verdict is Verdict.SOLVED else 0
        self.seconds += result.seconds
        self.slowest = max(self.slowest, result.seconds)


class ManyDeals(View):
    """A line a deal and a progress bar, then a table by variant."""

    def __init__(self, count: Callable[[], int | None]) -> None:
        super().__init__()
        self._bar = Bar(count)
        self._tallies: defaultdict[Variant, _Tally] = defaultdict(_Tally)
        self._deals = self._stored = 0
        self._on_terminal = sys.stdout.isatty()

    def __enter__(self) -> Self:
        self._began = time.monotonic()
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._bar.live.stop()
        if self._deals and not any(exception):
            print()
            plain_console().print(self._table())
            stored = f"; {self._stored:,} came from the store" if self._stored else ""
            print(f"\n{counted(self._deals, 'deal')} in {duration(time.monotonic() - self._began)}{stored}.")

    def outcome(self, outcome: Outcome) -> None:
        super().outcome(outcome)
        verdict = outcome.result.verdict
        self._tallies[outcome.deal.variant].add(outcome.result)
        self._deals += 1
        self._stored += outcome.stored
        self._bar.advance()
        if verdict is Verdict.ERROR:
            return
        line = one_line(f"{outcome.deal.name}: {describe(outcome)}")
        if not (self._on_terminal and self._bar.live.is_started):
            print(line, flush=True)
        elif self._deals <= LISTED_DEALS or verdict is Verdict.UNDECIDED:
            self._bar.live.console.print(line, style="yellow" if verdict is Verdict.UNDECIDED else None)
        elif self._deals == LISTED_DEALS + 1:
            self._bar.live.console.print("...")

    def _table(self) -> Table:
        seen = {verdict for tally in self._tallies.values() for verdict in tally.verdicts}
        verdicts = [v for v in Verdict if v in seen or v not in (Verdict.REVEAL, Verdict.ERROR)]
        table = new_table("game", "deals", *verdicts, "moves", "time", "slowest")
        for variant in filter(self._tallies.__contains__, Variant):
            tally = self._tallies[variant]
            deals, solved = tally.verdicts.total(), tally.verdicts[Verdict.SOLVED]
            table.add_row(
                str(variant),
                f"{deals:,}",
                *(Text(f"{(n := tally.verdicts[v]):,}", STYLES.get(v, "") if n else "dim") for v in verdicts),
                f"{tally.moves / solved:.1f}" if solved else "-",
                duration(tally.seconds / deals),
                duration(tally.slowest),
            )
        return table
