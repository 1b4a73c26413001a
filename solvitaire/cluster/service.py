"""The solving services that ask a broker's workers."""

from collections.abc import Callable
from typing import Protocol

from solvitaire.cluster.connection import Broker, BrokerError
from solvitaire.cluster.runner import BrokerRunner
from solvitaire.rules import Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits, Watch
from solvitaire.solving.service import LocalService, Notify, SolvingService
from solvitaire.store.row import Row


class BrokerService(SolvingService):
    """Goes before all bulk work, and waits for a worker if there is none. `solve` may raise BrokerError."""

    def __init__(self, broker: Broker, notify: Notify | None = None) -> None:
        super().__init__(notify)
        self._broker = broker

    def _search(self, deal: Deal, limits: Limits, watch: Watch) -> Result | None:
        return _ask_workers(self._broker, deal, limits, watch, self._notify)


class WorkerMonitor(Protocol):
    """A node's regular contact with its broker, so that no search has to wait to learn of an outage."""

    broker: Broker
    trouble: str
    """Why the workers cannot be asked, or empty if they can."""

    def beat(self) -> None:
        """Brings `trouble` up to date now."""


class FallbackService(LocalService):
    """Searches on the workers while there are any, and on this machine when they are gone or fail."""

    def __init__(self, monitor: WorkerMonitor, notify: Notify | None = None) -> None:
        super().__init__(notify)
        self._monitor = monitor
        self._on_workers: bool | None = None

    def _search(self, deal: Deal, limits: Limits, watch: Watch) -> Result | None:
        monitor = self._monitor
        result, trouble = None, monitor.trouble

        def on_wait(reason: str) -> None:
            """The runner speaks when it has to wait. Only a worker that is compiling is worth waiting for."""
            nonlocal trouble
            monitor.beat()
            if not (trouble := trouble or monitor.trouble):
                self._notify(reason)

        if not trouble:
            try:
                result = _ask_workers(monitor.broker, deal, limits, watch, on_wait, lambda: bool(trouble))
            except BrokerError as error:
                trouble = trouble or str(error)
        self._announce_change(trouble)
        if result and not trouble and result.verdict is not Verdict.ERROR:
            return result
        watch.phase = "starting"
        return super()._search(deal, limits, watch)

    def _announce_change(self, trouble: str) -> None:
        if self._on_workers != (not trouble):
            self._on_workers = not trouble
            self._notify(f"Solving on this machine: {trouble}" if trouble else "Solving on the workers")


def _ask_workers(
    broker: Broker,
    deal: Deal,
    limits: Limits,
    watch: Watch,
    notify: Notify,
    give_up: Callable[[], bool] = lambda: False,
) -> Result | None:
    """Solves the deal as a live run of its own. None if that was stopped before it had a result."""
    if watch.stopped:
        return None
    watch.phase = "remote"
    runner = BrokerRunner(
        broker, limits, force=True, live=True, notify=notify, stop_when=lambda: watch.stopped or give_up()
    )
    result = None
    for (row,) in runner.run([deal], list):
        result = row.result() if isinstance(row, Row) else Result(verdict=Verdict.ERROR, message=str(row))
        watch.nodes, watch.seconds = result.nodes, result.seconds
    return result
