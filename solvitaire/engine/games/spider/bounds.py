"""When a Spider board cannot meet its target."""

from solvitaire.engine.games.spider.state import (
    COLUMNS,
    SUIT_POINTS,
    score,
)
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.target import scored


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    target = game.target
    if target.reveal:
        return not game.unseen
    if target.count > game.wanted_suits:
        return True
    if scored(target) and _score_ceiling(game, board) < target.score:
        return True
    if not target.clear:
        return False
    cannot_deal = board.deals > 0 and board.cards < COLUMNS
    return game.unseen or cannot_deal or board.length + _moves_to_clear(board) > target.max_moves


@inlined
def _moves_to_clear(board: Record) -> int:
    """Each run with no king at its head must be put on its parent, and a deal never does that."""
    return int(board.deals + board.kingless_runs)


@inlined
def _score_ceiling(game: Record, board: Record) -> int:
    """The last suit takes a clear table, unless some cards are out of reach."""
    left = game.suits - board.lifted
    cost = 0 if game.unseen else _moves_to_clear(board)
    return score(game, board) + SUIT_POINTS * left - (cost if game.target.clear else min(cost, SUIT_POINTS))
