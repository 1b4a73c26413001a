"""TriPeaks as sets of places; see `rows`."""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import PLACES
from solvitaire.engine.runtime.intrinsics import count_bits
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.rules.games.tripeaks import FIRST_TAKE_POINTS, PEAK_POINTS, STREAK_POINTS


class PruningRule(IntEnum):
    DRAW_ON_DEMAND = 1
    """Draws are part of the move that takes a card, and stop at the first card that it fits. Taking it later
    leaves the same rows and the same top, with less stock, more moves made and no longer a streak."""
    MORE_STOCK = 2
    """Of two boards alike but for the stock, only the one with more is searched: it can follow the other's
    line, and catch up at the first draw, in the same total of moves. It needs DRAW_ON_DEMAND, or a board
    would dominate its own child. Not under a score, which `dominance` must then measure, nor when the target
    is to see a card and the stock hides one."""
    ENOUGH_NEIGHBOURS = 4
    """A card is taken onto one of the next rank up or down, and each card serves so only once. A board is
    dropped if the cards that must go cannot each have their own, from the rows or the stock within reach."""
    END_STREAK = 8
    """Before it draws past a card that fits, a line ends its streak, in a move that is no real one. Boards
    that differ only in their streaks then become one, and its draws are tried once. No real move is lost."""


PEAKS = rows.row_sets("tripeaks")[0]
PEAKS_WORTH = np.cumsum([0, *PEAK_POINTS])

GAME = record(**rows.FIELDS, ranks=(np.int8, (PLACES,)))
BOARD = record(
    stock=np.int64,
    left=np.int32,  # The cards of the rows,
    free=np.int32,  # and those of them that are uncovered.
    length=np.int32,
    score=np.int32,
    top=np.int16,  # The place of the waste's top card.
    must_draw=np.int16,  # Set by END_STREAK.
    streak=np.int32,
)


@inlined
def streak_points(streak: int, takes: int) -> int:
    return takes * FIRST_TAKE_POINTS + STREAK_POINTS * (takes * streak + takes * (takes - 1) // 2)


@inlined
def peak_points(left: int) -> int:
    """For the peaks that still stand."""
    return PEAKS_WORTH[-1] - PEAKS_WORTH[count_bits(PEAKS & ~left)]


@inlined
def streak_lives(game: Record, board: Record) -> bool:
    return not board.must_draw and board.free & game.partners[board.top] != 0
