"""Takes a batch through the compiled loop, and hands each deal that it cannot settle to `solver`."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from contextvars import copy_context
from functools import partial
from itertools import pairwise

import numpy as np

from solvitaire.engine.deal_array import MAX_CARDS, Deals
from solvitaire.engine.deal_loop import DealLoop, Settled, first_search
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import loader
from solvitaire.engine.runtime.memory import Memory, borrowed
from solvitaire.engine.search.slices import HeadStart
from solvitaire.engine.target import Target, Unsupported
from solvitaire.rules import IllegalMove, Variant
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import UNKNOWN_CODE
from solvitaire.rules.results import Verdict
from solvitaire.solving.answer import Answer
from solvitaire.solving.batches import DealBatch
from solvitaire.solving.kernel_loading import wait_for
from solvitaire.solving.memory import default_memory
from solvitaire.solving.series.solver import SeriesSolver
from solvitaire.solving.solver import Solver
from solvitaire.solving.stage import first_job
from solvitaire.solving.watch import Watch

BRIEF_SECONDS = 0.01
"""The loop reads no clock while it searches a deal, so it serves no time limit shorter than this."""


class BatchSolver:
    def __init__(self, variant: Variant, deals: DealBatch, limits: Limits, watch: Watch) -> None:
        self._variant, self._deals, self._limits, self._watch = variant, deals, limits, watch
        self._size = limits.memory or default_memory()
        self._context = copy_context()
        """The searches run in it, since a generator that set `loader` would set it for its caller too."""
        self._context.run(loader.set, partial(wait_for, watch))

    def answers(self) -> Iterator[Answer]:
        records = np.ascontiguousarray(self._deals.records())
        with ExitStack() as scope:
            try:
                memory = scope.enter_context(borrowed(self._size))
            except MemoryError as error:
                yield from [self._failure(error)] * len(records)
                return
            for first, end, all_known in _runs_of_like_deals(records):
                loop = self._context.run(self._loop_for, first, memory) if all_known else None
                yield from self._through(loop, records[:end], first, memory)

    def _loop_for(self, number: int, memory: Memory) -> DealLoop | None:
        """None for deals whose solve is more than one plain search for the goal."""
        limits = self._limits
        with suppress(Exception):  # Each deal then meets it again in the solver, which reports it.
            deal, plan = self._deals.deal(number), plan_for(self._variant.game)
            if (
                deal.is_series
                or deal.goal.open_ended
                or deal.max_moves is not None
                or limits.improve
                or limits.time_limit < BRIEF_SECONDS
            ):
                return None
            job = first_job(deal, Target.of(deal), limits, memory)
            if search := first_search(job, plan.search_for(limits.strategy, job.target)):
                slices = plan.brief_slices if limits.strategy == "auto" and not limits.seed else 1
                return DealLoop(self._variant.game, search, slices, limits.nodes)
        return None

    def _through(
        self, loop: DealLoop | None, records: Deals, number: int, memory: Memory
    ) -> Iterator[Answer]:
        watch = self._watch
        one_by_one = False
        while number < len(records):
            settled: list[Settled] = []
            head_start = None
            if loop and not watch.stopped:
                try:
                    settled, head_start = loop.run(records[number : number + 1 if one_by_one else None])
                except Exception:
                    if not one_by_one:  # To find whose it is. That deal then meets it again in the solver.
                        one_by_one = True
                        continue
            for line, score, nodes, seconds in settled:
                watch.nodes, watch.seconds, watch.best_length = (
                    nodes,
                    seconds,
                    None if line is None else len(line) // 2,
                )
                verdict = Verdict.UNSOLVABLE if line is None else Verdict.SOLVED
                yield Answer(verdict, line or b"", line == b"", score, 0, nodes, seconds)
            number += len(settled)
            if head_start or not settled:
                yield self._context.run(self._by_the_solver, number, memory, head_start)
                number += 1

    def _by_the_solver(self, number: int, memory: Memory, head_start: HeadStart | None) -> Answer:
        watch = self._watch
        watch.nodes, watch.seconds, watch.best_length = 0, head_start.seconds if head_start else 0.0, None
        try:
            if (deal := self._deals.deal(number)).is_series:
                answer = SeriesSolver(deal, self._limits, watch, memory).solve()
            else:
                answer = Solver(deal, self._limits, watch, memory, head_start).solve()
        except Exception as error:  # One deal's failure must not stop the others.
            answer = self._failure(error)
        memory.reset_usage()
        return answer._replace(nodes=watch.nodes, seconds=watch.seconds)

    def _failure(self, error: Exception) -> Answer:
        match error:
            case Unsupported():
                message = str(error)
            case IllegalMove():
                message = f"a fault in the solver, please report it: {error}"
            case MemoryError():
                size = f"{self._size / 2**20:,.0f} MiB"
                message = f"the system refused this search its {size}; ask for less with --memory"
            case _:
                message = f"the search failed: {error!r}"
        return Answer(Verdict.ERROR, message=message)


def _runs_of_like_deals(records: Deals) -> Iterator[tuple[int, int, bool]]:
    """Where each begins and ends, and whether its deals are free of `??`. They have the same options."""
    in_use = np.arange(MAX_CARDS) < records["starts"][:, -1:]
    known = ~((records["cards"] == UNKNOWN_CODE) & in_use).any(axis=1)
    options = np.ascontiguousarray(records["options"]).view(f"V{records.dtype['options'].itemsize}")
    changes = np.flatnonzero((options[1:] != options[:-1]) | (known[1:] != known[:-1])) + 1
    for first, end in pairwise([0, *changes.tolist(), len(records)] if len(records) else []):
        yield first, end, bool(known[first])
