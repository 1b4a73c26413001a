"""A worker is two Celery workers, so that a live deal never waits for a search, and their supervisor."""

import multiprocessing
import signal
import sys
import warnings
from contextlib import suppress
from dataclasses import replace
from logging import ERROR, INFO
from typing import Any

import psutil
from celery import signals
from celery.exceptions import CPendingDeprecationWarning
from celery.platforms import set_pdeathsig
from celery.worker.consumer import Consumer

from solvitaire.cluster import Node
from solvitaire.cluster.queues import TASK, celery_app
from workers.logs import log
from workers.metrics import REFUSALS
from workers.slot import Slot
from workers.task import solve_part

LIVE_SHARE = 5
"""A live deal gets one part in this many of a slot's memory."""
GRACE = 10
"""Seconds that the slots get to hand back their deals on closing."""


class Consumers:
    """Start them before any thread, since they are forked."""

    def __init__(self, node: Node, slot: Slot) -> None:
        self._slot, live = slot, slot.memory // LIVE_SHARE
        shares = {("live",): live, ("bulk", "hard"): slot.memory - live}
        self._processes = [
            multiprocessing.get_context("fork").Process(
                target=_consume, args=(node, replace(slot, memory=memory), queues)
            )
            for queues, memory in shares.items()
        ]
        for process in self._processes:
            process.start()
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: slot.closing.set())

    @property
    def running(self) -> bool:
        return not self._slot.closing and all(process.is_alive() for process in self._processes)

    def close(self) -> int:
        """Returns the exit status: 1 if a Celery worker has ended without being asked to."""
        status = 0 if self._slot.closing else 1
        self._slot.closing.set()
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join(GRACE / len(self._processes))
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
        log(ERROR if status else INFO, "stopped")
        return status


def _consume(node: Node, slot: Slot, queues: tuple[str, ...]) -> None:
    class RestartingConsumer(Consumer):  # type: ignore[misc]
        def start(self) -> None:
            """Kombu lets anything in a queue that is not a message end the worker."""
            while True:
                try:
                    return super().start()  # type: ignore[no-any-return]
                except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                    log(ERROR, "refused", reason=f"not a Celery message: {type(error).__name__}")
                    REFUSALS.inc()
                    self.on_close()
                    self.blueprint.restart(self)
                except SystemExit:  # A signal, or `celery control shutdown`.
                    slot.closing.set()
                    raise

    def solve_chunk(task: Any, **fields: object) -> None:
        solve_part(slot, task.request, fields)

    set_pdeathsig("SIGKILL")
    warnings.simplefilter("ignore", CPendingDeprecationWarning)  # About a setting that is chosen below.
    app = celery_app(slot.broker)
    app.task(solve_chunk, name=TASK, bind=True)
    app.conf.broker_transport_options.update(
        visibility_timeout=slot.redelivery_timeout,
        unacked_restore_interval=1,
        unacked_restore_throttle=1,
        unacked_mutex_expire=2,
    )
    app.conf.update(
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,  # Such as Redis's being full.
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        worker_disable_prefetch=True,  # A busy worker must leave a task in the queue for an idle one.
        # No second limit: kombu would count a task whose acknowledgement was lost against it for ever.
        worker_prefetch_multiplier=0,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_lost_wait=1,
        worker_proc_alive_timeout=60,
    )
    signals.setup_logging.connect(lambda **_: None, weak=False)  # With a listener, Celery leaves logs alone.
    worker = app.Worker(
        hostname=f"{queues[0]}-{node.id}@{node.host}",
        queues=list(queues),
        concurrency=node.cores,
        pool="prefork",
        consumer_cls=RestartingConsumer,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
    )
    worker.start()
    sys.exit(worker.exitcode)
