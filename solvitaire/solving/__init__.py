"""Deal and limits in, checked result out: the only package that calls the engine.

The engine takes a second to import, so that waits until a search starts.
"""

from collections.abc import Callable

from solvitaire.rules.deal import Deal
from solvitaire.rules.limits import Limits, Strategy
from solvitaire.rules.results import Result
from solvitaire.rules.variants import Variant
from solvitaire.solving.batches import check_claims, solve_batch
from solvitaire.solving.memory import default_memory
from solvitaire.solving.watch import Watch

__all__ = ["Limits", "Strategy", "Watch", "check_claims", "default_memory", "solve", "solve_batch", "warm_up"]

_DEFAULTS = Limits()


def solve(deal: Deal, limits: Limits = _DEFAULTS, watch: Watch | None = None) -> Result:
    """Searches for a line that reaches the deal's goal. Any thread may call it.

    The rules have replayed the moves of the result. `unsolvable` and `optimal` are proved.
    """
    from solvitaire.solving import solver

    warm_up(deal.variant, limits)
    return solver.solve(deal, limits, watch or Watch())


def warm_up(
    variant: Variant, limits: Limits = _DEFAULTS, on_compile: Callable[[], None] | None = None
) -> None:
    """Loads a game's kernels. If they are not in the cache yet, it calls `on_compile` and compiles them."""
    from solvitaire.engine import warmup

    # Credit search shares nearly all its kernels with the default strategy, so a game has one notice.
    warmup.warm_up(variant, "auto", on_compile)
    warmup.warm_up(variant, limits.strategy, None)
