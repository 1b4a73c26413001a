"""Pyramid's moves, and what they do to a board."""

from solvitaire.engine.games import rows
from solvitaire.engine.games.pyramid.state import APEX, ENDLESS, PruningRule, score
from solvitaire.engine.games.rows import PILES, PLACES, ROWS, first_of, last_of, move_fields, new_move
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import limited, meets


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    if not board.left & ROWS:
        return 0
    free = rows.uncovered(game, board.left)
    stock_top, waste_top = first_of(board.stock), _waste_top(board)
    if uses(game, PruningRule.KINGS_AT_ONCE):
        kings = game.kings & ~APEX & (free if limited(game.target) else free | stock_top | waste_top)
        if kings:
            out[0] = new_move(first_of(kings), 0)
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
        if drawn & game.kings and uses(game, PruningRule.NEVER_DRAW_A_KING):
            return count
        if drawn:
            stock ^= drawn
        elif after_recycle:
            stock, after_recycle = after_recycle, 0
        else:
            return count
        turns += 1
        if not uses(game, PruningRule.DRAW_ON_DEMAND) or (
            game.target.reveal and first_of(stock) & game.unknown
        ):
            out[count] = new_move(0, turns)
            return count + 1
        if stock:
            count = _add_removals(game, first_of(stock), free | drawn, turns, out, count)


@inlined
def _add_removals(game: Record, card: int, others: int, turns: int, out: Array, count: int) -> int:
    if card & game.kings:
        out[count] = new_move(card, turns)
        return count + 1
    partners = others & game.partners[lowest_bit(card)]
    while partners:
        out[count] = new_move(card | first_of(partners), turns)
        count += 1
        partners &= partners - 1
    return count


@inlined
def _waste_top(board: Record) -> int:
    return last_of(board.left & PILES & ~board.stock)


@inlined
def play(game: Record, board: Record, move: int) -> None:
    cards, turns = move_fields(move)
    stock = board.stock
    if cards and turns:  # The turns bring the later of the cards to the top of the stock.
        board.redeals -= turns > count_bits(stock) and board.redeals != ENDLESS
        stock = board.left & -last_of(cards)
    else:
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
def won(game: Record, board: Record) -> bool:
    if game.target.reveal:
        in_view = rows.uncovered(game, board.left) | first_of(board.stock) | _waste_top(board)
        return in_view & game.unknown != 0
    count = rows.cleared_count(game, board.left)
    return meets(game.target, not board.left & ROWS, count, score(game, board.removed, board.left))


@inlined
def _ranks_by_stock(game: Record) -> bool:
    return uses(game, PruningRule.MORE_STOCK) != 0 and uses(game, PruningRule.DRAW_ON_DEMAND) != 0


@inlined
def _stock_to_come(board: Record) -> int:
    """In 12 bits."""
    return board.redeals << 5 | count_bits(board.stock)


@inlined
def key(game: Record, board: Record) -> int:
    """Exact. The score follows from the cards that are left."""
    return board.left if _ranks_by_stock(game) else board.left | _stock_to_come(board) << PLACES


@inlined
def dominance(game: Record, board: Record) -> int:
    if _ranks_by_stock(game):
        return 0 if board.redeals == ENDLESS else _stock_to_come(board)
    return -board.length if limited(game.target) else 0
