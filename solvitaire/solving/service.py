"""The solving service: how the commands, the console, the table and the capture node get one deal solved.

`LocalService` searches in this process. `solvitaire.cluster` has the services that ask a broker's workers.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from solvitaire import solving
from solvitaire.rules import Deal, Variant
from solvitaire.rules.limits import Limits, Strategy
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.watch import Watch

T = TypeVar("T")

Solve = Callable[[Deal, Limits], Result]
"""Any service's `solve`, or `solvitaire.solve`."""

Notify = Callable[[str], None]
"""Takes a line for the user, such as why a search has to wait."""

POLL_SECONDS = 0.01


class SolvingService(ABC):
    """Several threads may solve through one service."""

    def __init__(self, notify: Notify | None = None) -> None:
        self._notify = notify or (lambda message: None)
        self._running: dict[int, Watch] = {}
        self._stopped = False

    def solve(self, deal: Deal, limits: Limits, watch: Watch | None = None) -> Result:
        """A search that fails gives the verdict `error`. The watch follows this search, and can stop it."""
        watch = watch or Watch()
        self._running[id(watch)] = watch
        try:
            if self._stopped:
                watch.stop()
            return self._search(deal, limits, watch) or Result(
                verdict=Verdict.UNDECIDED, score=deal.score, message="stopped before the search"
            )
        finally:
            del self._running[id(watch)]

    def stop(self) -> None:
        """Stops the searches that are running, and all later ones. Safe in a signal handler."""
        self._stopped = True
        for watch in list(self._running.values()):
            watch.stop()

    @abstractmethod
    def _search(self, deal: Deal, limits: Limits, watch: Watch) -> Result | None:
        """None if the watch was stopped before the search began."""


class LocalService(SolvingService):
    """Searches in the calling thread. Unlike `solvitaire.solve`, it can be stopped while kernels compile."""

    def _search(self, deal: Deal, limits: Limits, watch: Watch) -> Result | None:
        try:
            if not self._wait_for_kernels(deal.variant, limits, watch):
                return None
            watch.phase = "searching"
            return solving.solve(deal, limits, watch)
        except Exception as error:  # One deal's failure must not stop the others.
            return Result(verdict=Verdict.ERROR, message=f"the search failed: {error!r}")

    def _wait_for_kernels(self, variant: Variant, limits: Limits, watch: Watch) -> bool:
        """False if the watch was stopped first."""
        key = variant, limits.strategy, limits.improve > 0
        warm_up = _warm_ups.get(key)
        if warm_up is None or warm_up.failed:
            warm_up = _warm_ups[key] = _WarmUp(variant, limits)
        while not warm_up.finished.done():
            stopped = watch.stopped
            if warm_up.compiling.is_set() and watch.phase != "compiling":
                watch.phase = "compiling"
                self._notify(compiling_notice(variant.game))
            if stopped:
                return False
            wait([warm_up.finished], POLL_SECONDS)
        warm_up.finished.result()
        return True


class _WarmUp:
    """Loads or compiles kernels. numba cannot be interrupted, so this has a thread that searches wait for."""

    def __init__(self, variant: Variant, limits: Limits) -> None:
        self.compiling = threading.Event()
        self.finished = in_daemon_thread("warm-up", solving.warm_up, variant, limits, self.compiling.set)

    @property
    def failed(self) -> bool:
        return self.finished.done() and self.finished.exception() is not None


_warm_ups: dict[tuple[Variant, Strategy, bool], _WarmUp] = {}
"""Kernels belong to the process, so all its services share these."""


def compiling_notice(game: str) -> str:
    return f"Compiling the {game} solver. This happens only once."


def in_daemon_thread(name: str, function: Callable[..., T], *arguments: object) -> Future[T]:
    """Like `ThreadPoolExecutor.submit`, but the program can exit while the call still runs."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=name, daemon=True).start()
    return future
