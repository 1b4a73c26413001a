"""The console's use of the solving service: Ctrl-C stops a search, and each goes into the trace."""

import signal
from dataclasses import dataclass

from solvitaire.batch.answering import answer, keep
from solvitaire.batch.formatting import counted, describe, duration
from solvitaire.rules import Deal
from solvitaire.rules.results import Result
from solvitaire.solving import Limits, Watch
from solvitaire.solving.service import LocalService
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome
from solvitaire.ui.console.pipe_io import PipeIO
from solvitaire.ui.console.trace import Level, Trace


@dataclass
class Searches:
    limits: Limits
    store: Store
    io: PipeIO
    trace: Trace

    def __post_init__(self) -> None:
        self._service = LocalService(self.io.notice)

    def answer(self, deal: Deal) -> Outcome:
        """From the store or into it. After Ctrl-C, the best found so far."""
        watch = Watch()
        handler = signal.signal(signal.SIGINT, lambda *_: watch.stop())
        try:
            with self.io.searching(watch):
                force = self.limits.improve > 0
                outcome = answer(deal, self.limits, self.store, self._service, force=force, watch=watch)
        finally:
            signal.signal(signal.SIGINT, handler)
        return self._noted(outcome)

    def solve(self, deal: Deal, limits: Limits) -> Result:
        """One of the explorer's many searches, which are not worth storing."""
        return self._noted(answer(deal, limits, None, self._service)).result

    def keep(self, deal: Deal, result: Result) -> Outcome:
        return self._noted(keep(deal, result, self.store))

    def _noted(self, outcome: Outcome) -> Outcome:
        result = outcome.result
        effort = f"{counted(result.nodes, 'move')} tried in {duration(result.seconds)}"
        self.trace.write(Level.SEARCHES, f"{describe(outcome)}; {'stored' if outcome.stored else effort}")
        if outcome.store_error:
            self.io.notice(f"Not saved: {outcome.store_error}")
        return outcome
