"""Inside a child process: one thread answers a batch of deals, while another listens to the parent.

The parent sends a list of deals, STOP or LEND. The child sends a notice when it has to compile, and a
report: the outcomes of the next deals of the list, and how many deals after those it still holds.
"""

import os
import signal
import threading
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from solvitaire.batch.answering import answer
from solvitaire.formats.solutions import spell_move
from solvitaire.rules import Deal, parse_move
from solvitaire.rules.results import Result
from solvitaire.solving import Limits, Watch
from solvitaire.solving.service import LocalService
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome

STOP, LEND = "stop", "lend"
BATCH_SECONDS = 0.05
"""After this long a batch is reported, and the deals not yet begun go back to the parent."""

Packed = tuple[str, Result, dict[str, Any]]


def serve(pipe: Connection, limits: Limits, store: Store | None, force: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    desk = Desk(pipe)
    service = LocalService(desk.send)
    threading.Thread(target=desk.listen, daemon=True).start()
    while work := desk.next_deal():
        deal, watch = work
        desk.finish(answer(deal, limits, store, service, force=force, watch=watch))
    os._exit(0)  # The parent is gone, and a compiler's thread may still be running.


class Desk:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._turn = threading.Condition()
        self._batch: list[tuple[Deal, Watch]] = []
        """The first is being searched."""
        self._done: list[Packed] = []
        self._orphaned = False

    def next_deal(self) -> tuple[Deal, Watch] | None:
        """Waits for one. None once the parent has gone."""
        with self._turn:
            self._turn.wait_for(lambda: self._batch or self._orphaned)
            return self._batch[0] if self._batch else None

    def finish(self, outcome: Outcome) -> None:
        with self._turn:
            self._done.append(_pack(outcome))
            del self._batch[0]
            if not self._batch:
                self._report()

    def send(self, message: object) -> None:
        with self._turn, suppress(OSError):
            self._pipe.send(message)

    def listen(self) -> None:
        """Until the parent goes."""
        with suppress(EOFError, OSError):
            while True:
                if self._pipe.poll(BATCH_SECONDS if self._holds_up_others() else None):
                    self._hear(self._pipe.recv())
                else:
                    self._report()
        with self._turn:
            self._hear(STOP)
            self._orphaned = True
            self._turn.notify()

    def _holds_up_others(self) -> bool:
        with self._turn:
            return len(self._batch) + len(self._done) > 1

    def _hear(self, message: list[Deal] | str) -> None:
        with self._turn:
            if isinstance(message, list):
                self._batch = [(deal, Watch()) for deal in message]
                self._turn.notify()
            elif self._batch and message == LEND:
                self._batch[0][1].extra_threads += 1
            elif self._batch:
                self._batch[0][1].stop()
                del self._batch[1:]

    def _report(self) -> None:
        with self._turn:
            if self._done or len(self._batch) > 1:
                del self._batch[1:]
                self.send((self._done, len(self._batch)))
                self._done = []


def _pack(outcome: Outcome) -> Packed:
    """Without the deal, which the parent has, and with the moves as text, which pickles far faster."""
    rest = {field: value for field, value in vars(outcome).items() if field not in ("deal", "result")}
    return "\n".join(map(spell_move, outcome.result.moves)), replace(outcome.result, moves=()), rest


def unpack(deal: Deal, packed: Packed) -> Outcome:
    moves, result, rest = packed
    return Outcome(
        deal=deal, result=replace(result, moves=tuple(map(parse_move, moves.splitlines()))), **rest
    )
