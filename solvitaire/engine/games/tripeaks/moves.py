"""TriPeaks' moves, and what they do to a board."""

from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import IN_ROWS, last_of, move_fields, new_move
from solvitaire.engine.games.tripeaks.state import PruningRule, peak_points, streak_lives, streak_points
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined
from solvitaire.engine.target import meets, scored

END_STREAK_MOVE = 0
"""It draws nothing and takes nothing."""


@inlined
def moves(game: Record, board: Record, out: Array) -> int:
    if not board.left:
        return 0
    waiting, stock, top = board.free, board.stock, board.top
    count = draws = 0
    while True:
        fitting = waiting & game.partners[top] if draws or not board.must_draw else 0
        waiting ^= fitting
        while fitting:
            card = last_of(fitting)  # The lowest row first, since it covers the most.
            out[count] = new_move(card, draws)
            count += 1
            fitting ^= card
        if not stock:
            return count
        top, stock, draws = lowest_bit(stock), stock & stock - 1, draws + 1
        if not uses(game, PruningRule.DRAW_ON_DEMAND) or (game.target.reveal and game.unknown >> top & 1):
            out[count] = new_move(0, draws)
            return count + 1
        if not waiting and not game.target.reveal:
            return count
        if count and draws == 1 and uses(game, PruningRule.END_STREAK):
            out[count] = END_STREAK_MOVE
            return count + 1


@inlined
def play(game: Record, board: Record, move: int) -> None:
    card, draws = move_fields(move)
    board.must_draw = move == END_STREAK_MOVE
    for _ in range(draws):
        board.top, board.streak = lowest_bit(board.stock), 0
        board.stock &= board.stock - 1
    board.length += draws
    if card:
        board.score += (
            streak_points(board.streak, 1) + peak_points(board.left) - peak_points(board.left ^ card)
        )
        board.left ^= card
        board.free, board.top = rows.uncovered(game, board.left), lowest_bit(card)
        board.streak += 1
        board.length += 1


@inlined
def won(game: Record, board: Record) -> bool:
    if game.target.reveal:
        return (board.free | 1 << board.top) & game.unknown != 0
    return meets(game.target, not board.left, rows.cleared_count(game, board.left), board.score)


@inlined
def _ranks_by_stock(game: Record) -> bool:
    return uses(game, PruningRule.MORE_STOCK) != 0 and uses(game, PruningRule.DRAW_ON_DEMAND) != 0


@inlined
def key(game: Record, board: Record) -> int:
    """Exact. The top card and the streak count only if something fits. The length follows from the rest."""
    stock = 0 if _ranks_by_stock(game) else count_bits(board.stock)
    streak = board.streak if scored(game.target) else 0
    run = game.ranks[board.top] | streak << 4 if streak_lives(game, board) else 0
    return board.left | stock << IN_ROWS | run << IN_ROWS + 5


@inlined
def dominance(game: Record, board: Record) -> int:
    return board.score if scored(game.target) else count_bits(board.stock)
