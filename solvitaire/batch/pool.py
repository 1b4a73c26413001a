"""A process that answers deals, as its parent sees it."""

import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from solvitaire.batch.answering import keep
from solvitaire.batch.pool_process import LEND, STOP, serve, unpack
from solvitaire.rules import Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.service import Notify
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome

MAX_BATCH = 64


class News(NamedTuple):
    outcomes: list[Outcome]
    untried: list[Deal]
    suspects: list[Deal]
    """The deals of a batch during which the process died."""


class Child:
    def __init__(self, limits: Limits, store: Store | None, force: bool) -> None:
        context = multiprocessing.get_context("spawn")  # Forking is unsafe beside threads.
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=serve, args=(far_end, limits, store, force), daemon=True)
        self._store = store
        self.deals: list[Deal] = []
        """Those that it holds."""
        self.appetite = 1
        """About as many deals as it gets through before it must hand the rest back."""
        self.lent = 0
        with far_end, _deaf_to_ctrl_c():
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def give(self, deals: list[Deal]) -> None:
        self.deals, self.lent = deals, 0
        self._send(deals)

    def lend_core(self) -> None:
        self.lent += 1
        self._send(LEND)

    def stop(self) -> None:
        self._send(STOP)

    def receive(self, notify: Notify | None) -> News:
        """Reads one message."""
        try:
            message = self.pipe.recv()
        except (EOFError, OSError):
            return self._crash()
        if isinstance(message, str):
            if notify:
                notify(message)
            return News([], [], [])
        done, held = message
        outcomes, rest = list(map(unpack, self.deals, done)), self.deals[len(done) :]
        self.deals = rest[:held]
        self.appetite = max(len(done), 1) if rest else min(2 * self.appetite, MAX_BATCH)
        return News(outcomes, rest[held:], [])

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _send(self, message: list[Deal] | str) -> None:
        with suppress(OSError):  # If it has died, `receive` says so.
            self.pipe.send(message)

    def _crash(self) -> News:
        self._process.join()
        deals, self.deals = self.deals, []
        if len(deals) > 1:
            return News([], [], deals)
        status = self._process.exitcode or 0
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        result = Result(verdict=Verdict.ERROR, message=f"the process that was solving this deal died ({how})")
        return News([keep(deals[0], result, self._store)], [], [])


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches all the processes of a terminal. One that starts in here ignores it from birth."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
