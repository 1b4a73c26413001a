"""One stage of a solve: a game's search runs on some threads until a line, a proof or a limit ends it."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import Load, loader
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job, Shared
from solvitaire.engine.search.portfolio import Found, Search, Step
from solvitaire.engine.search.slices import HeadStart
from solvitaire.engine.target import Target
from solvitaire.rules.deal import Deal
from solvitaire.rules.limits import Limits
from solvitaire.solving.kernel_loading import Stopped, wait_for
from solvitaire.solving.memory import default_memory
from solvitaire.solving.watch import Watch

SINGLE_THREAD_SECONDS = 0.005
"""Most deals are decided sooner than a second thread could help."""
REFRESH_SECONDS = 0.05
"""Between updates of what the watch shows of the search."""
SEEDS_PER_MACHINE = 1024
"""Keeps the seeds of one machine's threads apart from another machine's."""
SHARES = 3, 3, 2
"""Of the memory: for the complete search's table, for the first thread, and for the other threads."""


class Budget(NamedTuple):
    """Where a stage must end, in the seconds and nodes of the whole solve."""

    seconds: float
    nodes: float

    @classmethod
    def to_decide(cls, limits: Limits) -> "Budget":
        return cls(limits.time_limit, math.inf if limits.nodes is None else limits.nodes)

    @classmethod
    def to_maximise(cls, limits: Limits) -> "Budget":
        seconds, nodes = cls.to_decide(limits)
        return cls(seconds + limits.improve, nodes + (limits.improve_nodes or 0))

    @classmethod
    def to_shorten(cls, limits: Limits, watch: Watch) -> "Budget":
        nodes = math.inf if limits.improve_nodes is None else watch.nodes + limits.improve_nodes
        return cls(watch.seconds + limits.improve, nodes)

    def half(self, watch: Watch) -> "Budget":
        """Of what is left."""
        return Budget((watch.seconds + self.seconds) / 2, (watch.nodes + self.nodes) / 2)

    def spent(self, watch: Watch) -> str:
        """The limit that has been reached, in words for the user. Empty if none has."""
        if watch.stopped:
            return "stopped"
        if watch.nodes >= self.nodes:
            return "the node budget ran out"
        return "the time limit came first" if watch.seconds >= self.seconds else ""


def first_job(deal: Deal, target: Target, limits: Limits, memory: Memory) -> Job:
    """That of a stage's first thread."""
    shared, own, _ = memory.shares(*SHARES)
    return Job(deal, target, own, Shared(shared), limits.seed * SEEDS_PER_MACHINE)


class Stage:
    """`on_found` gets each line, one at a time, and returns whether to go on.

    Each lent thread brings as much memory again as the solve began with, and searches in it. But that of the
    first `lent` of them goes to the table of the complete search, which has outgrown its own.
    """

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
        lent: int = 0,
    ) -> None:
        self.proved = False
        self.limit_hit = ""
        """In words for the user. Empty if a proof or `on_found` ended the stage."""
        self._budget = budget
        self.outgrown = False
        """Whether it ended so as to start again with a larger table."""
        self._search, self._on_found, self._lent = search, on_found, lent
        self._limits, self._memory, self._watch = limits, memory, watch
        self._job = first_job(deal, target, limits, memory)
        self._shared = self._job.shared
        if lent:
            with suppress(MemoryError):
                self._shared.memory = self._lent_memory(lent)
        self._helpers: list[threading.Thread] = []
        self._failure: Exception | None = None
        self._lock = threading.RLock()
        self._over = False
        self._began = self._refreshed = perf_counter() - watch.seconds
        self._shallowest = 0

    def run(self, head_start: HeadStart | None = None) -> "Stage":
        self._shared.head_start, usual = head_start, loader.set(self._wait_for_kernel)
        try:
            self._work(self._job)
            ended_early = not self._over
        finally:
            self._over = True
            loader.reset(usual)
            for helper in self._helpers:
                helper.join()
        if self._failure:
            raise self._failure
        if ended_early and not self.proved:
            # With time and nodes left, a search gives up only when its tables or its stack are full.
            self.limit_hit = self._budget.spent(self._watch) or "the memory ran out"
            self.outgrown = self._can_grow() and not self._budget.spent(self._watch)
        return self

    def _work(self, job: Job) -> None:
        with suppress(Stopped):
            for event in self._search(job):
                with self._lock:
                    if isinstance(event, Step):
                        self._count(event, main_thread=not job.thread)
                    elif isinstance(event, Found):
                        self._over |= not self._on_found(event)
                    else:
                        self._over = self.proved = True
                if self._over or self._budget.spent(self._watch) or self._can_grow():
                    return

    def _wait_for_kernel(self, load: Load) -> Any:
        """The clock stops, and so do the other threads, at the end of their slices."""
        with self._lock:
            began = perf_counter()
            try:
                return wait_for(self._watch, load)
            finally:
                self._began += perf_counter() - began

    def _can_grow(self) -> bool:
        return self._shared.out_of_room and self._watch.extra_threads > self._lent

    def _lent_memory(self, threads: int) -> Memory:
        return Memory(np.empty(threads * (self._limits.memory or default_memory()), np.uint8), [])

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
        sharing = self._limits.threads - 1 + self._lent
        wanted = self._limits.threads - 1 + self._watch.extra_threads
        while (started := len(self._helpers)) < wanted and not self._over:
            try:
                memory = (
                    self._shares_for_helpers(sharing)[started] if started < sharing else self._lent_memory(1)
                )
                job = replace(self._job, memory=memory, seed=self._job.seed + started + 1, thread=started + 1)
                helper = threading.Thread(target=copy_context().run, args=(self._help, job), daemon=True)
                self._shared.helpers = started + 1
                helper.start()
            except (MemoryError, RuntimeError):  # The system has no room for another, so fewer do the work.
                self._shared.helpers = started
                return
            self._helpers.append(helper)

    def _shares_for_helpers(self, count: int) -> list[Memory]:
        return self._memory.shares(*SHARES)[-1].shares(*[1] * count)

    def _help(self, job: Job) -> None:
        try:
            self._work(job)
        except Exception as error:
            self._failure, self._over = error, True


class Stages:
    """Runs the stages of one solve, each with the search of its game's plan that suits the target."""

    def __init__(
        self, limits: Limits, watch: Watch, memory: Memory, head_start: HeadStart | None = None
    ) -> None:
        self._limits, self._watch, self._memory, self._head_start = limits, watch, memory, head_start
        self._lent = 0
        """How many lent threads have given their memory to the complete search."""

    def run(self, deal: Deal, target: Target, budget: Budget, on_found: Callable[[Found], bool]) -> Stage:
        search = plan_for(deal.variant.game).search_for(self._limits.strategy, target)
        while True:
            head_start, self._head_start = self._head_start, None
            stage = Stage(
                deal,
                target,
                search,
                on_found,
                limits=self._limits,
                budget=budget,
                memory=self._memory,
                watch=self._watch,
                lent=self._lent,
            ).run(head_start)
            if not stage.outgrown:
                return stage
            self._lent = self._watch.extra_threads
