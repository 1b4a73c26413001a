"""The views for people: one deal in full, or many deals in brief."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from rich.table import Table
from rich.text import Text

from solvitaire.batch.formatting import counted, describe, duration
from solvitaire.formats.text import one_line
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import ALL_VARIANTS, Deal, Variant, replay, start
from solvitaire.rules.results import Verdict
from solvitaire.solving import Watch
from solvitaire.solving.autoplay import with_autoplay
from solvitaire.store.best_result import shorter
from solvitaire.ui.terminal import rendering
from solvitaire.ui.terminal.move_list import board_heading, move_list
from solvitaire.ui.terminal.rendering import LISTED_DEALS, Output, Tally, result_line
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.widgets import Bar, new_live, new_table, plain_console

STYLES = {Verdict.SOLVED: "green", Verdict.UNDECIDED: "yellow", Verdict.ERROR: "red"}


class OneDeal(View):
    """The board, a line that follows the search, and the numbered moves."""

    def __init__(self, deal: Deal) -> None:
        super().__init__()
        self._deal = deal
        self.deal_for_a_person = deal if sys.stdout.isatty() else None
        self._console = plain_console()
        self._watch = Watch()
        self._live = new_live(self._status)

    def __enter__(self) -> Self:
        title = Text.assemble((one_line(self._deal.name), "bold"), f" ({self._deal.variant})\n")
        board = draw_board(self._deal)
        self._console.print(title, board, "", sep="\n", soft_wrap=True)
        if sys.stderr.isatty():
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._live.stop()

    def searching(self, watch: Watch) -> None:
        self._watch = watch

    def show(self, output: Output) -> None:
        self._live.stop()
        super().show(output)
        row = replace(shorter(self.stored, output.rows[0]))
        if row.verdict is Verdict.ERROR:
            return
        result = row.result()
        if result.moves:
            result = replace(result, moves=with_autoplay(self._deal, result.moves))
            row.set_result(self._deal, result)
            width = self._console.width if sys.stdout.isatty() else 0
            self._console.print(move_list(start(self._deal), result.moves, width) + "\n", soft_wrap=True)
            if result.verdict is Verdict.REVEAL and (end := replay(self._deal, result.moves)).awaits_board:
                print(f"{board_heading(end)} It is not listed; --interactive asks for its cards.")
        verdict = one_line(describe(row))
        self._console.print(f"{verdict[0].upper()}{verdict[1:]}.", style=STYLES.get(result.verdict))
        if result.moves and self._deal.variant.spec.keeps_score:
            print(f"Score: {result.score:,}.")
        if row.stored:
            print(f"Read from {one_line(row.file or 'the store')}; --force searches again.")
        else:
            print(f"Tried {counted(result.nodes, 'move')} in {duration(result.seconds)}.")
            if row.file:
                print(f"Saved in {one_line(row.file)}")

    def _status(self) -> Text:
        watch = self._watch
        if not watch.nodes:
            return Text("Working...", "dim")
        best = "" if watch.best_length is None else f", best so far {counted(watch.best_length, 'move')}"
        return Text(f"Searching: {watch.seconds:.1f} s, {watch.nodes:,} moves tried{best}")


class ManyDeals(View):
    """A line a deal and a progress bar, then a table by variant."""

    def __init__(self, count: Callable[[], int | None], *, list_all: bool) -> None:
        """Without `list_all`, a pipe gets a line only for an undecided deal."""
        on_terminal = sys.stdout.isatty() and sys.stderr.isatty()
        in_a_pipe = rendering.as_lines if list_all else rendering.undecided_lines
        super().__init__(rendering.first_and_undecided_rows if on_terminal else in_a_pipe)
        self._bar = Bar(count)
        self._tallies: defaultdict[Variant, Tally] = defaultdict(Tally)
        self._listed = 0

    def __enter__(self) -> Self:
        self._began = time.monotonic()
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._bar.live.stop()
        if self._tallies and not any(exception):
            deals = sum(tally.verdicts.total() for tally in self._tallies.values())
            stored = sum(tally.stored for tally in self._tallies.values())
            print()
            plain_console().print(self._table())
            note = f"; {stored:,} came from the store" if stored else ""
            print(f"\n{counted(deals, 'deal')} in {duration(time.monotonic() - self._began)}{note}.")

    def show(self, output: Output) -> None:
        super().show(output)
        self._bar.advance(output.count)
        for variant, tally in output.tallies.items():
            self._tallies[variant].add(tally)
        for row in output.rows:
            self._listed += 1
            if row.verdict is Verdict.UNDECIDED:
                self._bar.live.console.print(result_line(row), style="yellow")
            elif self._listed <= LISTED_DEALS + 1:
                self._bar.live.console.print(result_line(row) if self._listed <= LISTED_DEALS else "...")

    def _table(self) -> Table:
        seen = {verdict for tally in self._tallies.values() for verdict in tally.verdicts}
        verdicts = [v for v in Verdict if v in seen or v not in (Verdict.REVEAL, Verdict.ERROR)]
        table = new_table("game", "deals", *verdicts, "moves", "time", "slowest")
        for variant in filter(self._tallies.__contains__, ALL_VARIANTS):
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
