"""One go at one deal: from the texts of a lease to the result that the ledger will get."""

import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace
from logging import ERROR, INFO

from solvitaire.batch.answering import keep, look_up
from solvitaire.cluster import BrokerError, Run
from solvitaire.cluster.messages import (
    BadMessage,
    Job,
    check_size,
    format_outcome,
    format_refusal,
    parse_job,
)
from solvitaire.formats.cards import deal_id, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Watch
from solvitaire.solving.service import LocalService
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome
from workers import metrics
from workers.lease import Lease, Ticket
from workers.logs import log


class Attempt:
    def __init__(self, lease: Lease, ticket: Ticket, store: Store, memory: int) -> None:
        self.ticket = ticket
        self.watch = Watch()
        self.ticks_hunting = 0
        self.report: tuple[str, str, str] | None = None
        """Ticket, verdict and message. None after `run` if the deal is left to another attempt."""
        self._lease = lease
        self._store = store
        self._memory = memory
        self._leased_at = time.monotonic()
        self._abandoned = False
        self._deal: Deal | None = None
        self._outcome: Outcome | None = None
        self._waited = ticket.waited
        self._nodes_counted = 0
        self._counting = threading.Lock()

    def run(self) -> None:
        self._waited += time.monotonic() - self._leased_at
        try:
            job = parse_job(self._lease.job)
            check_size(self.ticket.cards, "the deal")
            self._deal = parse_deal(self.ticket.cards)
        except (BadMessage, BadFile) as error:
            self.log(ERROR, "refused", reason=str(error))
            metrics.REFUSALS.inc()
            self.report = self.ticket.id, Verdict.ERROR, format_refusal(str(error))
            return
        self._outcome = self._answer(self._deal, job)
        if self._outcome:
            self.report = self.ticket.id, self._outcome.result.verdict, format_outcome(self._outcome)

    def stop(self, *, keep_result: bool) -> None:
        self._abandoned = not keep_result
        self.watch.stop()

    @property
    def hunting(self) -> bool:
        """Whether it is searching for a first answer, rather than compiling or improving."""
        return self.watch.nodes > 0 and self.watch.best_length is None

    def count_nodes(self, nodes: int = 0) -> None:
        """Keeps the metric moving through a long search."""
        with self._counting:
            new = max(nodes, self.watch.nodes) - self._nodes_counted
            if self._deal and new > 0:
                metrics.NODES.labels(self._deal.variant.value).inc(new)
                self._nodes_counted += new

    def count(self) -> None:
        """For a result that the ledger has recorded, so that each deal counts once across the cluster."""
        if not (outcome := self._outcome):
            return
        result = outcome.result
        metrics.count(outcome, self._lease.queue, self._waited)
        if outcome.store_error:
            self.log(ERROR, "not saved", reason=outcome.store_error)
        self.log(
            ERROR if result.verdict is Verdict.ERROR else INFO,
            "finished",
            result=result.verdict,
            seconds=round(result.seconds, 4),
            waited=round(self._waited, 3),
            **({"reason": result.message} if result.message else {}),
        )

    def log(self, level: int, event: str, **fields: object) -> None:
        if deal := self._deal:
            fields = {"deal": deal_id(deal), "name": deal.name[:200], "variant": deal.variant.value} | fields
        log(level, event, run=self._lease.run, **fields)

    def _answer(self, deal: Deal, job: Job) -> Outcome | None:
        racer = self._lease.seed > 0
        if self.ticket.given_up:
            message = f"given up after {self.ticket.deaths} starts: its worker died each time"
            result = Result(verdict=Verdict.ERROR, message=message)
        elif not (job.force or racer) and (stored := look_up(deal, self._store)):
            return stored
        else:
            result = self._search(deal, job)
        # A racer that fails proves nothing: the deal's own search still has its time.
        if self._abandoned or (racer and result.verdict in (Verdict.UNDECIDED, Verdict.ERROR)):
            return None
        outcome = keep(deal, result, self._store)
        if outcome.store_error:
            return replace(outcome, store_error=f"the worker on {socket.gethostname()} {outcome.store_error}")
        return outcome

    def _search(self, deal: Deal, job: Job) -> Result:
        limits = replace(
            job.limits,
            threads=1,
            memory=min(job.limits.memory or self._memory, self._memory),
            seed=job.limits.seed + self._lease.seed,
        )
        if self._lease.seed:
            self.log(INFO, "racing", seed=limits.seed)
        result = LocalService(lambda _: self._on_compile(deal.variant)).solve(deal, limits, self.watch)
        self.count_nodes(result.nodes)
        return result

    def _on_compile(self, variant: Variant) -> None:
        self.log(INFO, "compiling")
        with suppress(BrokerError):
            Run(self._lease.broker, self._lease.run).tell_of_compiling(variant.game)
