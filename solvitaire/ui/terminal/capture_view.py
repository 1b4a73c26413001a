"""What the terminal shows of a capture node: its state, and the four bars of its search."""

import math
from typing import Self

from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from solvitaire.batch.formatting import counted, describe, duration
from solvitaire.capture.status import Status
from solvitaire.formats.text import one_line
from solvitaire.store.row import Row
from solvitaire.ui.terminal.widgets import new_live, plain_console

NODES_DIGITS = 9
"""Moves tried are drawn by their number of digits: a full bar is a billion."""
COLOURS = {"waiting": "yellow", "reading": "cyan", "solving": "magenta", "playing": "green"}


class CaptureView:
    """Games and advice go to standard output, and all else to standard error."""

    def __init__(self) -> None:
        self.status = Status(notify=self.notice)
        self._deepest = 1
        self._live = new_live(self.draw)
        self._out = plain_console()

    def __enter__(self) -> Self:
        if self._live.console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._live.stop()

    def notice(self, text: str) -> None:
        self._live.console.print(one_line(text), soft_wrap=True)

    def say(self, text: str) -> None:
        above_the_bars = self._live.is_started and self._out.is_terminal
        (self._live.console if above_the_bars else self._out).print(one_line(text), soft_wrap=True)

    def finished(self, row: Row, seconds: float) -> None:
        told = f"{self.status.games.total()}. {row.variant}: {describe(row)}"
        self.say(f"{told}, {duration(seconds)}" + (f", {row.file}" if row.file else ""))
        if row.store_error:
            self.notice(f"Error: {row.store_error}")

    def tally(self) -> str:
        status = self.status
        pace = f" of {duration(status.move_seconds / status.moves)}" if status.moves else ""
        return (
            f"Won {status.wins} of {counted(status.games.total(), 'game')}, "
            f"{counted(status.moves, 'move')}{pace}, "
            f"misreads {status.misreads}, recoveries {status.recoveries}"
        )

    def draw(self) -> Table:
        status, watch = self.status, self.status.watch
        self._deepest = max(self._deepest, watch.depth)
        credit = ("Progress", watch.progress, f"{watch.line} {watch.progress:.0%}" if watch.line else "")
        if watch.base_credit:
            credit = (
                "Credit",
                watch.credit_left / watch.base_credit,
                f"{watch.credit_left} of {watch.base_credit}",
            )
        bars = Table.grid(padding=(0, 1))
        for name, share, text in (
            ("Time", watch.seconds / (status.allowed or 1), f"{watch.seconds:.1f} of {status.allowed:g} s"),
            ("Moves tried", math.log10(watch.nodes + 1) / NODES_DIGITS, f"{watch.nodes:,}"),
            ("Depth", watch.depth / self._deepest, f"{watch.depth}, {watch.backed_out} backed out"),
            credit,
        ):
            bars.add_row(name, ProgressBar(1, share, width=30, complete_style="green"), text)
        state = (status.state.capitalize(), f"bold {COLOURS[status.state]}")
        whole = Table.grid()
        detail = "on the workers" if status.state == "solving" and watch.phase == "remote" else status.detail
        whole.add_row(Text.assemble(state, one_line(f"  {status.game}  {detail}")))
        whole.add_row(bars)
        whole.add_row(Text(self.tally(), "dim"))
        return whole
