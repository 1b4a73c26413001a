"""A worker's hold on some deals of one run. Unless it is renewed, the ledger gives them to another."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from solvitaire.cluster import Broker
from solvitaire.cluster.messages import MAX_SIZE


@dataclass(frozen=True, kw_only=True)
class Ticket:
    """One deal of a run."""

    id: str
    cards: str
    waited: float
    """Seconds between enqueueing it and the lease."""
    deaths: int
    """How often a worker died while it held the deal."""
    given_up: bool
    """That was too often for another start."""


@dataclass(frozen=True, kw_only=True)
class News:
    """The ledger's reply to an update."""

    recorded: Sequence[str]
    """The tickets whose result was the first."""
    stop: bool
    """The deals are answered, cancelled or taken back, or the worker is closing."""
    cancelled: bool
    live_waiting: bool
    easy_waiting: bool
    """The same run has waiting deals that are not known to be hard."""
    work_waiting: bool


@dataclass(frozen=True, kw_only=True)
class Lease:
    broker: Broker
    id: str
    timeout: float
    run: str
    job: str
    queue: str
    """`live`, `bulk`, or `hard` for a deal that was set aside."""
    last_start: bool
    """If the worker dies now, the deal is given up."""
    seed: int
    """Above 0, this is a racer's copy of a deal that another lease holds."""
    tickets: list[Ticket]

    @classmethod
    def take(cls, broker: Broker, worker: str, timeout: float, *, live_only: bool) -> "Lease | None":
        lease_id = f"{worker}:{os.getpid()}:{os.urandom(4).hex()}"
        given = broker.ledger("take", lease=lease_id, timeout=timeout, live_only=live_only, max_size=MAX_SIZE)
        if not given:
            return None
        return cls(
            broker=broker,
            id=lease_id,
            timeout=timeout,
            run=given["run"],
            job=given["job"],
            queue="live" if given["live"] else "hard" if given["pile"] == "hard" else "bulk",
            last_start=given["pile"] == "last",
            seed=given["seed"],
            tickets=[Ticket(**deal) for deal in given["deals"]],
        )

    def update(self, results: list[tuple[str, str, str]], keep: list[str], *, hard: str, race: str) -> News:
        """Records results (ticket, verdict, message), keeps some tickets and hands back the others.

        The ticket `hard` goes to the back of its run, and idle slots may join in on the ticket `race`.
        """
        news = self.broker.ledger(
            "update",
            lease=self.id,
            run=self.run,
            timeout=self.timeout,
            results=results,
            keep=keep,
            hard=hard,
            race=race or False,
        )
        return News(**news)


def holder(lease_id: str) -> int:
    """The process that took the lease."""
    return int(lease_id.split(":")[1])
