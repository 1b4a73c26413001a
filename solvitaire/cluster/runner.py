"""The caller's side of a run: sending deals, and following their results through any outage."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from solvitaire.batch.answering import keep, look_up
from solvitaire.cluster.connection import Broker, BrokerError, Unreachable
from solvitaire.cluster.messages import Job, format_cards
from solvitaire.cluster.nodes import list_nodes
from solvitaire.cluster.runs import Full, Run, check_room, is_durable
from solvitaire.formats.solutions import format_solution
from solvitaire.formats.text import one_line
from solvitaire.rules import Deal
from solvitaire.solving import Limits
from solvitaire.solving.service import Notify
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome

T = TypeVar("T")

WINDOW = 2_000
"""Deals that a followed run sends ahead of the results that it has passed on."""
CHUNK = 250
POLL = 0.1
PATIENCE = 600
"""Seconds for which a caller waits for a broker that has gone away."""
LAST_WORDS = 3
"""Seconds for which the stopped searches of a cancelled run are waited for."""


class Follower:
    """Reads a run's outcomes from the first, waiting for those still to come, and saves them in `store`."""

    def __init__(self, run: Run, store: Store | None = None, notify: Notify | None = None) -> None:
        self.remote = run
        self._store = store
        self._notify = notify or (lambda message: None)
        self._stop_when: Callable[[], bool] = lambda: False
        self._cursor = "0"
        self._received = 0
        self._in_flight: dict[int, Deal] = {}
        self._next_roll_call = time.monotonic() + 1
        self._alone = False
        self._compiling: set[str] = set()

    def stop(self) -> None:
        self._stop_when = lambda: True

    @property
    def _stopped(self) -> bool:
        return self._stop_when()

    def follow(self, *, wait: bool = True) -> Iterator[Outcome]:
        """Without `wait`, only the outcomes that are there already."""
        status = self.remote.status()
        while not self._stopped and (self._received < status.done or (wait and status.state == "running")):
            yield from self._receive()
            if wait:
                status = self._patiently(self.remote.status)

    def _receive(self) -> Iterator[Outcome]:
        entries = self._patiently(partial(self.remote.read, self._cursor, wait=POLL))
        for entry in entries:
            self._cursor, self._received = entry.cursor, self._received + 1
            yield self._saved(entry.outcome(self._in_flight.pop(entry.number, None)))
        if not entries and time.monotonic() > self._next_roll_call:
            self._next_roll_call = time.monotonic() + 1
            self._patiently(self.remote.status)  # Raises if the run has gone.
            self._roll_call()
            if (game := self._patiently(self.remote.compiling)) and game not in self._compiling:
                self._compiling.add(game)
                self._notify(f"A worker is compiling the {one_line(game)} solver. This happens only once.")

    def _roll_call(self) -> None:
        broker = self.remote.broker
        nodes = self._patiently(partial(list_nodes, broker))
        alone = not any(node.kind == "worker" and node.present for node in nodes)
        if alone and not self._alone:
            self._notify(
                f"Run {self.remote.id} is waiting for a worker: there is none at {broker.address}. "
                "Start one with solvitaire-worker --broker URL"
            )
        self._alone = alone

    def _saved(self, outcome: Outcome) -> Outcome:
        if self._store is None:
            return outcome
        path = self._store.path(outcome.deal)
        with suppress(OSError):  # A worker that shares the folder has written it already.
            if path.read_bytes() == format_solution(outcome.deal, outcome.result).encode():
                return replace(outcome, file=str(path))
        kept = keep(outcome.deal, outcome.result, self._store)
        return replace(outcome, file=kept.file, store_error=kept.store_error or outcome.store_error)

    def _patiently(self, step: Callable[[], T]) -> T:
        """Repeats the step while the broker is away."""
        deadline = None
        while True:
            try:
                return step()
            except Unreachable as error:
                if deadline is None:
                    deadline = time.monotonic() + PATIENCE
                    self._notify(f"Waiting for the broker to come back ({error})")
                if self._stopped or time.monotonic() > deadline:
                    raise Unreachable(
                        f"{error} The run goes on when it is back: solvitaire runs follow {self.remote.id}"
                    ) from None
                time.sleep(0.25)


class BrokerRunner(Follower):
    """A `Runner` for one run. Stopping it, or dropping its outcomes unread, cancels the run.

    A deal with an answer in `store` is not sent; without a `store`, an outcome's `file` is on the worker's
    disk. With `force`, every deal is searched, whatever is stored here or there. `notify` hears what the
    runner is waiting for, and `stop_when` is polled. Any call may raise BrokerError.
    """

    def __init__(
        self,
        broker: Broker,
        limits: Limits,
        *,
        store: Store | None = None,
        force: bool = False,
        live: bool = False,
        notify: Notify | None = None,
        stop_when: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(Run(broker), store, notify)
        self._stop_when = stop_when
        self._job = Job(limits=limits, force=force)
        self._live = live
        self._sent = 0
        self._complete = False

    def run(self, deals: Iterable[Deal]) -> Iterator[Outcome]:
        self.remote.begin(self._job, live=self._live)
        try:
            yield from self._exchange(iter(deals))
        except Full:
            while self._received < self._sent and not self._stopped:
                yield from self._receive()
            raise
        except BrokerError:
            raise
        except BaseException:
            with suppress(BrokerError):
                self.remote.cancel()
            raise

    def detach(self, deals: Iterable[Deal]) -> int:
        """Enqueues every deal, or withdraws them all, and returns how many there are."""
        self.remote.begin(self._job, live=self._live)
        source = iter(deals)
        try:
            while not self._complete:
                if self._stopped or not self._send(self._next_chunk(source)):
                    raise BrokerError("the run was cancelled before all its deals were sent")
        except BaseException:
            with suppress(BrokerError):
                self.remote.delete()
            raise
        if not self._sent:
            self.remote.delete()
            return 0
        if not is_durable(self.remote.broker):
            self._notify("This Redis has no append-only file: a crash would lose the run. Set appendonly yes")
        self._roll_call()
        return self._sent

    def _exchange(self, source: Iterator[Deal]) -> Iterator[Outcome]:
        active, next_word = True, time.monotonic() + 1
        while active and not self._stopped:
            if not self._complete and len(self._in_flight) + CHUNK <= WINDOW:
                chunk = self._next_chunk(source)
                unanswered = yield from self._answer_from_store(chunk)
                self._in_flight.update(enumerate(unanswered, self._sent))
                active = self._send(unanswered)
                if len(chunk) == CHUNK:
                    continue
            elif not self._in_flight:
                if not self._sent:
                    self._patiently(self.remote.delete)
                return
            elif time.monotonic() > next_word:
                active, next_word = self._send([]), time.monotonic() + 1
            if self._in_flight:
                yield from self._receive()
        self._patiently(self.remote.cancel)
        yield from self._last_words()
        if not active:
            raise BrokerError(f"run {self.remote.id} was cancelled")

    def _answer_from_store(self, deals: list[Deal]) -> Generator[Outcome, None, list[Deal]]:
        """Returns the deals that are left for the workers."""
        unanswered = []
        for deal in deals:
            if self._store and not self._job.force and (stored := look_up(deal, self._store)):
                yield stored
            else:
                unanswered.append(deal)
        return unanswered

    def _next_chunk(self, source: Iterator[Deal]) -> list[Deal]:
        """A full chunk, or what a slow source has given after a moment."""
        chunk, deadline = [], time.monotonic() + 5 * POLL
        for deal in source:
            chunk.append(deal)
            if len(chunk) == CHUNK or self._stopped or time.monotonic() > deadline:
                return chunk
        self._complete = True
        return chunk

    def _send(self, chunk: list[Deal]) -> bool:
        """False if the run was cancelled. An empty chunk tells the broker that the caller is still there."""
        if chunk and (self._sent or not self._live):  # A full broker still takes a live game.
            self._patiently(partial(check_room, self.remote.broker, len(chunk)))
        cards = [format_cards(deal) for deal in chunk]
        added = self._patiently(partial(self.remote.add, self._sent, cards, last=self._complete))
        self._sent += len(chunk)
        return added

    def _last_words(self) -> Iterator[Outcome]:
        deadline = time.monotonic() + LAST_WORDS
        while True:
            status = self._patiently(self.remote.status)
            if self._received >= status.done and (not status.leases or time.monotonic() > deadline):
                return
            yield from self._receive()
