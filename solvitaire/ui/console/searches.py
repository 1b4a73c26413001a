"""The console's use of the solving service: Ctrl-C stops a search, and each goes into the trace."""

import signal
from dataclasses import dataclass
from functools import partial

from solvitaire.batch.formatting import counted, describe, duration
from solvitaire.rules import Deal
from solvitaire.rules.results import Result
from solvitaire.solving import Limits, Watch
from solvitaire.solving.service import LocalService
from solvitaire.solving.shortening import with_shortening
from solvitaire.store import Store
from solvitaire.store.one_deal import answer, keep
from solvitaire.store.row import Row
from solvitaire.ui.console.pipe_io import PipeIO
from solvitaire.ui.console.trace import Level, Trace


@dataclass
class Searches:
    limits: Limits
    store: Store
    io: PipeIO
    trace: Trace
    shorten_unasked: bool = False
    """Whether each solution gets a second of shortening, if `limits` give it none."""

    def __post_init__(self) -> None:
        self._service = LocalService(self.io.notice)

    def answer(self, deal: Deal) -> Row:
        """From the store or into it. After Ctrl-C, the best found so far."""
        watch = Watch()
        limits = with_shortening(self.limits) if self.shorten_unasked or deal.clock else self.limits
        handler = signal.signal(signal.SIGINT, lambda *_: watch.stop())
        try:
            with self.io.searching(watch):
                search = partial(self._service.solve, watch=watch)
                row = answer(deal, limits, self.store, search, force=self.limits.improve > 0)
        finally:
            signal.signal(signal.SIGINT, handler)
        return self._noted(row)

    def solve(self, deal: Deal, limits: Limits) -> Result:
        """One of the explorer's many searches, which are not worth storing."""
        result = self._service.solve(deal, limits)
        self._noted(Row.of(deal, result))
        return result

    def keep(self, deal: Deal, result: Result) -> Row:
        return self._noted(keep(deal, result, self.store))

    def _noted(self, row: Row) -> Row:
        effort = f"{counted(row.nodes, 'move')} tried in {duration(row.seconds)}"
        self.trace.write(Level.SEARCHES, f"{describe(row)}; {'stored' if row.stored else effort}")
        if row.store_error:
            self.io.notice(f"Not saved: {row.store_error}")
        return row
