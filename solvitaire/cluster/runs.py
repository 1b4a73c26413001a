"""A run: deals that were sent together, and their results, which any machine can read until they expire."""

import os
import re
import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, cast

from solvitaire.cluster.connection import PREFIX, Broker, BrokerError
from solvitaire.cluster.messages import Job, format_job, parse_cards, parse_outcome
from solvitaire.formats.text import BadFile, quoted
from solvitaire.rules import Deal
from solvitaire.store.outcome import Outcome

KEEP = 7 * 86_400
KEEP_LIVE = 3_600
"""Seconds for which a run stays after its last result."""

BROKER_SIZE = 4 * 2**30
"""Bytes, for a Redis with no `maxmemory` of its own."""
RESULT_SIZE = 2_500
"""Bytes set aside for each result that is still to come."""
CALLER_SILENCE = 15
"""Seconds after which a caller with more deals to send counts as gone."""
COMPILING_NEWS = 10
"""Seconds for which it is news that a worker has begun to compile."""

State = Literal["running", "finished", "cancelled", "interrupted"]
_ID = "[0-9a-f]" * 10


class NoSuchRun(BrokerError):
    pass


class Full(BrokerError):
    pass


@dataclass(frozen=True, kw_only=True)
class Status:
    id: str
    state: State
    """`interrupted`: every deal that was sent has its result, but the caller went before it had sent all."""
    live: bool
    host: str
    total: int
    """The deals sent so far."""
    complete: bool
    """Whether those are all."""
    results: dict[str, int]
    """By verdict."""
    leases: int
    """Batches in workers' hands."""
    created: float
    """Unix time."""
    seconds: float
    """From the start to the latest result."""
    expires_in: int | None

    @property
    def done(self) -> int:
        return sum(self.results.values())


@dataclass(frozen=True)
class Entry:
    """One result in the broker."""

    cursor: str
    number: int
    cards: str
    message: str

    def outcome(self, deal: Deal | None = None) -> Outcome:
        """Give the deal if it is at hand, to save reading it again."""
        try:
            return parse_outcome(self.message, deal or parse_cards(self.cards))
        except BadFile as error:
            raise BrokerError(f"deal {self.number + 1} of the run cannot be read here: {error}") from None


class Run:
    def __init__(self, broker: Broker, run_id: str | None = None) -> None:
        """Without an id this is a new run, which `begin` puts in the broker."""
        self.broker = broker
        self.id = os.urandom(5).hex() if run_id is None else run_id.strip().lower()
        if not re.fullmatch(_ID, self.id):
            raise NoSuchRun(f"{quoted(self.id)} is not a run's id; `solvitaire runs` lists them")
        self._key = f"{PREFIX}run:{self.id}"

    def begin(self, job: Job, *, live: bool = False) -> None:
        header = {
            "job": format_job(job),
            "live": int(live),
            "keep": KEEP_LIVE if live else KEEP,
            "host": socket.gethostname(),
        }
        self.broker.ledger("add", run=self.id, header=header, first=0, deals=[], last=False)

    def add(self, first: int, cards: list[str], *, last: bool) -> bool:
        """Enqueues card files, numbered from `first`; sending them twice is harmless. False if too late."""
        added = bool(self.broker.ledger("add", run=self.id, first=first, deals=cards, last=last))
        if cards:
            self.broker.call_worker()
        return added

    def cancel(self) -> None:
        """Drops the waiting deals and stops the running ones. The results stay."""
        if not self.broker.ledger("cancel", run=self.id):
            raise self._missing()

    def delete(self) -> None:
        if not self.broker.ledger("delete", run=self.id):
            raise self._missing()

    def status(self) -> Status:
        with self.broker.client() as client:
            fields, ttl, (now, _) = client.pipeline().hgetall(self._key).ttl(self._key).time().execute()
        if not fields:
            raise self._missing()
        results = {name[7:]: int(count) for name, count in fields.items() if name.startswith("result:")}
        return Status(
            id=self.id,
            state=_state(fields, sum(results.values()), now),
            live=fields["live"] == "1",
            host=fields["host"],
            total=int(fields["total"]),
            complete=fields["complete"] == "1",
            results=results,
            leases=int(fields.get("leases", 0)),
            created=float(fields["created"]),
            seconds=float(fields["updated"]) - float(fields["created"]),
            expires_in=ttl if ttl >= 0 else None,
        )

    def read(self, after: str = "0", *, wait: float = 0) -> list[Entry]:
        """The next results past a cursor, in the order in which they came."""
        with self.broker.client() as client:
            streams = client.xread({f"{self._key}:results": after}, count=500, block=int(wait * 1000) or None)
        return [
            Entry(cursor, int(fields["ticket"].partition("@")[0]), fields["cards"], fields["outcome"])
            for _, entries in streams
            for cursor, fields in entries
        ]

    def tell_of_compiling(self, game: str) -> None:
        """For a worker, so that a caller who waits hears why."""
        with self.broker.client() as client:
            client.set(f"{self._key}:compiling", game, ex=COMPILING_NEWS)

    def compiling(self) -> str | None:
        """The game that a worker has just begun to compile for this run."""
        with self.broker.client() as client:
            return cast("str | None", client.get(f"{self._key}:compiling"))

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


def run_outcomes(broker: Broker, run_id: str) -> Iterator[Outcome]:
    """The outcomes that a run has so far, a few hundred in memory at a time. Raises BrokerError."""
    run, cursor = Run(broker, run_id), "0"
    left = run.status().done
    while left > 0 and (entries := run.read(cursor)[:left]):
        cursor, left = entries[-1].cursor, left - len(entries)
        yield from (entry.outcome() for entry in entries)


def check_room(broker: Broker, deals: int) -> None:
    """Raises Full unless there is room for this many more deals, and for every result that is owed."""
    with broker.client() as client:
        memory = client.info("memory")
    size = memory["maxmemory"] or BROKER_SIZE
    owed = broker.ledger("depth")["unfinished"]
    if memory["used_memory"] + (owed + deals) * RESULT_SIZE > size:
        raise Full(
            f"the broker at {broker.address} is full: its {size / 2**20:,.0f} MiB have no room for more than "
            f"the results it holds and those of {owed:,} unfinished deals. "
            "Make room with `solvitaire runs delete`, or raise Redis's maxmemory"
        )


def is_durable(broker: Broker) -> bool:
    """Whether Redis would still have its runs after a crash."""
    with broker.client() as client:
        return bool(client.info("persistence").get("aof_enabled"))


def _state(fields: Mapping[str, str], done: int, now: float) -> State:
    if "cancelled" in fields:
        return "cancelled"
    if done < int(fields["total"]):
        return "running"
    if fields["complete"] == "1":
        return "finished"
    return "interrupted" if now - float(fields["caller_seen"]) > CALLER_SILENCE else "running"
