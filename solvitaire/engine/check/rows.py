"""What Pyramid and TriPeaks share: rows of cards, each covered by two of the next row."""

import numpy as np

from solvitaire.engine.deal_array import MAX_COLUMNS
from solvitaire.engine.runtime.jit import Array, Record, inlined
from solvitaire.rules.move_codes import REMOVED_CODE
from solvitaire.rules.spec import Layout

NOWHERE = -1


def left_covers(layout: Layout) -> Array:
    """The layout's `left_cover`, with its rows padded to one length."""
    return np.array([row + (0,) * (MAX_COLUMNS - len(row)) for row in layout.left_cover], np.int8)


@inlined
def find_uncovered(position: Record, left_cover: Array, card: int) -> tuple[int, int]:
    """The row and the place where this card lies with nothing on it, or NOWHERE twice."""
    last_row = len(left_cover)
    for row in range(last_row, -1, -1):
        for place in range(position.sizes[row]):
            if position.piles[row, place] != card:
                continue
            if row == last_row:
                return row, place
            left = left_cover[row, place]
            if position.piles[row + 1, left] == position.piles[row + 1, left + 1] == REMOVED_CODE:
                return row, place
    return NOWHERE, NOWHERE


@inlined
def cards_in_row(position: Record, row: int) -> int:
    count = 0
    for place in range(position.sizes[row]):
        count += position.piles[row, place] != REMOVED_CODE
    return count


@inlined
def top_row_is_gone(position: Record) -> bool:
    """It goes last, so then all the rows are gone."""
    return cards_in_row(position, 0) == 0
