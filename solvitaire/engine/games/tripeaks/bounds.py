"""When a TriPeaks board cannot meet its target."""

from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import PLACES
from solvitaire.engine.games.tripeaks.state import PruningRule, peak_points, streak_lives, streak_points
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.target import scored
from solvitaire.rules.cards import KING

ROUND_AND_A_HALF = 20


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    moves_left = min(game.target.max_moves - board.length, PLACES)
    if rows.cleared_count(game, board.left) + moves_left < game.target.count:
        return True
    if scored(game.target) and _best_score(game, board, moves_left) < game.target.score:
        return True
    for number in range(game.subgoal_count):
        subgoal = game.subgoals[number]
        if rows.suffices(game, subgoal) and _may_take(game, board, subgoal.needed & board.left, moves_left):
            return False
    return True


@inlined
def _best_score(game: Record, board: Record, moves_left: int) -> int:
    """No line scores more than one unbroken streak over all the cards."""
    takes = min(count_bits(board.left), moves_left)
    streak = board.streak if streak_lives(game, board) else 0
    return board.score + streak_points(streak, takes) + peak_points(board.left)


@inlined
def _may_take(game: Record, board: Record, needed: int, moves_left: int) -> bool:
    draws = moves_left - count_bits(needed)
    if draws < 0:
        return False
    if not needed or not uses(game, PruningRule.ENOUGH_NEIGHBOURS):
        return True
    within_reach = board.stock & (1 << min(lowest_bit(board.stock) + draws, PLACES)) - 1
    return _enough_neighbours(
        game, needed, board.left | within_reach | streak_lives(game, board) << board.top
    )


@inlined
def _enough_neighbours(game: Record, needed: int, on_offer: int) -> bool:
    """Goes round the ranks in steps of two, so that each shares its lower neighbours with the one before.

    A rank uses up those first, and then its higher neighbours. The first has no limit, which is safe.
    """
    spare = PLACES
    for step in range(ROUND_AND_A_HALF):
        higher = count_bits(on_offer & game.of_rank[1 + (2 * step + 1) % KING])
        spare = min(spare + higher - count_bits(needed & game.of_rank[1 + 2 * step % KING]), higher)
        if spare < 0:
            return False
    return True
