"""Getting the engine ready before a deal has to wait for it."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import product
from multiprocessing import get_context
from typing import get_args

from solvitaire.batch.local import all_cores
from solvitaire.rules import Variant
from solvitaire.rules.variants import GAMES, USUAL_VARIANTS
from solvitaire.solving import Limits, Strategy, warm_up

STRATEGIES = get_args(Strategy)


class _NotCompiled(Exception):
    pass


def compile_all(on_compile: Callable[[Variant], None]) -> None:
    """The games side by side, each in a process of its own, since numba compiles on one core."""
    missing = [
        variant for variant in USUAL_VARIANTS if not all(_load(variant, strategy) for strategy in STRATEGIES)
    ]
    games = {variant.game: variant for variant in missing}
    for variant in games.values():
        on_compile(variant)
    with ProcessPoolExecutor(min(all_cores(), len(GAMES)), get_context("spawn")) as pool:
        list(pool.map(_compile, games))


def load_compiled() -> list[Variant]:
    """Loads what needs no compiling, and returns the games that are whole. Slots forked later share it."""
    return [variant for variant in USUAL_VARIANTS if _load(variant, "auto")]


def _compile(game: str) -> None:
    for variant, strategy in product(USUAL_VARIANTS, STRATEGIES):
        if variant.game == game:
            warm_up(variant, Limits(strategy=strategy))


def _load(variant: Variant, strategy: Strategy) -> bool:
    """As far as the first kernel that is not compiled. Returns whether there is none."""

    def decline() -> None:
        raise _NotCompiled

    with suppress(_NotCompiled):
        warm_up(variant, Limits(strategy=strategy), decline)
        return True
    return False
