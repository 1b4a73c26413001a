"""The main loop of a run: gives deals to a runner and shows the results, until they end or Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from solvitaire.batch.backlog import Backlog, Input
from solvitaire.batch.chunks import NumberChunk
from solvitaire.batch.runner import Runner
from solvitaire.formats.text import BadFile
from solvitaire.ui.terminal.rendering import ANSWERED, UNDECIDED
from solvitaire.ui.terminal.run_view import JsonView, View


def open_view(
    inputs: Iterator[Input], *, as_json: bool, list_all: bool, count: Callable[[], int | None]
) -> tuple[View, Iterator[Input]]:
    """The view that suits these inputs, and the inputs again, since it has to look at the first two."""
    if as_json:
        return JsonView(), inputs
    from solvitaire.ui.terminal import deal_views  # Scripts need not wait for rich to load.

    first = list(islice(inputs, 2))
    if sum(map(_size, first)) == 1 and (only := Backlog(first).take(1)):
        with suppress(BadFile):
            return deal_views.OneDeal(only.deal(0)), iter(first)
    return deal_views.ManyDeals(count, list_all=list_all), chain(first, inputs)


def run(runner: Runner, inputs: Iterable[Input], view: View, *, interrupted_status: int = ANSWERED) -> int:
    """Returns the exit status. After Ctrl-C it shows what was found, and exits by itself."""
    feed, status = _DealFeed(runner, iter(inputs)), ANSWERED
    handler = signal.signal(signal.SIGINT, feed.interrupt)
    try:
        with view:
            for output in runner.run(feed, view.render):
                feed.unanswered -= output.count
                view.show(output)
                status = max(status, output.status)
    finally:
        signal.signal(signal.SIGINT, handler)
    if feed.interrupted:
        cut_short = feed.unanswered > 0 or not feed.exhausted
        view.notice("Stopped; the remaining deals were not tried." if cut_short else "Stopped.")
        sys.stdout.flush()
        os._exit(max(status, UNDECIDED if cut_short else interrupted_status))  # A compiler may still run.
    return status


def _size(item: Input) -> int:
    return item.size if isinstance(item, NumberChunk) else 1


class _DealFeed:
    """Counts the deals that the runner takes, and ends at Ctrl-C."""

    def __init__(self, runner: Runner, inputs: Iterator[Input]) -> None:
        self._runner, self._inputs = runner, inputs
        self._reading = False
        self.unanswered = 0
        self.interrupted = self.exhausted = False

    def __iter__(self) -> Iterator[Input]:
        in_main_thread = threading.current_thread() is threading.main_thread()
        while not self.interrupted and (item := self._read(in_main_thread)):
            self.unanswered += _size(item)
            yield item

    def interrupt(self, *_: object) -> None:
        self.interrupted = True
        self._runner.stop()
        if self._reading:
            self._reading = False
            raise KeyboardInterrupt  # Nothing else ends a wait for standard input.

    def _read(self, in_main_thread: bool) -> Input | None:
        try:
            self._reading = in_main_thread
            item = next(self._inputs, None)
            self._reading = False
        except KeyboardInterrupt:
            return None
        self.exhausted = item is None
        return item
