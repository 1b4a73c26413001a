"""The moves of the plain encoding, and what they do to a board."""

from solvitaire.engine.games.card_sets import (
    EVERY_CARD,
    KINGS,
    NO_CARD,
    children_of,
    next_home,
    only,
    safe_home,
    tops_of,
)
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.state import (
    COLUMNS,
    FROM_HOME,
    HOME,
    STOCK,
    TO_COLUMN,
    TO_HOME,
    TURNED,
    WASTE,
    PruningRule,
    move_fields,
    new_move,
    standard_score,
)
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit, mix
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import limited, meets
from solvitaire.rules.games.klondike import VEGAS_CARD_POINTS


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    tops = gaps = 0
    for column in range(COLUMNS):
        tops |= board.runs[column] & -board.runs[column]
        gaps |= (not board.runs[column] and not board.down[column]) << column
    due = next_home(board.home)
    safe = safe_home(board.home) if uses(game, PruningRule.SAFE_HOME) else 0
    if tops & due & safe:
        card = lowest_bit(tops & due & safe)
        out[0] = new_move(card, _column_ending_in(board, card), HOME, 0)
        return 1
    talon = board.talon
    safe_in_talon = (
        talon.set & due & safe_home(board.home) if uses(game, PruningRule.NEVER_PASS_A_SAFE_CARD) else 0
    )
    if talon.waste and only(talon.cards[talon.waste - 1]) & safe_in_talon:
        out[0] = new_move(talon.cards[talon.waste - 1], WASTE, HOME, talon.waste)
        return 1
    if board.home == EVERY_CARD:
        return 0
    fitting = children_of(tops) | (KINGS if gaps else 0)
    if uses(game, PruningRule.ONE_GAP):
        gaps &= -gaps
    count = _column_moves(game, board, tops, fitting, gaps, out)
    count = _talon_moves(game, board, safe_in_talon, fitting & ~safe_in_talon, gaps, out, count)
    returning = tops_of(board.home) & game.may_return & fitting & ~safe
    while returning:
        count = _add_builds(board, lowest_bit(returning), HOME, 0, gaps, out, count)
        returning &= returning - 1
    return count


@inlined
def _column_moves(game: Record, board: Record, tops: int, fitting: int, gaps: int, out: Array) -> int:
    count, due = 0, next_home(board.home)
    for column in range(COLUMNS):
        run = board.runs[column]
        if not run:
            continue
        if run & due & tops:
            out[count] = new_move(lowest_bit(run), column, HOME, 0)
            count += 1
        movable = run & fitting
        if uses(game, PruningRule.ONE_GAP) and not board.down[column]:
            movable &= ~KINGS
        if uses(game, PruningRule.SPLIT_TO_GO_HOME):
            movable &= only(highest_bit(run))
            covered = run & due & ~tops
            while covered:
                card = lowest_bit(covered)
                covered &= covered - 1
                if tops & only(card ^ 1):
                    out[count] = new_move(card, column, HOME, 1 + _column_ending_in(board, card ^ 1))
                    count += 1
        while movable:
            count = _add_builds(board, lowest_bit(movable), column, 0, gaps, out, count)
            movable &= movable - 1
    return count


@inlined
def _talon_moves(
    game: Record, board: Record, safe: int, fitting: int, gaps: int, out: Array, count: int
) -> int:
    talon, due = board.talon, next_home(board.home)
    on_demand = uses(game, PruningRule.DRAW_ON_DEMAND)
    places = talons.within_reach(talon, game.draw) if on_demand else 1 << talon.waste & ~1
    if safe:
        places &= talons.up_to_first(talon, safe)
    while places:
        place = lowest_bit(places)
        places &= places - 1
        card = talon.cards[place - 1]
        if only(card) & due:
            out[count] = new_move(card, WASTE, HOME, place)
            count += 1
        if only(card) & fitting:
            count = _add_builds(board, card, WASTE, place, gaps, out, count)
    if not on_demand and (talon.waste < talon.size or (talon.size and talon.redeals)):
        out[count] = new_move(NO_CARD, STOCK, WASTE, 0)
        count += 1
    return count


@inlined
def _add_builds(board: Record, card: int, source: int, detail: int, gaps: int, out: Array, count: int) -> int:
    is_king = only(card) & KINGS != 0
    for column in range(COLUMNS):
        run = board.runs[column]
        if gaps >> column & 1 if is_king else lowest_bit(run) | 1 == card + 4 | 1:
            out[count] = new_move(card, source, column, detail)
            count += 1
    return count


@inlined
def _column_ending_in(board: Record, card: int) -> int:
    column = 0
    while lowest_bit(board.runs[column]) != card:
        column += 1
    return column


@inlined
def play(game: Record, board: Record, move: int) -> None:
    card, source, dest, detail = move_fields(move)
    talon, moved = board.talon, only(card)
    points = TO_HOME if dest == HOME else 0
    board.length += 1
    if source == STOCK:
        if talon.waste < talon.size:
            talon.waste = min(talon.waste + game.draw, talon.size)
        else:
            _pay_for_recycle(game, board)
            talons.recycle(talon)
        return
    if source == WASTE:
        board.length += talons.moves_to_reach(talon, game.draw, detail)
        if talons.needs_recycle(talon, game.draw, detail):
            _pay_for_recycle(game, board)
        talons.take(talon, game.draw, detail)
        points = points or TO_COLUMN
    elif source == HOME:
        board.home ^= moved
        points = FROM_HOME
    else:
        cover = board.runs[source] & moved - 1
        board.runs[source] ^= moved | cover
        if detail:
            board.runs[detail - 1] |= cover
            board.length += 1
        else:
            moved |= cover
        if not board.runs[source] and board.down[source]:
            points += TURNED * (board.down[source] <= game.face_down[source])
            _turn_up(game, board, source)
    if dest == HOME:
        board.home |= moved
    else:
        board.runs[dest] |= moved
    if game.vegas:
        board.score += VEGAS_CARD_POINTS * ((dest == HOME) - (source == HOME))
    else:
        board.score = max(0, board.score + points)


@inlined
def _pay_for_recycle(game: Record, board: Record) -> None:
    if game.recycle_cost:
        board.score = max(0, board.score - game.recycle_cost)
    board.recycles = min(board.recycles + 1, 100)


@inlined
def _turn_up(game: Record, board: Record, column: int) -> None:
    board.runs[column] = only(game.hidden[column, board.down[column]].top)
    board.down[column] -= board.runs[column] != 0


@inlined
def won(game: Record, board: Record) -> bool:
    if game.target.reveal:
        return _shows_unknown(game, board)
    return meets(game.target, board.home == EVERY_CARD, count_bits(board.home & game.wanted), board.score)


@inlined
def _shows_unknown(game: Record, board: Record) -> bool:
    shown = False
    for column in range(COLUMNS):
        shown |= board.down[column] > 0 and not board.runs[column]
    for place in range(max(board.talon.waste - game.draw, 0), board.talon.waste):
        shown |= board.talon.cards[place] == NO_CARD
    return shown


@inlined
def key(game: Record, board: Record) -> int:
    """The order of the columns does not count, unless they hide cards."""
    talon = board.talon
    key = mix(mix(board.home | talon.waste << 52) ^ talon.set) ^ talon.redeals
    if standard_score(game) and limited(game.target):  # `dominance` has room for only one of the two.
        key ^= board.length << 32
    for column in range(COLUMNS):
        hiding = board.down[column] << 3 | column if board.down[column] else 0
        key ^= mix(board.runs[column] | hiding << 52)
    return key


@inlined
def dominance(game: Record, board: Record) -> int:
    if standard_score(game):
        return board.score
    return -board.length if limited(game.target) else 0
