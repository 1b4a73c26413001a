"""What the estimate charges for each feature of a board.

To fit QUICK again: `python -m tools.fit_weights freecell`. For SHORT, add `--for moves`. These numbers came
from an earlier fit, on deals above 100,000, so that tool will not give the same ones.
"""

from typing import NamedTuple

import numpy as np

from solvitaire.engine.runtime.jit import record


class Weights(NamedTuple):
    """A run's *head* is its highest card. A column's *foot* is the head of its deepest run."""

    detour: int
    """Each move so far that took no card home."""
    card_left: int
    """Each card not yet home."""
    unsafe_home: int
    """Each card at home that another may still need as a parent."""
    on_next_home: int
    """Each card on top of one that the foundation takes next."""
    column: int
    """Each column in use."""
    low_foot: int
    """Each rank by which its foot is lower than a king,"""
    king_foot: int
    """and a rebate where it is one."""
    run: int
    """Each run that lies on another."""
    high_head: int
    """Each rank of its head,"""
    on_own_suit: int
    """whether a card of it lies over a lower one of the same suit,"""
    on_parent: int
    """whether its head lies over a parent,"""
    low_buried: int
    """each rank by which the lowest card under it is lower than a king,"""
    ready_run: int
    """and a rebate where it ends its column and a parent of its head ends another."""
    cell: int
    """Each cell in use."""
    crowding: int
    """The square of their number."""
    high_in_cell: int
    """Each rank of the cards in them."""
    revisit: int
    """Each board with the same cards buried and at home that has been searched already."""


WEIGHTS = record(**dict.fromkeys(Weights._fields, np.int64))

QUICK = Weights(
    detour=137,
    card_left=71,
    unsafe_home=42,
    on_next_home=48,
    column=203,
    low_foot=5,
    king_foot=10,
    run=196,
    high_head=6,
    on_own_suit=0,
    on_parent=0,
    low_buried=1,
    ready_run=63,
    cell=190,
    crowding=9,
    high_in_cell=7,
    revisit=40,
)
"""For the fewest nodes in a best-first search."""
SHORT = Weights(
    detour=253,
    card_left=128,
    unsafe_home=-43,
    on_next_home=55,
    column=109,
    low_foot=14,
    king_foot=46,
    run=95,
    high_head=9,
    on_own_suit=83,
    on_parent=88,
    low_buried=2,
    ready_run=84,
    cell=155,
    crowding=6,
    high_in_cell=8,
    revisit=0,
)
"""For the fewest moves in a beam."""
