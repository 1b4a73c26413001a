"""Pyramid."""

from solvitaire.engine.check.position import draw, is_known, parts, pop, rank, recycle, top
from solvitaire.engine.check.rows import NOWHERE, cards_in_row, find_uncovered, left_covers, top_row_is_gone
from solvitaire.engine.deal_array import STOCK, WASTE
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import KING
from solvitaire.rules.games.pyramid import REMOVAL_POINTS, ROW_POINTS, SPEC
from solvitaire.rules.move_codes import DRAW_CODE, RECYCLE_CODE, REMOVE, REMOVED_CODE, UNKNOWN_CODE

LEFT_COVER = left_covers(SPEC.layout)

won = top_row_is_gone


@inlined
def shows_unknown(position: Record) -> bool:
    return _is_in_view(position, UNKNOWN_CODE)


@inlined
def play(position: Record, move: int) -> bool:
    if move == DRAW_CODE:
        return draw(position, 1)
    if move == RECYCLE_CODE:
        return recycle(position)
    verb, second, card = parts(move)
    if verb != REMOVE or rank(card) + rank(second) != KING:
        return False
    cards = (card, second)
    count = 2 if second else 1
    for i in range(count):
        if not is_known(cards[i]) or not _is_in_view(position, cards[i]):
            return False
    for i in range(count):
        _remove(position, cards[i])
    position.options.score += REMOVAL_POINTS
    return True


@inlined
def _is_in_view(position: Record, card: int) -> bool:
    if top(position, STOCK) == card or top(position, WASTE) == card:
        return True
    return find_uncovered(position, LEFT_COVER, card)[0] != NOWHERE


@inlined
def _remove(position: Record, card: int) -> None:
    position.cleared[card] += 1
    row, place = find_uncovered(position, LEFT_COVER, card)
    if row == NOWHERE:
        pop(position, STOCK if top(position, STOCK) == card else WASTE)
        return
    position.piles[row, place] = REMOVED_CODE
    if not cards_in_row(position, row):
        position.options.score += ROW_POINTS[row]
