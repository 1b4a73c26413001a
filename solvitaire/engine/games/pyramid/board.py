"""Pyramid as sets of places; see `rows`."""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import MOST_TARGETS, PILES, PLACES, ROWS, decode, encode, first_of, last_of
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined, record
from solvitaire.engine.target import limited, meets
from solvitaire.rules.games.pyramid import REMOVAL_POINTS, ROW_POINTS


class Rule(IntEnum):
    DRAW_ON_DEMAND = 1
    """Draws are part of the move that removes a card from stock or waste, and stop as soon as it can go.
    They change nothing else, so any line can put them off until then."""
    MORE_STOCK = 2
    """Of two boards with the same cards, only the one earlier in the stock is searched: it can draw until it
    is the other. It needs DRAW_ON_DEMAND, or a board would stand in for its own child. Not under a limit on
    moves, nor when the aim is to see a card and drawing may show one."""
    NEVER_DRAW_A_KING = 4
    """Removing it is one move too, scores, and leaves the same piles but for a card that helps no other."""
    KINGS_AT_ONCE = 8
    """A king that can go goes at once, unless it is the apex and would end the game: it helps no other card.
    Under a limit on moves, only a king of the pyramid, and only if the pyramid must be cleared."""
    PARTNERS = 16
    """A board is dropped if the cards that must go cannot each have their own partner; see `partners`."""


APEX = 1
ENDLESS = 127
"""So many redeals are as good as unlimited: no line needs two between one removal and the next."""
FAMILIES = 7

GAME = record(
    **rows.FIELDS,
    kings=np.int64,
    base_score=np.int64,  # The score at the start, with all the points for rows that are still to come.
    # These three are explained in `partners`.
    family_bits=(np.int64, (PLACES,)),
    family_partners=(np.int64, (8 * FAMILIES,)),
    removals=(np.int8, (MOST_TARGETS, FAMILIES, 256)),
)
BOARD = record(
    left=np.int64,
    stock=np.int64,
    families=np.int64,  # The same cards as `left`, in the order that `partners` needs.
    length=np.int32,
    removed=np.int16,  # Kings and pairs.
    redeals=np.int16,
)

ROW_SETS = rows.row_sets("pyramid")
POINTS_TO_COME = np.array(
    [0, *(sum(ROW_POINTS[: row + 1]) for row, cards in enumerate(ROW_SETS) for _ in range(cards.bit_count()))]
)
"""For the rows that still stand, by 1 + the last place that holds a card. Rows go from the bottom up."""


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    if not board.left & ROWS:
        return 0
    free = rows.uncovered(game, board.left)
    stock_top, waste_top = first_of(board.stock), _waste_top(board)
    if uses(game, Rule.KINGS_AT_ONCE):
        kings = game.kings & ~APEX & (free if limited(game.aim) else free | stock_top | waste_top)
        if kings:
            out[0] = encode(first_of(kings), 0)
            return 1
    count, cards = 0, free | waste_top
    while cards:
        card = first_of(cards)
        cards ^= card
        count = _add_removals(game, card, cards, 0, out, count)
    count = _add_removals(game, stock_top, free | waste_top, 0, out, count) if stock_top else count
    return _add_later_removals(game, board, free, out, count)


@inlined
def _add_later_removals(game: Record, board: Record, free: int, out: Array, count: int) -> int:
    """Goes once round the stock. A card that can go from the waste could have gone from the stock."""
    stock, turns = board.stock, 0
    after_recycle = board.left & PILES & ~stock if board.redeals else 0
    while True:
        drawn = first_of(stock)
        if drawn & game.kings and uses(game, Rule.NEVER_DRAW_A_KING):
            return count
        if drawn:
            stock ^= drawn
        elif after_recycle:
            stock, after_recycle = after_recycle, 0
        else:
            return count
        turns += 1
        if not uses(game, Rule.DRAW_ON_DEMAND) or (game.aim.reveal and first_of(stock) & game.unknown):
            out[count] = encode(0, turns)
            return count + 1
        if stock:
            count = _add_removals(game, first_of(stock), free | drawn, turns, out, count)


@inlined
def _add_removals(game: Record, card: int, others: int, turns: int, out: Array, count: int) -> int:
    if card & game.kings:
        out[count] = encode(card, turns)
        return count + 1
    partners = others & game.partners[lowest_bit(card)]
    while partners:
        out[count] = encode(card | first_of(partners), turns)
        count += 1
        partners &= partners - 1
    return count


@inlined
def _waste_top(board: Record) -> int:
    return last_of(board.left & PILES & ~board.stock)


@inlined
def play(game: Record, board: Record, move: int) -> None:
    cards, turns = decode(move)
    stock = board.stock
    for _ in range(turns):
        if stock:
            stock &= stock - 1
        else:
            stock = board.left & PILES
            board.redeals -= board.redeals != ENDLESS
    board.stock = stock & ~cards
    board.length += turns
    if cards:
        board.left ^= cards
        board.families &= ~(game.family_bits[lowest_bit(cards)] | game.family_bits[highest_bit(cards)])
        board.removed += 1
        board.length += 1


@inlined
def score(game: Record, removed: int, left: int) -> int:
    return game.base_score + REMOVAL_POINTS * removed - POINTS_TO_COME[1 + highest_bit(left & ROWS)]


@inlined
def won(game: Record, board: Record) -> bool:
    if game.aim.reveal:
        in_view = rows.uncovered(game, board.left) | first_of(board.stock) | _waste_top(board)
        return in_view & game.unknown != 0
    count = count_bits(game.wanted & ~board.left)
    return meets(game.aim, not board.left & ROWS, count, score(game, board.removed, board.left))


@inlined
def _ranks_by_stock(game: Record) -> bool:
    return uses(game, Rule.MORE_STOCK) != 0 and uses(game, Rule.DRAW_ON_DEMAND) != 0


@inlined
def _stock_to_come(board: Record) -> int:
    """In 12 bits."""
    return board.redeals << 5 | count_bits(board.stock)


@inlined
def key(game: Record, board: Record) -> int:
    """Exact. The score follows from the cards that are left."""
    return board.left if _ranks_by_stock(game) else board.left | _stock_to_come(board) << PLACES


@inlined
def standing(game: Record, board: Record) -> int:
    if _ranks_by_stock(game):
        return 0 if board.redeals == ENDLESS else _stock_to_come(board)
    return -board.length if limited(game.aim) else 0
