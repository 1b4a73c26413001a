"""What is certain about a board."""

from solvitaire.engine.games.card_sets import nearest_wanted
from solvitaire.engine.games.freecell.state import COLUMNS, LAYERS
from solvitaire.engine.runtime.intrinsics import count_bits
from solvitaire.engine.runtime.jit import Record, inlined, outlined
from solvitaire.engine.target import limited
from solvitaire.rules.games.freecell import CELLS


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
    return count_bits(nearest_wanted(game.wanted, game.target.count, board.home))


@inlined
def _moves_to_clear(game: Record, board: Record) -> int:
    """Each card goes home, and each run that buries a lower card of one of its suits must step aside."""
    needed = 52 - count_bits(board.home)
    for column in range(COLUMNS):
        under = game.layers[board.under[column]]
        needed += under.buriers + buries(board.runs[column], under)
    return needed


@inlined
def buries(run: int, under: Record) -> bool:
    return run & under.burying != 0


@inlined
def _moves_to_reveal(game: Record, board: Record) -> int:
    """Each run on top of the `??` takes a move of its own."""
    needed = LAYERS if game.cells == CELLS else 0
    for column in range(COLUMNS):
        layers = game.layers[board.under[column]].to_unknown
        if layers:
            needed = min(needed, layers if board.runs[column] else 0)
    return needed
