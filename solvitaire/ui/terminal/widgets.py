"""Tables and progress bars, which stay plain in a pipe."""

import sys
import threading
from collections.abc import Callable
from datetime import timedelta

from rich.console import Console
from rich.live import Live
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

PIPED_WIDTH = 200


def plain_console(*, stderr: bool = False) -> Console:
    """Never takes a deal's name for markup, and never folds a table that goes down a pipe."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def new_table(*headings: str, left: int = 1) -> Table:
    """The first `left` columns hold words, and the others figures."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number < left else "right", overflow="fold")
    return table


def new_live(draw: Callable[[], Text | Table]) -> Live:
    """A line at the foot of the terminal, gone at the end. A pipe gets none."""
    return Live(
        console=plain_console(stderr=True), get_renderable=draw, transient=True, redirect_stdout=False
    )


class Bar:
    """Deals done, their rate and the time left. The deals are counted in the background."""

    def __init__(self, count: Callable[[], int | None]) -> None:
        self._count = count
        self._progress = Progress(BarColumn(), _RateColumn(), TimeElapsedColumn(), speed_estimate_period=60)
        self._task = self._progress.add_task("", total=None)
        self._done = 0
        self.live = new_live(self._draw)

    def start(self) -> None:
        if sys.stderr.isatty():
            threading.Thread(target=self._find_total, daemon=True).start()
            self.live.start()

    def advance(self, deals: int) -> None:
        self._done += deals

    def _find_total(self) -> None:
        self._progress.update(self._task, total=self._count())

    def _draw(self) -> Table:
        total = self._progress.tasks[0].total
        self._progress.update(self._task, completed=self._done)
        if total is not None and self._done > total:  # Other solvers' files may have no separators.
            self._progress.tasks[0].total = None
        return self._progress.make_tasks_table(self._progress.tasks)


class _RateColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        parts = [f"{task.completed:,.0f}" + (f" of {task.total:,.0f}" if task.total else "") + " deals"]
        if task.speed:
            parts.append(f"{task.speed:,.{0 if task.speed >= 10 else 2}f} a second")
        if left := task.time_remaining:
            parts.append(f"{timedelta(seconds=left)} left")
        return Text(", ".join(parts))
