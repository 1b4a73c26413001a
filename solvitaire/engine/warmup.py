"""Loads or compiles all of a game's kernels, for a process that should not stop for them later."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from solvitaire.engine.check.lines import check_lines
from solvitaire.engine.deal_array import deal_array
from solvitaire.engine.deal_loop import DealLoop, first_search
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import loader
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job, Shared
from solvitaire.engine.search.portfolio import Search
from solvitaire.engine.search.slices import LaidOut
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.limits import Strategy
from solvitaire.rules.variants import Variant

_ready: set[tuple[Variant, Strategy]] = set()


def warm_up(variant: Variant, strategy: Strategy, on_compile: Callable[[], None] | None) -> None:
    """The most used come first, so they are loaded even if `on_compile` raises an exception to decline."""
    if (variant, strategy) not in _ready:
        announce = cache(on_compile or (lambda: None))
        usual = loader.set(lambda load: load(announce))
        try:
            _run_each_search(variant, strategy)
        finally:
            loader.reset(usual)
        _ready.add((variant, strategy))


def _run_each_search(variant: Variant, strategy: Strategy) -> None:
    plan, deal = plan_for(variant.game), shuffled(variant, 1)
    own, shared = Memory(np.empty(0, np.uint8), []).shares(1, 1)
    target, laid_out = Target.of(deal), list[LaidOut]()
    limited = replace(target, max_moves=NO_LIMIT - 1)

    def job(target: Target, seed: int = 0) -> Job:
        return Job(deal, target, own, Shared(shared, dry_run=laid_out), seed)

    def run(search: Search) -> None:
        next(search), next(search)
        begun = laid_out[-1]
        begun.read_line(begun.trail, 0, np.empty(0, np.int64))
        begun.encoded.decode([])

    for seed in (0, 1):
        if first := first_search(job(target, seed), plan.search_for(strategy, target)):
            DealLoop(variant.game, first, 1, None)
    for search in plan.later_searches(job(target)) if strategy == "auto" else ():
        run(search)
    run(plan.search_for(strategy, limited)(job(limited)))
    check_lines(variant, deal_array([]), [], [0])
