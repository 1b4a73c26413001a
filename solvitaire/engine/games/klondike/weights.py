"""What the estimate charges for each feature of a board.

To fit a draw's table again: `python -m tools.fit_weights "klondike 3" --for moves`. These numbers came from
an earlier fit, to the lines that narrow beams find, so that tool will not give the same ones.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from solvitaire.engine.runtime.jit import record


class Weights(NamedTuple):
    """A run's highest card is a *head* if it covers hidden cards. A card *fits* if a
    column would take it, and is *ready* if a column or the foundation would. An *orphan* has no parent face
    up or in the talon."""

    move: int
    card_left: int
    """Each card not yet home."""
    unsafe_home: int
    """Each card at home that another may still need as a parent."""
    hidden: int
    """Each hidden card,"""
    hidden_on_own_suit: int
    """whether it lies over a lower card of its suit,"""
    hidden_on_parent: int
    """or over a parent,"""
    hidden_fit: int
    """and whether it fits, so that its parent waits for it."""
    run_on_own_suit: int
    head_on_parent: int
    orphan_head: int
    stock: int
    """Each card there."""
    waste: int
    deep_waste: int
    """A sixteenth of the square of its size."""
    waste_on_own_suit: int
    high_in_talon: int
    fit_in_talon: int

    # Rebates.
    ready_head: int
    king_on_floor: int
    ready_for_home: int
    """Each column whose last card can go home."""
    ready_this_pass: int
    """Each ready card that drawing reaches without a recycle. The one on the waste counts twice."""


WEIGHTS = record(**dict.fromkeys(Weights._fields, np.int64))

_FITTED = {
    1: Weights(
        move=16,
        card_left=32,
        unsafe_home=3,
        hidden=19,
        hidden_on_own_suit=25,
        hidden_on_parent=12,
        hidden_fit=1,
        run_on_own_suit=20,
        head_on_parent=14,
        orphan_head=7,
        stock=25,
        waste=14,
        deep_waste=8,
        waste_on_own_suit=11,
        high_in_talon=12,
        fit_in_talon=7,
        ready_head=15,
        king_on_floor=11,
        ready_for_home=5,
        ready_this_pass=6,
    ),
    3: Weights(
        move=16,
        card_left=33,
        unsafe_home=5,
        hidden=20,
        hidden_on_own_suit=28,
        hidden_on_parent=14,
        hidden_fit=4,
        run_on_own_suit=25,
        head_on_parent=9,
        orphan_head=10,
        stock=21,
        waste=17,
        deep_waste=5,
        waste_on_own_suit=0,
        high_in_talon=20,
        fit_in_talon=1,
        ready_head=14,
        king_on_floor=12,
        ready_for_home=4,
        ready_this_pass=12,
    ),
}
"""By draw. Those of draw 3 serve every draw above 1."""


@cache
def weights_for(draw: int, trust: float) -> Weights:
    """With full trust, the fitted weights. With none, they count only the moves that are certain to come."""
    fitted = _FITTED[1 if draw == 1 else 3]._asdict()
    move: int = fitted["move"]
    certain = dict.fromkeys(("move", "card_left", "hidden_on_own_suit", "run_on_own_suit"), move)
    certain |= {"stock": move // draw, "waste_on_own_suit": move * (draw == 1)}
    return Weights(*(round(trust * fitted[name] + (1 - trust) * certain.get(name, 0)) for name in fitted))
