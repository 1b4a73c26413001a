"""FreeCell's moves, and what they do to a board."""

from solvitaire.engine.games.card_sets import (
    EVERY_CARD,
    both_twins,
    children_of,
    either_twin,
    next_home,
    safe_home,
)
from solvitaire.engine.games.freecell.heuristic import column_cost, note_visit
from solvitaire.engine.games.freecell.state import (
    CELL,
    COLUMNS,
    FLOOR,
    HOME,
    PruningRule,
    free_cells,
    head_of,
    is_gap,
    layer_at,
    move_fields,
    new_move,
)
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit, mix
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import meets
from solvitaire.rules.cards import KING

NO_MOVE = -1
ENTERING, LEAVING = 1, -1
ACES_AND_TWOS = 0xFF


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    """There are fewer than 400: at most 52 cards can go to each of 7 columns."""
    note_visit(game, board)
    gaps = 0
    for column in range(COLUMNS):
        gaps |= is_gap(board, column) << column
    due = (board.tops | board.cells) & next_home(board.home)
    if uses(game, PruningRule.SAFE_HOME) and _first_safe(board, due):
        return _add(board, _first_safe(board, due), HOME, out, 0)
    if game.autoplay and due & automatic_home(board.home):
        return _add(board, due & automatic_home(board.home), HOME, out, 0)
    count = _add(board, due, HOME, out, 0)
    count = _add_builds(board, free_cells(game, board) + 1 << count_bits(gaps), out, count)
    if gaps:
        count = _add_gap_moves(game, board, gaps, out, count)
    if free_cells(game, board):
        for column in range(COLUMNS):
            out[count] = new_move(lowest_bit(board.runs[column]), column, CELL)
            count += board.runs[column] != 0
    return count


@inlined
def automatic_home(home: int) -> int:
    """The cards that autoplay sends home if they are next: those that nothing is left to build on.

    An ace that could be built on a two can go home instead.
    """
    return both_twins(home) << 4 | ACES_AND_TWOS


@inlined
def _first_safe(board: Record, due: int) -> int:
    """Of the cards that can go home now, the one that goes at once, as a set."""
    safe = due & automatic_home(board.home) or due & safe_home(board.home)
    return safe & -safe


@inlined
def _add_builds(board: Record, capacity: int, out: Array, count: int) -> int:
    movable = _movable(board, capacity)
    parents = board.tops & either_twin(movable) << 4
    while parents:
        parent = parents & -parents
        parents ^= parent
        count = _add(board, movable & children_of(parent), _place_of(board, parent), out, count)
    return count


@inlined
def _add_gap_moves(game: Record, board: Record, gaps: int, out: Array, count: int) -> int:
    movable = _movable(board, free_cells(game, board) + 1 << count_bits(gaps) - 1)
    if uses(game, PruningRule.ONE_GAP):
        for column in range(COLUMNS):
            movable &= ~((board.under[column] == FLOOR) * head_of(board.runs[column]))
        gaps &= -gaps
    while gaps:
        count = _add(board, movable, lowest_bit(gaps), out, count)
        gaps &= gaps - 1
    return count


@inlined
def _movable(board: Record, capacity: int) -> int:
    """The cards that can go to a column, each with those that lie on it."""
    movable = board.cells
    for column in range(COLUMNS):
        movable |= _liftable(board.runs[column], capacity)
    return movable


@inlined
def _liftable(run: int, capacity: int) -> int:
    """The last cards of a run, as many as there is room to move. Each rank takes 4 bits."""
    return run & (1 << min(lowest_bit(run) // 4 + capacity, KING) * 4) - 1


@inlined
def _add(board: Record, cards: int, dest: int, out: Array, count: int) -> int:
    """Highest first."""
    while cards:
        card = highest_bit(cards)
        cards ^= 1 << card
        out[count] = new_move(card, _place_of(board, 1 << card), dest)
        count += 1
    return count


@inlined
def _place_of(board: Record, card: int) -> int:
    """Where a card lies that is in a cell or in a column's last run. It is given as a set."""
    places = 1 << CELL
    for column in range(COLUMNS):
        places |= (board.runs[column] & card != 0) << column
    return lowest_bit(places)


@inlined
def play(game: Record, board: Record, move: int) -> None:
    while move != NO_MOVE:
        shift(game, board, move)
        move = follow_up(game, board)


@inlined
def follow_up(game: Record, board: Record) -> int:
    """The safe move that is played as part of the last one. Unless every card must go home, there is none,
    for the target might be met without it."""
    if uses(game, PruningRule.SAFE_HOME) and game.target.clear:
        safe = _first_safe(board, (board.tops | board.cells) & next_home(board.home))
        if safe:
            return new_move(lowest_bit(safe), _place_of(board, safe), HOME)
    return NO_MOVE


@inlined
def shift(game: Record, board: Record, move: int) -> None:
    """Makes one real move."""
    card, source, dest = move_fields(move)
    moved = 1 << card
    if source == CELL:
        board.cells ^= moved
    else:
        tally(game, board, source, LEAVING)
        moved |= board.runs[source] & moved - 1
        board.runs[source] ^= moved
        if not board.runs[source]:
            layer = layer_at(game, board.under[source])
            board.runs[source], board.under[source] = layer.run, layer.below
        tally(game, board, source, ENTERING)
    if dest == HOME:
        board.home |= moved
    elif dest == CELL:
        board.cells |= moved
    else:
        tally(game, board, dest, LEAVING)
        board.runs[dest] |= moved
        tally(game, board, dest, ENTERING)
    board.length += 1


@inlined
def tally(game: Record, board: Record, column: int, sign: int) -> None:
    """Counts a column into the board's sums, or out of them, so that a move need not look at the others."""
    run, under = board.runs[column], layer_at(game, board.under[column])
    board.cost += sign * column_cost(game, run, under)
    board.tops ^= run & -run
    board.heads ^= head_of(run) * (board.under[column] != FLOOR)
    board.buried ^= under.cards


@inlined
def won(game: Record, board: Record) -> bool:
    if game.target.reveal:
        return _shows_unknown(game, board)
    return meets(game.target, board.home == EVERY_CARD, count_bits(board.home & game.wanted), 0)


@inlined
def _shows_unknown(game: Record, board: Record) -> bool:
    shown = game.unknown_in_cells > 0
    for column in range(COLUMNS):
        shown |= not board.runs[column] and board.under[column] != FLOOR
    return shown


@inlined
def key(game: Record, board: Record) -> int:
    """The order of the columns does not count, and the cards that it leaves out are home."""
    key = mix(~board.cells)
    for column in range(COLUMNS):
        key ^= mix(board.runs[column] | board.under[column] << 52)
    return key
