"""One stage of a solve: a game's search runs on some threads until a line, a proof or a limit ends it."""

import os
import threading
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job, Shared
from solvitaire.engine.search.portfolio import Found, Search, Step
from solvitaire.engine.target import Target
from solvitaire.rules.deal import Deal
from solvitaire.rules.limits import Limits
from solvitaire.solving.watch import Watch

SINGLE_THREAD_SECONDS = 0.005
"""Most deals are decided sooner than a second thread could help."""
REFRESH_SECONDS = 0.05
"""Between updates of what the watch shows of the search."""
SEEDS_PER_MACHINE = 1024
"""Keeps the seeds of one machine's threads apart from another machine's."""


class Budget(NamedTuple):
    """Where a stage must end, in the seconds and nodes of the whole solve."""

    seconds: float
    nodes: float


class Stage:
    """`on_found` gets each line, one at a time, and returns whether to go on."""

    def __init__(
        self,
        deal: Deal,
        target: Target,
        search: Callable[[Job], Search],
        on_found: Callable[[Found], bool],
        *,
        limits: Limits,
        budget: Budget,
        memory: Memory,
        watch: Watch,
    ) -> None:
        self.proved = False
        self.limit_hit = ""
        """In words for the user. Empty if a proof or `on_found` ended the stage."""
        self._budget = budget
        self._deal, self._target, self._search, self._on_found = deal, target, search, on_found
        self._limits, self._memory, self._watch = limits, memory, watch
        shared, self._own, self._for_helpers = memory.shares(3, 3, 2)
        self._shared = Shared(shared)
        self._helpers: list[threading.Thread] = []
        self._failure: Exception | None = None
        self._lock = threading.Lock()
        self._over = False
        self._began = self._refreshed = perf_counter() - watch.seconds
        self._shallowest = 0

    def run(self) -> "Stage":
        try:
            self._work(self._own, 0)
            ended_early = not self._over
        finally:
            self._over = True
            for helper in self._helpers:
                helper.join()
        if self._failure:
            raise self._failure
        if ended_early and not self.proved:
            # With time and nodes left, a search gives up only when its tables or its stack are full.
            self.limit_hit = self._spent_limit() or "the memory ran out"
        return self

    def _work(self, memory: Memory, thread: int) -> None:
        seed = self._limits.seed * SEEDS_PER_MACHINE + thread
        job = Job(self._deal, self._target, memory, self._shared, seed, thread)
        for event in self._search(job):
            with self._lock:
                if isinstance(event, Step):
                    self._count(event, main_thread=not thread)
                elif isinstance(event, Found):
                    self._over |= not self._on_found(event)
                else:
                    self._over = self.proved = True
            if self._over or self._spent_limit():
                return

    def _spent_limit(self) -> str:
        watch = self._watch
        if watch.stopped:
            return "stopped"
        if watch.nodes >= self._budget.nodes:
            return "the node budget ran out"
        return "the time limit came first" if watch.seconds >= self._budget.seconds else ""

    def _count(self, step: Step, *, main_thread: bool) -> None:
        watch, now = self._watch, perf_counter()
        watch.nodes += step.nodes
        watch.seconds = now - self._began
        if main_thread and watch.seconds > SINGLE_THREAD_SECONDS:
            self._start_helpers()
            self._shallowest = min(self._shallowest, step.shallowest)
            if now - self._refreshed > REFRESH_SECONDS:
                self._refreshed = now
                self._update_watch(step)

    def _update_watch(self, step: Step) -> None:
        watch = self._watch
        watch.backed_out = max(watch.depth - self._shallowest, 0)
        watch.line, watch.depth, watch.progress = step.search, step.depth, step.progress
        watch.base_credit, watch.credit_left = step.base_credit, step.credit_left
        watch.table_bytes, watch.table_fill = self._memory.usage()
        self._shallowest = step.depth

    def _start_helpers(self) -> None:
        wanted = self._limits.threads + self._watch.extra_threads - 1
        if len(self._helpers) < wanted and not self._over:
            shares = self._for_helpers.shares(*[1] * (max(self._limits.threads, os.cpu_count() or 1, 2) - 1))
            for share in shares[len(self._helpers) : wanted]:
                helper = threading.Thread(
                    target=self._help, args=(share, len(self._helpers) + 1), daemon=True
                )
                self._shared.helpers += 1
                try:
                    helper.start()
                except RuntimeError:  # The system has no room for another thread, so fewer do the work.
                    self._shared.helpers -= 1
                    return
                self._helpers.append(helper)

    def _help(self, memory: Memory, thread: int) -> None:
        try:
            self._work(memory, thread)
        except Exception as error:
            self._failure, self._over = error, True
