"""Spider's moves, and what they do to a board."""

from solvitaire.engine.games.spider.heuristic import (
    after_deal,
    estimate,
    for_missing_runs,
    for_putting,
    for_taking,
)
from solvitaire.engine.games.spider.state import (
    COLUMNS,
    GAP,
    GATHER,
    JOINED,
    RANK,
    SPREAD,
    SUIT_SHIFT,
    UNSEEN,
    PruningRule,
    is_deal,
    move_fields,
    new_move,
    run_ending_in,
    score,
    top_run_code,
)
from solvitaire.engine.interface import sort_moves, uses
from solvitaire.engine.runtime.intrinsics import lowest_bit, mix
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import limited, meets, scored
from solvitaire.rules.cards import KING

# A number for each column fits in one word, so all ten can be compared at once.
FIELD = 6
ONES = sum(1 << FIELD * place for place in range(COLUMNS))
FLAGS = ONES << FIELD - 1


@inlined
def _between(numbers: int, least: int, most: int) -> int:
    """Flags the columns whose number lies in a range."""
    return ((numbers | FLAGS) - ONES * least) & ((ONES * most | FLAGS) - numbers) & FLAGS


@inlined
def _first(flags: int) -> int:
    return lowest_bit(flags) // FIELD


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    tails = heads = suits = 0
    for place in range(COLUMNS):
        column = board.columns[place]
        tails |= (column.face & RANK) << FIELD * place
        heads |= (column.face & RANK) + column.size << FIELD * place
        suits |= column.face >> SUIT_SHIFT << FIELD * place
    gaps, now, count = _between(tails, GAP, GAP), estimate(game, board), 0
    if board.deals and not gaps:
        out[0] = new_move(0, 0, 0, now + after_deal(game, board))
        count = 1
    one_gap = uses(game, PruningRule.ONE_GAP) and not board.deals
    sources = _between(tails, 1, UNSEEN - 1)
    if one_gap:
        gaps &= -gaps
    while sources:
        source = _first(sources)
        sources &= sources - 1
        column = board.columns[source]
        rank, suit, size = column.face & RANK, column.face >> SUIT_SHIFT, column.size
        alone = not column.buried
        whole = _between(tails, rank + size, rank + size) | (0 if one_gap and alone else gaps)
        count = _add(game, board, source, size, whole, now, out, count)
        parts, to_gaps = _between(tails, rank + 1, rank + size - 1), size - 1 if gaps else 0
        if uses(game, PruningRule.FEW_SPLITS):
            parts &= _between(suits, suit, suit) & _between(heads, rank + size + 1, KING + 1)
            to_gaps = min(to_gaps, board.deals > 0 and alone)
        while parts:
            part = (board.columns[_first(parts)].face & RANK) - rank
            count = _add(game, board, source, part, parts & -parts, now, out, count)
            parts &= parts - 1
        for part in range(1, to_gaps + 1):
            count = _add(game, board, source, part, gaps, now, out, count)
    if game.sorts_moves:
        sort_moves(out, count, 0)  # A move's estimate is in its highest bits.
    return count


@inlined
def _add(
    game: Record, board: Record, source: int, size: int, dests: int, now: int, out: Array, count: int
) -> int:
    if not dests:
        return count
    taken, face = now + for_taking(game, board, source, size), board.columns[source].face
    while dests:
        dest = _first(dests)
        dests &= dests - 1
        put = for_putting(game, board, dest, face, size) + for_missing_runs(game, board, source, dest, size)
        out[count] = new_move(source, dest, size, taken + put)
        count += 1
    return count


@inlined
def play(game: Record, board: Record, move: int) -> None:
    board.length += 1
    if is_deal(move):
        _deal(game, board)
        return
    source, dest, size = move_fields(move)
    tail = board.columns[source].tail
    head = _take(game, board, board.columns[source], size)
    _put(game, board, board.columns[dest], head, tail, size)


@outlined
def _deal(game: Record, board: Record) -> None:
    """The stock has the lowest numbers, its last deal first."""
    board.deals -= 1
    board.cards += COLUMNS
    for place in range(COLUMNS):
        card = board.deals * COLUMNS + place
        _put(game, board, board.columns[place], card, card, 1)


@inlined
def _take(game: Record, board: Record, column: Record, size: int) -> int:
    """Takes cards off the top run, and returns the number of the highest."""
    terms = game.terms
    board.disorder += terms.run[column.size - size] - terms.run[column.size]
    if size < column.size:
        head = column.tail
        for _ in range(size - 1):
            head = board.under[head] & ~JOINED
        column.tail, column.face, column.size = (
            board.under[head] & ~JOINED,
            column.face + size,
            column.size - size,
        )
        return int(head)
    head, head_face = column.head, column.face + size - 1
    column.tail = board.under[head]
    column.face = game.face[column.tail]
    column.head, column.size = run_ending_in(board, column.tail)
    column.buried = column.buried * GATHER - top_run_code(column)
    board.disorder -= terms.link[column.face, head_face]
    board.runs -= 1
    board.kingless_runs -= head_face & RANK != KING
    return int(head)


@inlined
def _put(game: Record, board: Record, column: Record, head: int, tail: int, size: int) -> None:
    if column.face == game.face[head] + 1:
        board.under[head] = column.tail | JOINED
        board.disorder += game.terms.run[column.size + size] - game.terms.run[column.size]
        column.tail, column.face, column.size = tail, column.face - size, column.size + size
        if column.size == KING:
            _lift_suit(game, board, column)
    else:
        cover(game, board, column, head, tail, size)


@inlined
def cover(game: Record, board: Record, column: Record, head: int, tail: int, size: int) -> None:
    """Lays a run on a column as a run of its own."""
    head_face = game.face[head]
    board.under[head] = column.tail
    board.disorder += game.terms.link[column.face, head_face] + game.terms.run[size]
    board.runs += 1
    board.kingless_runs += head_face & RANK != KING
    column.buried = (column.buried + top_run_code(column)) * SPREAD
    column.head, column.tail, column.face, column.size = head, tail, head_face - size + 1, size


@outlined
def _lift_suit(game: Record, board: Record, column: Record) -> None:
    board.lifted += 1
    board.counted += game.wanted >> (column.face >> SUIT_SHIFT) & 1
    board.cards -= KING
    board.disorder += game.terms.run[KING]  # A finished suit keeps its bonus.
    _take(game, board, column, KING)


@inlined
def won(game: Record, board: Record) -> bool:
    if not game.target.reveal:
        count = board.counted * (KING if game.counts_cards else 1)
        return meets(game.target, not board.cards and not board.deals, count, score(game, board))
    shown = False
    for place in range(COLUMNS):
        shown |= board.columns[place].face == UNSEEN
    return shown


@inlined
def key(game: Record, board: Record) -> int:
    """The order of the columns counts only while there are cards to deal on them."""
    key = 0
    for place in range(COLUMNS):
        column = board.columns[place]
        key += mix(column.buried + top_run_code(column) + (board.deals * (place + 64) << 32))
    return key


@inlined
def dominance(game: Record, board: Record) -> int:
    """The layout says which suits have gone, so the score depends on the length alone."""
    return -board.length if limited(game.target) or scored(game.target) else 0
