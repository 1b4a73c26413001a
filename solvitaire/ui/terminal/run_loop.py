"""The main loop of a run: gives deals to a runner and shows its outcomes, until they end or Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from solvitaire.batch.runner import Runner
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal
from solvitaire.rules.results import Verdict
from solvitaire.store.outcome import Outcome
from solvitaire.ui.terminal.run_view import JsonView, View

Inputs = Iterator[Deal | BadFile]

ANSWERED, UNDECIDED, ERROR = 0, 1, 2
STATUS = {Verdict.UNDECIDED: UNDECIDED, Verdict.ERROR: ERROR}


def exit_status(outcome: Outcome) -> int:
    return ERROR if outcome.store_error else STATUS.get(outcome.result.verdict, ANSWERED)


def open_view(inputs: Inputs, *, as_json: bool, count: Callable[[], int | None]) -> tuple[View, Inputs]:
    """The view that suits these inputs, and the inputs again, since it has to look at the first two."""
    if as_json:
        return JsonView(), inputs
    from solvitaire.ui.terminal.deal_views import (  # Scripts need not wait for rich to load.
        ManyDeals,
        OneDeal,
    )

    first = list(islice(inputs, 2))
    view = OneDeal(first[0]) if len(first) == 1 and isinstance(first[0], Deal) else ManyDeals(count)
    return view, chain(first, inputs)


def run(
    runner: Runner, inputs: Iterable[Deal | BadFile], view: View, *, interrupted_status: int = ANSWERED
) -> int:
    """Returns the exit status. After Ctrl-C it shows what was found, and exits by itself."""
    feed = _DealFeed(runner, iter(inputs), view)
    handler = signal.signal(signal.SIGINT, feed.interrupt)
    try:
        with view:
            for outcome in runner.run(feed):
                feed.unanswered -= 1
                view.outcome(outcome)
                feed.status = max(feed.status, exit_status(outcome))
    finally:
        signal.signal(signal.SIGINT, handler)
    if feed.interrupted:
        cut_short = feed.unanswered > 0 or not feed.exhausted
        view.notice("Stopped; the remaining deals were not tried." if cut_short else "Stopped.")
        sys.stdout.flush()
        status = max(feed.status, UNDECIDED if cut_short else interrupted_status)
        os._exit(status)  # A compiler may still be running.
    return feed.status


class _DealFeed:
    """The deals for the runner. Those that cannot be read go straight to the view."""

    def __init__(self, runner: Runner, inputs: Inputs, view: View) -> None:
        self._runner, self._inputs, self._view = runner, inputs, view
        self._reading = False
        self.status = ANSWERED
        self.unanswered = 0
        self.interrupted = self.exhausted = False

    def __iter__(self) -> Iterator[Deal]:
        while not self.interrupted and (item := self._read()):
            if isinstance(item, BadFile):
                self.status = ERROR
                self._view.bad_file(item)
            else:
                self.unanswered += 1
                yield item

    def interrupt(self, *_: object) -> None:
        self.interrupted = True
        self._runner.stop()
        if self._reading:
            self._reading = False
            raise KeyboardInterrupt  # Nothing else ends a wait for standard input.

    def _read(self) -> Deal | BadFile | None:
        try:
            self._reading = threading.current_thread() is threading.main_thread()
            item = next(self._inputs, None)
            self._reading = False
        except KeyboardInterrupt:
            return None
        self.exhausted = item is None
        return item
