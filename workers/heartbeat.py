"""The main process's round, once a second: report in, and take back the deals of the dead."""

import os
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from logging import INFO, WARNING
from typing import Any

import psutil
from prometheus_client.multiprocess import mark_process_dead

from solvitaire.batch.formatting import counted
from solvitaire.cluster import Broker, BrokerError, Node, announce
from workers.lease import holder
from workers.logs import log
from workers.metrics import REDELIVERIES, Vitals

BEAT = 1.0
GRACE = 5.0
"""Seconds that slots get to hand back their deals on closing."""


class Heartbeat:
    def __init__(self, broker: Broker, node: Node) -> None:
        self.vitals = Vitals(slots=node.cores)
        self._broker = broker
        self._node = node
        self._slots: set[int] = set()
        self._outage = False
        self._connected_at = time.monotonic()
        self._closing = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._beating = threading.Lock()

    def start(self) -> None:
        # Celery forks a new slot when one dies. Forked in the middle of a beat, it could inherit a held lock.
        lock = self._beating
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
        self._thread.start()

    def begin_closing(self) -> None:
        """Has the slots hand back their deals, and kills those that don't. Safe in a signal handler."""
        self._closing.set()

    def close(self) -> None:
        """Call it when the slots have ended."""
        self._closed.set()
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        with suppress(BrokerError):
            self._reclaim(list(self._broker.ledger("held", worker=self._node.id)), blame=False)
            announce(self._broker, replace(self._node, stopped=True))
            self._broker.call_worker()

    def _run(self) -> None:
        while not self._closing.is_set():
            with self._beating:
                self._beat_or_note_outage()
            self._closing.wait(BEAT)
        with suppress(BrokerError):
            self._broker.ledger("dismiss", worker=self._node.id)
        if not self._closed.wait(GRACE):  # A slot is compiling, or cannot reach the broker.
            for slot in psutil.Process().children():
                with suppress(psutil.NoSuchProcess):
                    slot.kill()

    def _beat_or_note_outage(self) -> None:
        try:
            self._beat()
        except BrokerError as error:
            if not self._outage:
                log(WARNING, "broker lost", reason=str(error))
            self._outage, self.vitals.connected, self._connected_at = True, False, time.monotonic()
        else:
            if self._outage:
                log(INFO, "broker back")
            self._outage, self.vitals.connected = False, True

    def _beat(self) -> None:
        held = self._broker.ledger("held", worker=self._node.id)
        slots = _living_children()
        for pid in self._slots - slots:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
        self._slots = slots
        if orphans := [lease for lease in held if holder(lease) not in slots]:
            self._reclaim(orphans, blame=not self._closing.is_set())
        # After an outage, every slot first gets the time to notice its dead connection and renew its lease.
        if time.monotonic() - self._connected_at > self._broker.timeout + BEAT:
            self._reclaim(None, blame=True)
        self._broker.call_worker()
        announce(self._broker, replace(self._node, work=_describe(list(held.values()))))
        self.vitals.busy = len({holder(lease) for lease in held} & slots)
        self.vitals.depth = self._broker.ledger("depth")

    def _reclaim(self, leases: list[str] | None, *, blame: bool) -> None:
        """Without `leases`, all that have lapsed, whichever worker held them."""
        if leases == []:
            return
        for run, deals in self._broker.ledger("reclaim", leases=leases or False, blame=blame).items():
            log(WARNING if blame else INFO, "redelivered" if blame else "handed back", run=run, deals=deals)
            REDELIVERIES.inc(deals if blame else 0)


def _living_children() -> set[int]:
    living = set()
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if child.status() != psutil.STATUS_ZOMBIE:
                living.add(child.pid)
    return living


def _describe(leases: list[dict[str, Any]]) -> str:
    deals: Counter[str] = Counter()
    for lease in leases:
        deals[f"{'racing in ' if lease['seed'] else ''}run {lease['run']}"] += len(lease["tickets"])
    return ", ".join(f"{work} ({counted(count, 'deal')})" for work, count in sorted(deals.items()))
