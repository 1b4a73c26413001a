"""When a Spider board cannot meet its target."""

from solvitaire.engine.games.spider.state import (
    COLUMNS,
    GAP,
    MOST_SUITS,
    MOVE_POINTS,
    SUIT_POINTS,
    PruningRule,
    score,
    suits_needed,
)
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.target import NO_LIMIT, scored

NEVER = 2 * NO_LIMIT
"""More moves than any limit allows."""


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    target, moves_left = game.target, game.target.max_moves - board.length
    if target.reveal:
        return not game.unseen or _moves_to_deal(game, board, deals_needed(game, board)) > moves_left
    if suits_needed(game) > game.wanted_suits or (target.clear and game.unseen):
        return True
    if not scored(target):
        return _moves_to_finish(game, board, game.suits if target.clear else suits_needed(game)) > moves_left
    for suits in range(game.suits if target.clear else board.lifted, game.suits + 1):
        moves = _moves_to_finish(game, board, suits)
        gain = SUIT_POINTS * (suits - board.lifted) + MOVE_POINTS * moves
        if moves <= moves_left and score(game, board) + gain >= target.score:
            return False
    return True


@inlined
def deals_needed(game: Record, board: Record) -> int:
    """The deals that must still be made, because the target needs cards that they hold."""
    target = game.target
    if target.clear:
        return board.deals
    points = target.score - game.first_score - MOVE_POINTS * board.length
    suits = min(max(suits_needed(game), -(-points // SUIT_POINTS)), MOST_SUITS)
    return max(board.deals - game.spare_deals[suits], 0)


@inlined
def _moves_to_finish(game: Record, board: Record, suits: int) -> int:
    """A lower bound on the moves until so many suits are finished, with those that have lifted off.

    The last suit takes a clear table, unless some cards are out of reach. For that, each run with no king at
    its head must be put on its parent, and a deal never does that.
    """
    if suits < game.suits or game.unseen:
        return _moves_to_deal(game, board, board.deals - game.spare_deals[suits])
    joins = board.kingless_runs
    if board.deals and uses(game, PruningRule.MUST_DEAL):
        joins += max(COLUMNS - board.runs, 0) + game.unjoined_stock[board.deals]
    return joins + _moves_to_deal(game, board, board.deals)


@inlined
def _moves_to_deal(game: Record, board: Record, deals: int) -> int:
    if deals <= 0 or not uses(game, PruningRule.MUST_DEAL):
        return 0
    gaps = 0
    for place in range(COLUMNS):
        gaps += board.columns[place].face == GAP
    return deals + gaps if board.cards >= COLUMNS else NEVER
