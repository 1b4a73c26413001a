"""The solving of one lease: one thread searches, and another keeps in touch with the ledger."""

import threading
import time
from collections import deque
from collections.abc import Callable
from logging import INFO

from solvitaire.cluster import BrokerError
from solvitaire.cluster.messages import parse_job
from solvitaire.store.folder import Store
from workers.attempt import Attempt
from workers.lease import Lease, News
from workers.metrics import TABLE_BYTES, TABLE_FILL

TICK = 0.2
"""Seconds between words with the ledger."""
SLICE = 0.35
"""Seconds after which a batch hands back the deals that it has not begun."""
HARD_TICKS = 3
"""A deal is hard when this many ticks find it unanswered: one more than a slice, so that idle slots have had
their chance at the rest of its batch."""


class Batch:
    def __init__(self, lease: Lease, store: Store, memory: int, on_live_waiting: Callable[[], None]) -> None:
        self._lease = lease
        self._on_live_waiting = on_live_waiting
        self._began = time.monotonic()
        self._ended = threading.Event()
        self._lock = threading.Lock()
        self._to_do = deque(Attempt(lease, ticket, store, memory) for ticket in lease.tickets)
        self._current: Attempt | None = None
        self._unreported: list[Attempt] = []
        self._set_aside = ""
        self._race = ""

    def solve(self) -> None:
        """Returns when the ledger has every result, however long the broker is away."""
        messenger = threading.Thread(target=self._keep_in_touch, daemon=True)
        messenger.start()
        try:
            while attempt := self._advance():
                attempt.run()
        finally:
            self._ended.set()
            messenger.join()
        while not self._update():
            time.sleep(TICK)

    def _advance(self) -> Attempt | None:
        with self._lock:
            if self._current and self._current.report:
                self._unreported.append(self._current)
            self._current = self._to_do.popleft() if self._to_do else None
            return self._current

    def _keep_in_touch(self) -> None:
        while not self._ended.wait(TICK):
            if news := self._update():
                self._react(news)

    def _update(self) -> News | None:
        """None if the broker cannot be reached."""
        with self._lock:
            if time.monotonic() - self._began > SLICE:
                self._to_do.clear()
            finished, current = list(self._unreported), self._current
            keep = [attempt.ticket.id for attempt in (current, *self._to_do) if attempt]
        if attempt := current or (finished[-1] if finished else None):
            attempt.count_nodes()
            if attempt.watch.table_bytes:
                TABLE_BYTES.set(attempt.watch.table_bytes)
                TABLE_FILL.set(attempt.watch.table_fill)
        try:
            results = [attempt.report for attempt in finished if attempt.report]
            news = self._lease.update(results, keep, hard=self._set_aside, race=self._race)
        except BrokerError:
            return None
        with self._lock:
            del self._unreported[: len(finished)]
        for attempt in finished:
            if attempt.ticket.id in news.recorded:
                attempt.count()
        if news.work_waiting or self._race:
            self._lease.broker.call_worker()
        return news

    def _react(self, news: News) -> None:
        racer = self._lease.seed > 0
        with self._lock:
            current = self._current
            if news.stop or (racer and news.work_waiting):
                self._to_do.clear()
                if current:
                    current.stop(keep_result=news.cancelled)
                return
        if news.live_waiting:
            self._on_live_waiting()
        if current and current.hunting and not racer:
            current.ticks_hunting += 1
            if current.ticks_hunting == HARD_TICKS:
                self._handle_hard(current, news)

    def _handle_hard(self, attempt: Attempt, news: News) -> None:
        """Setting a deal aside means starting it afresh later, so it is done now or never."""
        if self._lease.last_start:  # It stays where it can take no other deal's last start with it.
            attempt.log(INFO, "searching on")
        elif news.easy_waiting and self._lease.queue == "bulk":
            self._set_aside = attempt.ticket.id
            attempt.stop(keep_result=False)
            attempt.log(INFO, "set aside")
        else:
            attempt.log(INFO, "searching on")
            if parse_job(self._lease.job).limits.nodes is None:  # A node budget asks for a repeatable result.
                self._race = attempt.ticket.id
