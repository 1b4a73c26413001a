"""Celery's queues: their settings, which task goes first, and what waits in them.

Runs take turns as in a multilevel feedback queue: the more search time a run has had, the lower the priority
of its tasks. So a small run never waits behind a huge one. Tasks of one priority go in order of arrival.
"""

import os
import ssl
import time
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from solvitaire.cluster.connection import PREFIX, Broker, Unreachable
from solvitaire.cluster.messages import Part

TASK = "solvitaire.solve_chunk"
QUEUES = ("live", "bulk", "hard")
PRIORITIES = SMALL, MEDIUM, LARGE, RACER = 0, 3, 6, 9
"""Celery's own steps, the most urgent first."""
SEARCH_SECONDS = 10, 1_000
"""After so much search time, a run is medium, and then large."""

_KEY_PREFIX = f"{PREFIX}celery:"
_DELIVERIES = "unacked_index"
_PAGE = 20


@cache
def celery_app(broker: Broker) -> Any:
    from celery import Celery  # Slow to import, and only those who send or solve deals need it.

    app = Celery("solvitaire", set_as_current=False)
    app.conf.update(
        # These two, unlike broker_url, are not overruled by another project's CELERY_BROKER_URL.
        broker_read_url=broker.url,
        broker_write_url=broker.url,
        broker_use_ssl=broker.url.startswith("rediss") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
        broker_transport_options={
            "global_keyprefix": _KEY_PREFIX,
            "unacked_index_key": _DELIVERIES,
            "sep": ":",
            "priority_steps": list(PRIORITIES),
            "socket_timeout": broker.timeout,
            "socket_connect_timeout": broker.timeout,
            "health_check_interval": broker.timeout,
            "max_retries": 0,
        },
        task_default_queue="bulk",
        task_ignore_result=True,
        accept_content=["json"],
    )
    return app


def priority_after(seconds: float) -> int:
    """For a run that has had so much search time."""
    return PRIORITIES[bisect(SEARCH_SECONDS, seconds)]


def send(broker: Broker, part: Part, priority: int, countdown: float | None = None) -> None:
    """Raises BrokerError."""
    from kombu.exceptions import OperationalError

    if part.queue == "hard":
        priority = RACER if part.seed else max(priority, MEDIUM)
    with broker.client():
        try:
            celery_app(broker).send_task(
                TASK,
                kwargs=vars(part),
                task_id=f"{part.run}-{os.urandom(8).hex()}",
                shadow=str(part),  # The name that `celery inspect` and Flower show.
                kwargsrepr=repr({"run": part.run, "deals": part.size}),
                queue=part.queue,
                priority=priority,
                countdown=countdown,
                compression="zlib" if part.cards else None,
                retry=False,
            )
        except OperationalError as error:
            raise Unreachable(
                f"cannot send to the broker at {broker.address}: {broker.redact(error)}"
            ) from None


def fresh_delivery(request: Any) -> dict[str, object]:
    """The entry that restarts a running task's visibility timeout, which Celery counts from delivery."""
    return {"key": _KEY_PREFIX + _DELIVERIES, "tag": request.properties["delivery_tag"], "time": time.time()}


def waiting(broker: Broker, queues: Iterable[str], before: int = RACER) -> int:
    """How many tasks wait in these queues with a priority that goes before the given one."""
    with broker.client() as client:
        pipeline = client.pipeline(transaction=False)
        for key in _keys(queues, PRIORITIES[: PRIORITIES.index(before)]):
            pipeline.llen(key)
        return sum(pipeline.execute())


def waiting_tasks(broker: Broker, run: str) -> Iterator[tuple[str, bytes]]:
    """The key and message of each task of the run that waits. The caller may remove them as they come."""
    with broker.client(binary=True) as client:
        for key in _keys(QUEUES, PRIORITIES):
            for end in range(client.llen(key), 0, -_PAGE):
                page = client.lrange(key, max(end - _PAGE, 0), end - 1)
                yield from ((key, message) for message in page if f'"{run}-'.encode() in message)


def _keys(queues: Iterable[str], priorities: Iterable[int]) -> list[str]:
    """Celery keeps a list for each queue and priority."""
    return [f"{_KEY_PREFIX}{queue}{f':{step}' if step else ''}" for queue in queues for step in priorities]
