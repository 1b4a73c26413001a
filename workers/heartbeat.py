"""The supervisor's round, once a second: report in, look at the broker, and send again what was lost."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from logging import INFO, WARNING

import psutil
from prometheus_client.multiprocess import mark_process_dead

from solvitaire.cluster import BrokerError, Node, Run, announce, queues
from solvitaire.cluster.connection import PREFIX, Full
from solvitaire.cluster.runs import NoSuchRun, Status
from solvitaire.cluster.upgrade import adopt_old_runs
from workers.logs import log
from workers.metrics import REDELIVERIES, Vitals
from workers.slot import Slot

BEAT = 1.0


class Heartbeat:
    def __init__(self, node: Node, slot: Slot) -> None:
        self.vitals = Vitals(slots=node.cores)
        self._node, self._slot, self._broker = node, slot, slot.broker
        self._pids: set[int] = set()
        self._outage = False
        self._connected_at = time.monotonic()

    def beat_while(self, running: Callable[[], bool]) -> None:
        while running():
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
            time.sleep(BEAT)

    def sign_off(self) -> None:
        with suppress(BrokerError):
            announce(self._broker, replace(self._node, stopped=True))

    def _beat(self) -> None:
        broker, vitals, work = self._broker, self.vitals, self._work()
        if (full := broker.is_nearly_full()) and not vitals.full:
            log(WARNING, "waiting", reason=broker.full_notice())
        self._slot.broker_full.set(full)
        vitals.full, vitals.busy, vitals.runs = full, min(len(work), vitals.slots), self._running()
        live, bulk = (sum(r.total - r.done for r in vitals.runs if r.live is kind) for kind in (True, False))
        tasks = {queue: queues.waiting(broker, [queue]) for queue in queues.QUEUES}
        deals = {"live": live, "bulk": max(bulk - tasks["hard"], 0), "hard": tasks["hard"]}
        vitals.depth = {queue: deals[queue] if tasks[queue] else 0 for queue in tasks}
        with suppress(Full):
            announce(broker, replace(self._node, work=", ".join(sorted(set(work)))))
            adopt_old_runs(broker)
            silence = self._slot.redelivery_timeout + 3 * BEAT  # Celery's own redelivery goes first.
            for run in vitals.runs if time.monotonic() - self._connected_at > silence else ():
                if not run.leases and (lost := Run(broker, run.id).resend_if_lost(silence)):
                    log(WARNING, "sent again", run=run.id, deals=lost)
                    REDELIVERIES.inc(lost)

    def _running(self) -> list[Status]:
        with self._broker.client() as client:
            runs = [Run(self._broker, run_id) for run_id in client.smembers(f"{PREFIX}running")]
        statuses = []
        for run in runs:
            try:
                statuses.append(run.status())
            except NoSuchRun:  # Evicted, or deleted by another release.
                run.step("delete")
        return sorted(statuses, key=lambda status: status.created)

    def _work(self) -> list[str]:
        """What each busy slot is doing."""
        pids, work = {child.pid for child in psutil.Process().children(recursive=True)}, []
        for pid in self._pids - pids:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
        self._pids = pids
        for pid in pids:
            with suppress(OSError):
                work.append(self._slot.work_file(pid).read_text())
        return list(filter(None, work))
