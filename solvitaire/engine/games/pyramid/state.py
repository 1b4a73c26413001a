"""Pyramid as sets of places; see `rows`."""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import MOST_SUBGOALS, PLACES, ROWS
from solvitaire.engine.runtime.intrinsics import highest_bit
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.rules.games.pyramid import REMOVAL_POINTS, ROW_POINTS


class PruningRule(IntEnum):
    DRAW_ON_DEMAND = 1
    """Draws are part of the move that removes a card from stock or waste, and stop as soon as it can go.
    They change nothing else, so any line can put them off until then."""
    MORE_STOCK = 2
    """Of two boards with the same cards, only the one earlier in the stock is searched: it can draw until it
    is the other. It needs DRAW_ON_DEMAND, or a board would dominate its own child. Not under a limit on
    moves, nor when the target is to see a card and drawing may show one."""
    NEVER_DRAW_A_KING = 4
    """Removing it is one move too, scores, and leaves the same piles but for a card that helps no other."""
    KINGS_AT_ONCE = 8
    """A king that can go goes at once, unless it is the apex and would end the game: it helps no other card.
    Under a limit on moves, only a king of the pyramid, and only if the pyramid must be cleared."""
    PARTNERS = 16
    """A board is dropped if the cards that must go cannot each have their own partner; see `bounds`."""


APEX = 1
ENDLESS = 127
"""So many redeals are as good as unlimited: no line needs two between one removal and the next."""
FAMILIES = 7

GAME = record(
    **rows.FIELDS,
    kings=np.int64,
    base_score=np.int64,  # The score at the start, with all the points for rows that are still to come.
    # These three are explained in `bounds`.
    family_bits=(np.int64, (PLACES,)),
    family_partners=(np.int64, (8 * FAMILIES,)),
    removals=(np.int8, (MOST_SUBGOALS, FAMILIES, 256)),
)
BOARD = record(
    left=np.int64,
    stock=np.int64,
    families=np.int64,  # The same cards as `left`, in the order that `bounds` needs.
    length=np.int32,
    removed=np.int16,  # Kings and pairs.
    redeals=np.int16,
)

ROW_SETS = tuple(rows.row_sets("pyramid"))
POINTS_TO_COME = np.array(
    [0, *(sum(ROW_POINTS[: row + 1]) for row, cards in enumerate(ROW_SETS) for _ in range(cards.bit_count()))]
)
"""For the rows that still stand, by 1 + the last place that holds a card. Rows go from the bottom up."""


@inlined
def points_to_come(left: int) -> int:
    return POINTS_TO_COME[1 + highest_bit(left & ROWS)]


@inlined
def score(game: Record, removed: int, left: int) -> int:
    return game.base_score + REMOVAL_POINTS * removed - points_to_come(left)
