"""The solving service: how the commands, the console, the table and the capture node get one deal solved.

`LocalService` searches in this process. `solvitaire.cluster` has the services that ask a broker's workers.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cache, partial
from typing import TypeVar

from solvitaire import solving
from solvitaire.rules import Deal
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.watch import Watch

T = TypeVar("T")

Solve = Callable[[Deal, Limits], Result]
"""Any service's `solve`, or `solvitaire.solve`."""

Notify = Callable[[str], None]
"""Takes a line for the user, such as why a search has to wait."""

POLL_SECONDS = 0.01

on_compile: ContextVar[Callable[[], None]] = ContextVar("on_compile", default=lambda: None)
"""Called whenever this thread's search begins to wait for the compiler."""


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
    """Searches in the calling thread, and says when it has to wait for the compiler."""

    def _search(self, deal: Deal, limits: Limits, watch: Watch) -> Result | None:
        usual = on_compile.set(cache(partial(self._notify, compiling_notice(deal.variant.game))))
        try:
            result = solving.solve(deal, limits, watch)
        finally:
            on_compile.reset(usual)
        return None if watch.stopped and not result.nodes else result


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
