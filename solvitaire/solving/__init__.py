"""Deal and limits in, checked result out: the only package that calls the engine.

The engine takes a second to import, so that waits until a search starts.
"""

from collections.abc import Callable

from solvitaire.rules.deal import Deal
from solvitaire.rules.limits import Limits, Strategy
from solvitaire.rules.move_codes import unpack_line
from solvitaire.rules.results import Result
from solvitaire.rules.variants import Variant
from solvitaire.solving.batches import Listed, check_claims, solve_batch
from solvitaire.solving.memory import default_memory
from solvitaire.solving.shortening import under_clock
from solvitaire.solving.watch import Watch

__all__ = ["Limits", "Strategy", "Watch", "check_claims", "default_memory", "solve", "solve_batch", "warm_up"]

_DEFAULTS = Limits()


def solve(deal: Deal, limits: Limits = _DEFAULTS, watch: Watch | None = None) -> Result:
    """Searches for a line that reaches the deal's goal. Any thread may call it.

    The moves of the result have been replayed. `unsolvable` and `optimal` are proved. If the deal has a
    clock, and `limits` no `improve`, up to a second goes to shortening the line.
    """
    answer = next(
        solve_batch(deal.variant, Listed([deal]), under_clock(limits, deal.clock), watch or Watch())
    )
    return Result(
        verdict=answer.verdict,
        moves=unpack_line(answer.line),
        optimal=answer.optimal,
        score=answer.score,
        nodes=answer.nodes,
        seconds=answer.seconds,
        moves_saved=answer.moves_saved,
        message=answer.message,
    )


def warm_up(
    variant: Variant, limits: Limits = _DEFAULTS, on_compile: Callable[[], None] | None = None
) -> None:
    """Loads all of a game's kernels now. It calls `on_compile` before it compiles any."""
    from solvitaire.engine import warmup

    # The other strategies share nearly all their kernels with the default, so a game has one notice.
    warmup.warm_up(variant, "auto", on_compile)
    warmup.warm_up(variant, limits.strategy, None)
