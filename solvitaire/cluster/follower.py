"""Reading a run's results: checking them, saving them, and waiting through any outage."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from solvitaire.batch.chunks import Item, Loaded
from solvitaire.batch.solve_chunk import refuted
from solvitaire.cluster.connection import Broker, BrokerError, Unreachable
from solvitaire.cluster.messages import BadMessage, unpack_results
from solvitaire.cluster.nodes import list_nodes
from solvitaire.cluster.runs import Run
from solvitaire.cluster.upgrade import old_result, trusted
from solvitaire.formats.text import one_line
from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict, this_solver
from solvitaire.solving import Limits
from solvitaire.solving.answer import Answer
from solvitaire.solving.service import Notify
from solvitaire.solving.shortening import under_clock
from solvitaire.store import Store
from solvitaire.store.row import Row
from solvitaire.store.trust import is_current

T = TypeVar("T")

POLL = 0.1
PATIENCE = 600
"""Seconds for which a caller waits for a broker that has gone away."""
ENTRIES = 50
"""Read at once. Each holds up to a chunk's results."""
KEPT_CHUNKS = 32


class Follower:
    """Reads a run's results from the first, and saves them in `store`. Any call may raise BrokerError."""

    def __init__(self, run: Run, store: Store | None = None, notify: Notify | None = None) -> None:
        self.remote = run
        self.drain_to = ""
        """Set it to the store's name, and results are freed in the broker once they are saved."""
        self._store = store
        self._notify = notify or (lambda message: None)
        self._stop_when: Callable[[], bool] = lambda: False
        self._cursors = {f"{run.key}:results": "0", f"{run.key}:answers": "0"}
        self._received = 0
        self._loaded: deque[tuple[int, Loaded, Sequence[int]]] = deque(maxlen=KEPT_CHUNKS)
        """Deals that were sent from here and need no second reading: first index, chunk, and places in it."""
        self._limits: Limits | None = None
        self._next_look = time.monotonic() + 1
        self._said: list[str] = []

    def stop(self) -> None:
        self._stop_when = lambda: True

    def follow(self, *, wait: bool = True) -> Iterator[list[Item]]:
        """Without `wait`, only the results that are there already."""
        status = self._patiently(self.remote.status)
        with suppress(TypeError):  # A newer release's limits.
            self._limits = Limits(**status.limits)
        while not self._stop_when():
            more_to_come, cursors = wait and status.state == "running", dict(self._cursors)
            yield from self._receive(POLL if more_to_come else 0)
            if not more_to_come and (self._received >= status.done or cursors == self._cursors):
                return
            if wait:
                status = self._patiently(self.remote.status)

    def _receive(self, wait: float) -> Iterator[list[Item]]:
        def read() -> Any:
            with self.remote.broker.client(binary=True) as client:
                return client.xread(self._cursors, count=ENTRIES, block=int(wait * 1000) or None)

        streams = self._patiently(read)
        for key, entries in streams:
            self._cursors[key.decode()] = cursor = entries[-1][0].decode()
            old = [entry for _, entry in entries if entry.get(b"outcome")]
            items = [old_result(entry[b"cards"].decode(), entry[b"outcome"].decode()) for entry in old]
            for _, entry in entries:
                if b"data" in entry:
                    items += self._unpack(int(entry[b"first"]), int(entry[b"stop"]), entry[b"data"])
            self._received += len(items)
            self._save([item for item in items if isinstance(item, Row)])
            if self.drain_to and key.endswith(b":answers"):
                self._patiently(self.remote.step, "drain", cursor=cursor, file=self.drain_to)
            if items:
                yield items
        if wait and not streams and time.monotonic() > self._next_look:
            self._next_look = time.monotonic() + 1
            self._patiently(self._explain_wait)

    def _unpack(self, first: int, stop: int, data: bytes) -> list[Item]:
        for start, loaded, places in self._loaded:  # noqa: B007
            if start <= first and stop <= start + len(places):
                places = places[first - start : stop - start]
                break
        else:
            loaded = self._patiently(self.remote.part, first).cut(first, stop).chunk().load()
            places = range(stop - first)
        items = [loaded.items[place] for place in places]
        rows = {place: item for place, item in zip(places, items, strict=True) if isinstance(item, Row)}
        try:
            unpack_results(data, [item if isinstance(item, Row) else blank_row() for item in items])
            bad, cause = list(refuted(loaded, rows)), "the worker's moves do not bear out its answer"
        except BadMessage as error:
            bad, cause = list(rows.values()), str(error)
        if bad:
            fail(bad, cause)
            errors = [
                n for n, row in enumerate(items, first) if isinstance(row, Row) and row.message == cause
            ]
            self._patiently(self.remote.step, "refute", indexes=errors)
        for place, row in rows.items():
            row.limits = under_clock(self._limits, row.clock) if self._limits and not row.stored else None
            if not is_current(row.solver):
                deal = loaded.deal(place)
                row.set_result(deal, trusted(deal, row.result()))
        return items

    def _save(self, rows: list[Row]) -> None:
        if not (self._store and rows):
            return
        theirs = [(row, row.stored, row.store_error) for row in rows if row.stored or row.store_error]
        for row, _, _ in theirs:
            row.stored, row.store_error = False, ""
        self._store.save(rows, sync=bool(self.drain_to))
        if self.drain_to and (error := next((row.store_error for row in rows if row.store_error), "")):
            raise BrokerError(f"{error}; run {self.remote.id} keeps the results that were not saved")
        for row, stored, error in theirs:
            row.stored, row.store_error = stored, row.store_error or error

    def _explain_wait(self) -> None:
        """Says each reason once, for as long as it holds."""
        run, broker, reasons = self.remote, self.remote.broker, []
        status = run.status()  # Raises if the run has gone.
        workers = [node for node in list_nodes(broker) if node.kind == "worker" and node.present]
        if not status.live and broker.is_nearly_full():
            reasons.append(f"Run {run.id} is waiting: {broker.full_notice()}")
        elif not workers:
            reasons.append(
                f"Run {run.id} is waiting for a worker: there is none at {broker.address}. "
                "Start one with solvitaire-worker --broker URL"
            )
        elif status.game and not any(node.build for node in workers):
            reasons.append(f"Run {run.id} is waiting for a worker: those of release 0.1.0 cannot take it")
        if game := run.compiling():
            reasons.append(f"A worker is compiling the {one_line(game)} solver. This happens only once.")
        said, self._said = self._said, reasons
        for reason in reasons:
            if reason not in said:
                self._notify(reason)

    def _patiently(self, step: Callable[..., T], *arguments: object, **options: object) -> T:
        """Repeats the step while the broker is away."""
        deadline = None
        while True:
            try:
                return step(*arguments, **options)
            except Unreachable as error:
                if deadline is None:
                    deadline = time.monotonic() + PATIENCE
                    self._notify(f"Waiting for the broker to come back ({error})")
                if self._stop_when() or time.monotonic() > deadline:
                    raise Unreachable(
                        f"{error} The run goes on when it is back: solvitaire runs follow {self.remote.id}"
                    ) from None
                time.sleep(0.25)


def run_rows(broker: Broker, run_id: str) -> Iterator[Item]:
    """The results that a run has so far, a few chunks in memory at a time. Raises BrokerError."""
    run = Run(broker, run_id)
    if drained := run.status().drained:
        raise BrokerError(f"the results of run {run.id} were drained to {one_line(drained)}; read them there")
    for items in Follower(run).follow(wait=False):
        yield from items


def blank_row(error: str = "") -> Row:
    """Stands for a deal that cannot be read."""
    return Row("", "", next(iter(Variant)), "", verdict=Verdict.ERROR, message=error, solver=this_solver())


def fail(rows: Iterable[Row], message: str) -> None:
    for row in rows:
        row.set_answer(Answer(Verdict.ERROR, message=message), this_solver(), Limits())
