"""A slot: one process of the pool, which solves one batch at a time and makes room for a live deal."""

import threading
from concurrent.futures import ThreadPoolExecutor
from logging import WARNING

from solvitaire.cluster import Broker, BrokerError
from solvitaire.store.folder import Store
from workers.batch import Batch
from workers.lease import Lease
from workers.logs import log

GUEST_SHARE = 5
"""A live deal that joins a busy slot gets one part in this many of the slot's memory."""


class Slot:
    """Made before the fork; it starts no thread until its first batch."""

    def __init__(self, broker: Broker, worker: str, store: Store, memory: int, timeout: float) -> None:
        self._broker = broker
        self._worker = worker
        self._store = store
        self._memory = memory
        self._timeout = timeout
        self._guest_thread = ThreadPoolExecutor(1)
        self._guest_room = threading.Lock()

    def solve_batch(self) -> None:
        self._work(self._memory - self._memory // GUEST_SHARE, live_only=False)

    def _admit_guest(self) -> None:
        """A live deal shares the core with the search under way, which therefore loses nothing."""
        if self._guest_room.acquire(blocking=False):
            self._guest_thread.submit(self._serve_guests)

    def _serve_guests(self) -> None:
        try:
            while self._work(self._memory // GUEST_SHARE, live_only=True):
                pass
        finally:
            self._guest_room.release()

    def _work(self, memory: int, *, live_only: bool) -> bool:
        try:
            lease = Lease.take(self._broker, self._worker, self._timeout, live_only=live_only)
        except BrokerError as error:
            log(WARNING, "no batch", reason=str(error))
            return False
        if lease:
            self._broker.call_worker()
            Batch(lease, self._store, memory, on_live_waiting=self._admit_guest).solve()
        return lease is not None
