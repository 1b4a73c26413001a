"""What is certain about a board of the plain encoding."""

from solvitaire.engine.games.card_sets import HIGHER_IN_SUIT, nearest_wanted
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.state import COLUMNS, TO_COLUMN, TO_HOME, TURNED, count_hidden
from solvitaire.engine.runtime.intrinsics import count_bits
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.target import limited, scored
from solvitaire.rules.games.klondike import VEGAS_CARD_POINTS


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    target = game.target
    if target.reveal:
        return False
    if (target.clear and game.unknown) or target.count > count_bits(game.wanted):
        return True
    if scored(target) and _score_ceiling(game, board) < target.score:
        return True
    return limited(target) and board.length + _moves_needed(game, board) > target.max_moves


@inlined
def _score_ceiling(game: Record, board: Record) -> int:
    if game.vegas:
        cards = min(52 - count_bits(board.home), game.target.max_moves - board.length)
        return board.score + VEGAS_CARD_POINTS * cards
    # A card that comes back from the foundation loses points, unless the score is already near 0.
    once_only = TURNED * count_hidden(board) + TO_COLUMN * board.talon.size
    return once_only + max(board.score - TO_HOME * count_bits(board.home), 0) + TO_HOME * 52


@inlined
def _moves_needed(game: Record, board: Record) -> int:
    if game.target.clear:
        return _moves_to_clear(game, board)
    if game.any_cards:
        return max(game.target.count - count_bits(board.home & game.wanted), 0)
    return count_bits(nearest_wanted(game.wanted, game.target.count, board.home))


@inlined
def _moves_to_clear(game: Record, board: Record) -> int:
    """Each card goes home, the stock is drawn, and what buries a lower card of its suit must step aside."""
    talon = board.talon
    needed = 52 - count_bits(board.home) + talons.draws_for(talon.size - talon.waste, game.draw)
    for column in range(COLUMNS):
        hidden = game.hidden[column, board.down[column]]
        needed += hidden.buriers + (board.runs[column] & hidden.burying != 0)
    return needed + (waste_buriers(board) if game.draw == 1 else 0)


@inlined
def waste_buriers(board: Record) -> int:
    """The cards over a lower one of their suit. In draw 1 each goes to a column or is drawn again."""
    burying = buriers = 0
    for place in range(board.talon.waste):
        card = board.talon.cards[place]
        buriers += burying >> card & 1
        burying |= HIGHER_IN_SUIT[card]
    return buriers
