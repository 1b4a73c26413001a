"""What is certain about a board."""

from solvitaire.engine.games.card_sets import nearest_wanted
from solvitaire.engine.games.freecell.state import COLUMNS, LAYERS, layer_at
from solvitaire.engine.runtime.intrinsics import count_bits
from solvitaire.engine.runtime.jit import Record, inlined, outlined
from solvitaire.engine.target import limited


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    target = game.target
    if (
        not game.unknown
        if target.reveal
        else (target.clear and game.unknown) or target.count > count_bits(game.wanted)
    ):
        return True
    return limited(target) and board.length + moves_needed(game, board) > target.max_moves


@outlined
def moves_needed(game: Record, board: Record) -> int:
    """No line meets the target in fewer."""
    if game.target.reveal:
        return _moves_to_reveal(game, board)
    if game.target.clear:
        return _moves_to_clear(game, board)
    return count_bits(cards_needed(game, board))


@inlined
def cards_needed(game: Record, board: Record) -> int:
    """The fewest cards that must still go home. Where any will do, these are the lowest."""
    if not game.any_card:
        return nearest_wanted(game.wanted, game.target.count, board.home)
    left = spare = game.wanted & ~board.home
    for _ in range(game.target.count - count_bits(game.wanted & board.home)):
        spare &= spare - 1
    return left ^ spare


@inlined
def _moves_to_clear(game: Record, board: Record) -> int:
    """Each card goes home, and each run that buries a lower card of one of its suits must step aside."""
    needed = 52 - count_bits(board.home)
    for column in range(COLUMNS):
        under = layer_at(game, board.under[column])
        needed += under.buriers + buries(board.runs[column], under)
    return needed


@inlined
def buries(run: int, under: Record) -> bool:
    return run & under.burying != 0


@inlined
def _moves_to_reveal(game: Record, board: Record) -> int:
    """Each run on top of the `??` takes a move of its own."""
    needed = 0 if game.unknown_in_cells else LAYERS
    for column in range(COLUMNS):
        layers = layer_at(game, board.under[column]).to_unknown
        if layers:
            needed = min(needed, layers if board.runs[column] else 0)
    return needed
