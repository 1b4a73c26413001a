"""Gets a game's kernels ready before any clock starts."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

import numpy as np

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import loader
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job, Shared
from solvitaire.engine.search.parent_links import LINK, ROOT, line_to
from solvitaire.engine.search.portfolio import Step
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.variants import Variant

_ready: set[tuple[str, str]] = set()
_one_at_a_time = threading.Lock()


def warm_up(variant: Variant, strategy: str, on_compile: Callable[[], None] | None) -> None:
    """Runs the first slice of each search that the game's plan can need, which loads its kernels."""
    if (variant.game, strategy) in _ready:
        return
    announce = cache(on_compile or (lambda: None))
    with _one_at_a_time, ExitStack() as scope:
        scope.callback(loader.reset, loader.set(lambda load: load(announce)))
        usual = [other for other in Variant if other.game == variant.game]  # All share the game's kernels.
        plan, deal = plan_for(variant.game), shuffled(variant if variant in usual else usual[-1], 1)
        own, shared = Memory(np.empty(0, np.uint8), []).shares(1, 1)
        target = Target.of(deal)
        job = Job(deal, target, own, Shared(shared))
        limited = Job(deal, replace(target, max_moves=NO_LIMIT - 1), own, Shared(shared))
        if strategy == "credit":
            searches = [plan.credit(job), plan.credit(limited)]
        else:
            searches = [plan.decide(job), plan.shorten(limited), *plan.later_searches(job)]
        for search in searches:
            step = next(search)
            if isinstance(step, Step) and step.encoded:
                step.encoded.boards([])
                step.encoded.decode(step.encoded, [])
        line_to(np.zeros(1, LINK), ROOT)
        _ready.add((variant.game, strategy))
