"""Gets a game's kernels ready before any clock starts."""

import threading
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.cache import compiling
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Common, Job
from solvitaire.engine.search.parent_links import LINK, ROOT, line_to
from solvitaire.engine.search.portfolio import Step
from solvitaire.engine.target import NO_LIMIT, Aim
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.variants import Variant

_ready: set[tuple[str, str]] = set()
_one_at_a_time = threading.Lock()


def rehearse(variant: Variant, strategy: str, on_compile: Callable[[], None] | None) -> None:
    """Runs the first slice of each search that the game's plan can need."""
    if (variant.game, strategy) in _ready:
        return
    with _one_at_a_time, compiling(f"{variant.game}-{strategy}", on_compile):
        plan, deal = plan_for(variant.game), shuffled(variant, 1)
        own, common = Memory(np.empty(0, np.uint8), []).shares(1, 1)
        job = Job(deal, Aim.of(deal), own, Common(common))
        limited = replace(job, aim=replace(job.aim, max_moves=NO_LIMIT - 1))
        for track in map(plan.credit, (job, limited)) if strategy == "credit" else plan.rehearsal(job):
            step = next(track)
            if isinstance(step, Step) and step.puzzle:
                step.puzzle.boards([])
                step.puzzle.spell(step.puzzle, [])
        line_to(np.zeros(1, LINK), ROOT)
        _ready.add((variant.game, strategy))
