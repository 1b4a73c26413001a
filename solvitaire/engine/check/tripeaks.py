"""TriPeaks."""

from solvitaire.engine.check.position import draw, is_known, parts, push, rank, top
from solvitaire.engine.check.rows import NOWHERE, cards_in_row, find_uncovered, left_covers, top_row_is_gone
from solvitaire.engine.deal_array import WASTE
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import KING
from solvitaire.rules.games.tripeaks import FIRST_TAKE_POINTS, PEAK_POINTS, SPEC, STREAK_POINTS
from solvitaire.rules.move_codes import DRAW_CODE, REMOVED_CODE, TAKE, UNKNOWN_CODE

LEFT_COVER = left_covers(SPEC.layout)
PEAKS = len(PEAK_POINTS)

won = top_row_is_gone


@inlined
def shows_unknown(position: Record) -> bool:
    row, _ = find_uncovered(position, LEFT_COVER, UNKNOWN_CODE)
    return row != NOWHERE or top(position, WASTE) == UNKNOWN_CODE


@inlined
def play(position: Record, move: int) -> bool:
    options = position.options
    if move == DRAW_CODE and draw(position, 1):
        options.streak = 0
        return True
    verb, detail, card = parts(move)
    if verb != TAKE or detail or not is_known(card):
        return False
    row, place = find_uncovered(position, LEFT_COVER, card)
    under = top(position, WASTE)
    gap = abs(rank(card) - rank(under))
    if row == NOWHERE or not is_known(under) or (gap != 1 and gap != KING - 1):
        return False

    options.score += FIRST_TAKE_POINTS + STREAK_POINTS * options.streak
    if row == 0:
        options.score += PEAK_POINTS[PEAKS - cards_in_row(position, 0)]
    options.streak += 1
    position.piles[row, place] = REMOVED_CODE
    position.cleared[card] += 1
    push(position, WASTE, card)
    return True
