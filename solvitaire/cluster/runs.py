"""A run: deals that were sent together, and their results, which any machine can read until they expire."""

import json
import os
import re
import socket
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast

from solvitaire.cluster import queues
from solvitaire.cluster.connection import PREFIX, Broker, BrokerError
from solvitaire.cluster.messages import Job, Part, format_job, parse_job
from solvitaire.formats.text import quoted

KEEP = 7 * 86_400
KEEP_LIVE = 3_600
"""Seconds for which a run stays after its last result."""
MAX_DEALS = 10**13
"""Redis's scripts write numbers with 14 digits."""
USUAL_DEAL_SECONDS = 0.005
"""Until a run's searches have been timed, this turns a deal's index into its priority."""
CALLER_SILENCE = 15
"""Seconds after which a caller with more deals to send counts as gone."""
COMPILING_NEWS = 10
"""Seconds for which it is news that a worker has begun to compile."""

State = Literal["running", "finished", "cancelled", "interrupted"]
_ID = "[0-9a-f]" * 10


class NoSuchRun(BrokerError):
    pass


@dataclass(frozen=True, kw_only=True)
class Status:
    id: str
    state: State
    """`interrupted`: every deal that was sent has its result, but the caller went before it had sent all."""
    name: str
    game: str
    """`mixed` if there are several."""
    limits: dict[str, Any]
    live: bool
    host: str
    total: int
    """The deals sent so far."""
    complete: bool
    """Whether those are all."""
    results: dict[str, int]
    """By verdict."""
    leases: int
    """Chunks in workers' hands."""
    created: float
    """Unix time."""
    seconds: float
    """From the start to the latest result."""
    expires_in: int | None
    drained: str
    """The store that results were moved to, if any."""

    @property
    def done(self) -> int:
        return sum(self.results.values())


class Run:
    def __init__(self, broker: Broker, run_id: str | None = None) -> None:
        """Without an id this is a new run, which `begin` puts in the broker."""
        self.broker = broker
        self.id = os.urandom(5).hex() if run_id is None else run_id.strip().lower()
        if not re.fullmatch(_ID, self.id):
            raise NoSuchRun(f"{quoted(self.id)} is not a run's id; `solvitaire runs` lists them")
        self.key = f"{PREFIX}run:{self.id}"

    def step(self, name: str, data: bytes = b"", **arguments: object) -> Any:
        """Takes one of the atomic steps of runs.lua."""
        with self.broker.client():
            return json.loads(
                _script(self.broker)(args=[name, json.dumps({"run": self.id, **arguments}), data])
            )

    def begin(self, job: Job, *, live: bool = False, name: str = "") -> None:
        header = {"job": format_job(job), "live": int(live), "keep": KEEP_LIVE if live else KEEP}
        self.step("add", header=header | {"name": name, "host": socket.gethostname()}, first=0, size=0)

    def job(self) -> Job:
        """Raises BadMessage."""
        with self.broker.client() as client:
            return parse_job(client.hget(self.key, "job") or "")

    def add(self, part: Part, **details: object) -> bool:
        """Notes the next deals, and sends them as a task. Doing so twice is harmless. False if too late."""
        if part.stop > MAX_DEALS:
            raise BrokerError(f"a run holds no more than {MAX_DEALS:,} deals")
        data = zlib.compress(json.dumps(vars(part)).encode(), 1)
        if now := self.step("add", data, first=part.first, size=part.size, **{"game": part.game} | details):
            self._send(replace(part, since=now))
        return bool(now)

    def part(self, index: int) -> Part:
        """The one that the caller sent this deal in."""
        with self.broker.client(binary=True) as client:
            for data in client.zrevrangebyscore(f"{self.key}:parts", index, 0, 0, 1):
                return Part(**json.loads(zlib.decompress(data)))
        raise self._missing()

    def cut(self, ranges: list[tuple[int, int]]) -> Iterator[Part]:
        """The deals in these ranges, none of which may reach beyond the part that it starts in."""
        part = None
        for first, stop in ranges:
            if not (part and part.first <= first < part.stop):
                part = self.part(first)
            yield part.cut(first, stop)

    def resend_if_lost(self, silence: float) -> int:
        """Sends the owed deals again if no task has them, and returns how many.

        Celery takes a task from its queue and only then notes it as unacknowledged, so a crash or a dropped
        connection in between loses it.
        """
        with self.broker.client() as client:
            clock, active = client.pipeline(transaction=False).time().hget(self.key, "active").execute()
            now = clock[0] + clock[1] / 1e6
            if now - float(active or now) < silence or not client.set(
                f"{self.key}:checked", 1, nx=True, ex=10
            ):
                return 0
            if any(queues.waiting_tasks(self.broker, self.id)):
                return 0
            client.hset(self.key, "active", now)
        owed = self.step("owed", first=0, stop=MAX_DEALS)
        for part in self.cut(owed):
            self._send(replace(part, since=now))
        return sum(stop - first for first, stop in owed)

    def cancel(self, step: str = "cancel") -> None:
        """Drops the waiting deals and stops the running ones. The results stay."""
        if not self.step(step):
            raise self._missing()
        with self.broker.client() as client:
            for key, message in queues.waiting_tasks(self.broker, self.id):
                client.lrem(key, -1, message)

    def delete(self) -> None:
        self.cancel("delete")

    def status(self) -> Status:
        with self.broker.client() as client:  # Over its maxmemory, Redis would refuse a transaction.
            pipeline = client.pipeline(transaction=False)
            fields, ttl, (now, _) = pipeline.hgetall(self.key).ttl(self.key).time().execute()
            claims = client.zcount(f"{self.key}:claims", now, "+inf")
        if "created" not in fields:
            raise self._missing()
        results = {name[7:]: int(count) for name, count in fields.items() if name.startswith("result:")}
        return Status(
            id=self.id,
            state=_state(fields, sum(results.values()), now),
            **{name: fields.get(name, "") for name in ("name", "game", "host", "drained")},
            limits=json.loads(fields["job"]).get("limits", {}),
            live=fields["live"] == "1",
            total=int(fields["total"]),
            complete=fields["complete"] == "1",
            results=results,
            leases=claims,
            created=float(fields["created"]),
            seconds=float(fields["updated"]) - float(fields["created"]),
            expires_in=ttl if ttl >= 0 else None,
        )

    def _send(self, part: Part) -> None:
        queues.send(self.broker, part, queues.priority_after(part.first * USUAL_DEAL_SECONDS))

    def tell_of_compiling(self, game: str) -> None:
        """For a worker, so that a caller who waits hears why."""
        with self.broker.client() as client:
            client.set(f"{self.key}:compiling", game, ex=COMPILING_NEWS)

    def compiling(self) -> str | None:
        """The game that a worker has just begun to compile for this run."""
        with self.broker.client() as client:
            return cast("str | None", client.get(f"{self.key}:compiling"))

    def _missing(self) -> NoSuchRun:
        return NoSuchRun(
            f"the broker at {self.broker.address} has no run {self.id}: it has expired or been deleted, "
            "or Redis restarted without its append-only file"
        )


def list_runs(broker: Broker) -> list[Status]:
    """Oldest first."""
    with broker.client() as client:
        keys = set(client.scan_iter(f"{PREFIX}run:{_ID}", count=1000))
    statuses = []
    for key in keys:
        with suppress(NoSuchRun):
            statuses.append(Run(broker, key.rpartition(":")[2]).status())
    return sorted(statuses, key=lambda status: status.created)


@cache
def _script(broker: Broker) -> Any:
    with broker.client() as client:
        return client.register_script(files(__package__).joinpath("runs.lua").read_text())


def _state(fields: Mapping[str, str], done: int, now: float) -> State:
    if "cancelled" in fields:
        return "cancelled"
    if done < int(fields["total"]):
        return "running"
    if fields["complete"] == "1":
        return "finished"
    return "interrupted" if now - float(fields["caller_seen"]) > CALLER_SILENCE else "running"
