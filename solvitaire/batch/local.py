"""Many deals on this machine's cores."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from multiprocessing.connection import wait

from solvitaire.batch.answering import answer
from solvitaire.batch.pool import Child
from solvitaire.rules import Deal
from solvitaire.solving import Limits, Watch, default_memory
from solvitaire.solving.service import POLL_SECONDS, LocalService, Notify
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome


def all_cores() -> int:
    """The cores that this process may use."""
    import psutil

    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1


@dataclass
class LocalRunner:
    """One process a core, because replaying and writing hold the GIL. Cores with no deal become threads."""

    limits: Limits
    """Its memory is for the whole run.

    Under a node budget a search keeps to one thread and one core's share of memory, to be repeatable.
    """
    store: Store | None = None
    jobs: int = field(default_factory=all_cores)
    force: bool = False
    """Search even if the store has an answer."""
    notify: Notify | None = None
    on_search: Callable[[Watch], None] | None = None
    """Is given the watch of each search that runs in this process."""
    _stopped: bool = field(default=False, init=False)
    _watch: Watch = field(default_factory=Watch, init=False)

    def run(self, deals: Iterable[Deal]) -> Iterator[Outcome]:
        rest = iter(deals)
        first = list(islice(rest, self.jobs))
        shares = max(len(first), 1) if self.limits.nodes is None else self.jobs
        memory = (self.limits.memory or default_memory()) // shares
        limits = replace(self.limits, memory=max(memory, 1))
        if len(first) > 1:
            yield from self._run_in_children(chain(first, rest), limits)
        else:
            yield from self._run_here(chain(first, rest), limits)

    def stop(self) -> None:
        self._stopped = True
        self._watch.stop()

    def _run_here(self, deals: Iterator[Deal], limits: Limits) -> Iterator[Outcome]:
        limits = replace(limits, threads=self.jobs if limits.nodes is None else 1)
        for deal in deals:
            self._watch = watch = Watch()
            if self._stopped:
                return
            if self.on_search:
                self.on_search(watch)
            yield answer(deal, limits, self.store, LocalService(self.notify), force=self.force, watch=watch)

    def _run_in_children(self, deals: Iterator[Deal], limits: Limits) -> Iterator[Outcome]:
        backlog = _Backlog(deals)
        children: list[Child] = []
        try:
            outcomes: list[Outcome] = []
            while not self._stopped:
                self._hand_out(backlog, children, limits)
                yield from outcomes  # Only now, so that no process waits while they are shown.
                if not (busy := _busy(children)):
                    return
                if limits.nodes is None and all(len(child.deals) == 1 for child in busy):
                    self._lend_spare_cores(busy)
                outcomes = list(self._collect(busy, backlog))
            yield from outcomes
            yield from self._wind_up(children, backlog)
        finally:
            list(self._wind_up(children, backlog))  # Even if the caller has left, what was found gets saved.
            for child in children:
                child.close()

    def _hand_out(self, backlog: "_Backlog", children: list[Child], limits: Limits) -> None:
        """Processes start only when there is a deal for them."""
        for child in [child for child in children if not child.deals]:
            if not child.alive:
                children.remove(child)
                child.close()
            elif not self._stopped and (batch := backlog.take(child.appetite)):
                child.give(batch)
        while len(children) < self.jobs and not self._stopped and (batch := backlog.take(1)):
            children.append(Child(limits, self.store, self.force))
            children[-1].give(batch)

    def _lend_spare_cores(self, busy: list[Child]) -> None:
        for _ in range(self.jobs - sum(1 + child.lent for child in busy)):
            min(busy, key=lambda child: child.lent).lend_core()

    def _collect(self, busy: list[Child], backlog: "_Backlog") -> Iterator[Outcome]:
        ready = wait([child.pipe for child in busy], POLL_SECONDS)
        for child in busy:
            if child.pipe in ready:
                news = child.receive(self.notify)
                backlog.untried += news.untried
                backlog.suspects += news.suspects
                yield from news.outcomes

    def _wind_up(self, children: list[Child], backlog: "_Backlog") -> Iterator[Outcome]:
        for child in _busy(children):
            child.stop()
        while busy := _busy(children):
            yield from self._collect(busy, backlog)


def _busy(children: list[Child]) -> list[Child]:
    return [child for child in children if child.deals]


class _Backlog:
    """The deals that no process holds."""

    def __init__(self, unread: Iterator[Deal]) -> None:
        self._unread = unread
        self.untried: deque[Deal] = deque()
        self.suspects: deque[Deal] = deque()
        """Each is run alone, so that a second crash can be laid at one deal's door."""

    def take(self, most: int) -> list[Deal]:
        """Fewer if the source is slow."""
        if self.suspects:
            return [self.suspects.popleft()]
        if self.untried:
            return [self.untried.popleft() for _ in range(min(most, len(self.untried)))]
        batch, deadline = [], time.monotonic() + 2 * POLL_SECONDS
        for deal in islice(self._unread, most):
            batch.append(deal)
            if time.monotonic() > deadline:
                break
        return batch
