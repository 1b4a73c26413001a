"""Sending a run's deals to the workers."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from solvitaire.batch.backlog import Backlog, Input
from solvitaire.batch.chunks import Chunk, Item, ListChunk, Loaded, NumberChunk, assumptions
from solvitaire.batch.runner import Render, T
from solvitaire.batch.solve_chunk import MAX_CHUNK, Settings, needing_a_search
from solvitaire.cluster.connection import Broker, BrokerError, Full
from solvitaire.cluster.follower import POLL, Follower
from solvitaire.cluster.messages import Job, Part
from solvitaire.cluster.runs import MAX_DEALS, Run
from solvitaire.cluster.upgrade import old_result
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits
from solvitaire.solving.service import Notify
from solvitaire.store import Store
from solvitaire.store.row import Row

WINDOW = 50_000
"""The most deals that a followed run sends ahead of its results. It starts with two chunks."""
CARD_FILES = 500
"""The most that one task carries."""
LAST_WORDS = 3
"""Seconds for which the stopped searches of a cancelled run are waited for."""


class BrokerRunner(Follower):
    """A `Runner` for one run. Stopping it, or dropping its results unread, cancels the run.

    A deal with an answer in `store` is not sent. With `force`, every deal is searched, whatever is stored
    here or there. `notify` hears what the runner is waiting for, and `stop_when` is polled.
    """

    def __init__(
        self,
        broker: Broker,
        limits: Limits,
        *,
        store: Store | None = None,
        force: bool = False,
        live: bool = False,
        name: str = "",
        notify: Notify | None = None,
        stop_when: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(Run(broker), store, notify)
        self._stop_when, self._limits, self._live, self._name = stop_when, limits, live, name
        self._settings = Settings(limits, store, force)
        self._sent = 0
        self._game = ""
        self._told: set[str] = set()

    def run(self, inputs: Iterable[Input], render: Render[T]) -> Iterator[T]:
        self._begin()
        try:
            yield from map(render, self._exchange(Backlog(inputs)))
        except BrokerError as error:
            if self.remote.id in str(error):
                raise
            raise type(error)(f"{error} (run {self.remote.id})") from None
        except BaseException:
            with suppress(BrokerError):
                self.remote.cancel()
            raise

    def detach(self, inputs: Iterable[Input], on_bad_file: Callable[[BadFile], None] = lambda _: None) -> int:
        """Sends every deal that can be read, or withdraws them all, and returns how many there are."""
        self._begin()
        try:
            for chunk in _whole_ranges_and_chunks(inputs):
                if self._is_held_up():
                    raise Full(self.remote.broker.full_notice())
                if isinstance(chunk, NumberChunk):
                    self._add(chunk)
                    continue
                loaded = self._load(chunk)
                for item in loaded.items:
                    if isinstance(item, BadFile):
                        on_bad_file(item)
                self._send(chunk, loaded, [n for n, item in enumerate(loaded.items) if isinstance(item, Row)])
            self._report(last=True)
        except BaseException:
            with suppress(BrokerError):
                self.remote.delete()
            raise
        if not self._sent:
            self.remote.delete()
            return 0
        if not self.remote.broker.info("persistence").get("aof_enabled"):
            self._notify("This Redis has no append-only file: a crash would lose the run. Set appendonly yes")
        self._explain_wait()
        return self._sent

    def _begin(self) -> None:
        self.remote.begin(
            Job(limits=self._settings.limits, force=self._settings.force), live=self._live, name=self._name
        )
        if not self._live and (warning := self.remote.broker.eviction_warning()):
            self._notify(warning)

    def _exchange(self, backlog: Backlog) -> Iterator[Sequence[Item]]:
        complete, next_report, taken = False, time.monotonic() + 1, 0
        with suppress(_Cancelled):
            while not self._stop_when() and not (complete and self._received + taken >= self._sent):
                done = self._received + taken
                room = self._sent - done <= min(MAX_CHUNK + done, WINDOW - MAX_CHUNK)
                sending = room and not complete and not self._is_held_up()
                if sending and (chunk := backlog.take(MAX_CHUNK)):
                    loaded = self._load(chunk)
                    unanswered = needing_a_search(loaded, self._settings)
                    self._loaded.appendleft((self._sent, loaded, list(unanswered)))
                    self._send(chunk, loaded, list(unanswered))
                    if others := [item for place, item in enumerate(loaded.items) if place not in unanswered]:
                        yield others
                elif sending or time.monotonic() > next_report:
                    complete, next_report = complete or sending, time.monotonic() + 1
                    self._report(last=complete)
                    if not sending and (status := self._patiently(self.remote.status)).drained:
                        yield from self.follow(wait=False)  # Another follower may have taken some first.
                        taken = max(taken, status.done - self._received)
                yield from self._receive(0 if sending else POLL)
            if not self._stop_when():
                if not self._sent:
                    self._patiently(self.remote.delete)
                if taken:
                    raise BrokerError(
                        f"{taken:,} of the results of run {self.remote.id} were drained to "
                        f"{one_line(status.drained)} before they were read here; read them there"
                    )
                return
        self._patiently(self.remote.cancel)
        deadline = time.monotonic() + LAST_WORDS
        while (status := self._patiently(self.remote.status)).leases or self._received + taken < status.done:
            received = self._received
            yield from self._receive(POLL)
            if received == self._received and time.monotonic() > deadline:
                break
        if not self._stop_when():
            raise BrokerError(f"run {self.remote.id} was cancelled")

    def _is_held_up(self) -> bool:
        """A nearly full broker still takes a live game."""
        return bool(self._sent or not self._live) and self._patiently(self.remote.broker.is_nearly_full)

    def _load(self, chunk: Chunk) -> Loaded:
        loaded = chunk.load()
        for file, notice in assumptions(chunk, loaded.items).items():
            if file not in self._told:
                self._told.add(file)
                self._notify(notice)
        return loaded

    def _send(self, chunk: Chunk, loaded: Loaded, places: list[int]) -> None:
        if isinstance(chunk, ListChunk):
            for start in range(0, len(places), CARD_FILES):
                self._add(ListChunk([loaded.deal(place) for place in places[start : start + CARD_FILES]]))
            return
        for _, neighbours in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            span = list(neighbours)
            self._add(chunk[span[0][1] : span[-1][1] + 1])

    def _add(self, chunk: Chunk) -> None:
        part = replace(Part.of(chunk, self.remote.id, self._sent), queue="live" if self._live else "bulk")
        self._game = part.game if self._game in ("", part.game) else "mixed"
        if not self._patiently(self.remote.add, part, game=self._game):
            raise _Cancelled(f"run {self.remote.id} was cancelled")
        self._sent = part.stop

    def _report(self, *, last: bool) -> None:
        """Tells the broker that the caller is still there, and whether all the deals are sent."""
        if not self._patiently(self.remote.step, "add", first=self._sent, size=0, last=last):
            raise _Cancelled(f"run {self.remote.id} was cancelled")


class _Cancelled(BrokerError):
    pass


def _whole_ranges_and_chunks(inputs: Iterable[Input]) -> Iterator[Chunk]:
    for numbered, group in groupby(inputs, lambda item: isinstance(item, NumberChunk)):
        yield from iter(partial(Backlog(group).take, MAX_DEALS + 1 if numbered else CARD_FILES), None)


def unanswered_deals(run: Run) -> Iterator[Input]:
    """Those whose result is `undecided` or `error`, even if the results have been drained."""
    with run.broker.client() as client:
        indexes, cursor = sorted({*map(int, client.lrange(f"{run.key}:unanswered", 0, -1))}), "-"
        while entries := client.xrange(f"{run.key}:results", cursor, count=CARD_FILES):
            cursor = f"({entries[-1][0]}"
            for row in (old_result(entry["cards"], entry["outcome"]) for _, entry in entries):
                if isinstance(row, Row) and row.verdict in (Verdict.UNDECIDED, Verdict.ERROR):
                    yield row.deal()
    for part in run.cut([(index, index + 1) for index in indexes]):
        yield from chunk.entries if isinstance(chunk := part.chunk(), ListChunk) else [chunk]
