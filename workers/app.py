"""The Celery worker: a pool of one process a slot, each of which solves a batch when a task calls it."""

from logging import ERROR, INFO
from queue import Empty
from typing import Any

from celery import signals
from kombu.transport import redis as redis_transport

from solvitaire.cluster import Broker, Node
from solvitaire.cluster.connection import TASK
from workers.heartbeat import Heartbeat
from workers.logs import log
from workers.metrics import REFUSALS
from workers.slot import Slot


def run_worker(broker: Broker, node: Node, heartbeat: Heartbeat, slot: Slot) -> int:
    """Works until SIGTERM or Ctrl-C, and returns the exit status."""

    def solve_batch() -> None:
        slot.solve_batch()

    app = broker.celery
    app.task(solve_batch, name=TASK)
    app.conf.update(
        broker_transport=_Transport,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        # A busy worker must leave the task in the queue for an idle one.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_proc_alive_timeout=60,
    )
    signals.setup_logging.connect(lambda **_: None, weak=False)  # With a listener, Celery leaves logs alone.
    signals.worker_ready.connect(lambda **_: heartbeat.start(), weak=False)
    signals.worker_shutting_down.connect(lambda **_: heartbeat.begin_closing(), weak=False)
    worker = app.Worker(
        hostname=f"{node.id}@{node.host}",
        concurrency=node.cores,
        pool="prefork",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    try:
        worker.start()
    finally:
        heartbeat.close()
    log(INFO, "stopped")
    return int(worker.exitcode or 0)


class _Channel(redis_transport.Channel):  # type: ignore[misc]
    def _brpop_read(self, **options: Any) -> Any:
        """Kombu lets anything in the queue that is not a message end the whole worker."""
        try:
            return super()._brpop_read(**options)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            log(ERROR, "refused", reason=f"not a Celery message: {type(error).__name__}")
            REFUSALS.inc()
            raise Empty from None


class _Transport(redis_transport.Transport):  # type: ignore[misc]
    Channel = _Channel
