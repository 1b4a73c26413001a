"""A Spider position, and what a move does to it.

Each card has a number, which stays with it, and a *face*, which its copies share. A column is a chain: every
card names the one under it. A *run* is as many cards as can move as one, from its *head* down in rank to its
*tail*. A face-down card is simply one that is not joined to the card on top of it.
"""

import numpy as np

from solvitaire.engine.runtime.intrinsics import mix
from solvitaire.engine.runtime.jit import Record, inlined, outlined, record
from solvitaire.engine.target import AIM, limited, meets, scored
from solvitaire.rules.cards import KING
from solvitaire.rules.games.spider import POINTS

COLUMNS, CARDS, DEALS = 10, 104, 5
MOVE_POINTS, SUIT_POINTS = POINTS["move"], POINTS["suit"]

FACES, RANK, SUIT_SHIFT = 64, 15, 4
"""A face is 16 x suit + rank, so a card's parent in suit has the next one."""
GAP, UNSEEN = 0, 15
"""The faces of an empty column and of `??`. No rank builds on either."""

FLOOR = CARDS
"""The number of what lies under a column. Its face is GAP."""
JOINED = -128
"""Marks a link to a card of the same run."""

DEAL = 0
"""The move that deals. Every other carries at least one card."""

TASTE = record(
    link=(np.int8, (FACES, FACES)),  # For the head of a run, by the face under it and its own.
    foreseen=(np.int8, (FACES, FACES)),  # For a tail, by its face and the one that will be dealt on it.
    run=(np.int16, (KING + 1,)),  # By size.
    top_run=(np.int16, (KING + 1,)),
)
"""What the parts of a position add to its estimate."""

GAME = record(
    aim=AIM,
    rules=np.int64,
    sorts_moves=np.int64,
    first_score=np.int64,
    wanted=np.int64,  # A bit for each suit that counts towards the aim.
    suits=np.int64,  # How many suits the cards in reach make up,
    wanted_suits=np.int64,  # and how many of those count.
    unseen=np.int64,
    face=(np.int8, (CARDS + 1,)),
    dealt=(np.int8, (DEALS + 1, COLUMNS)),  # Faces, by the number of deals left.
    taste=TASTE,
)
COLUMN = record(
    buried=np.int64,  # A hash of the runs under the top one.
    tail=np.int8,  # The top run: the numbers of its ends, the face of its tail, and its size.
    head=np.int8,
    face=np.int8,
    size=np.int8,
)
BOARD = record(
    columns=(COLUMN, (COLUMNS,)),
    under=(np.int8, (CARDS,)),
    length=np.int32,
    disorder=np.int16,  # The sum of the `link` and `run` terms.
    deals=np.int8,  # Those that are left.
    cards=np.int8,  # Those in the columns.
    loose=np.int8,  # The runs with no king at their head.
    lifted=np.int8,
    counted=np.int8,
)

SPREAD = 0x2545F4914F6CDD1D
GATHER = pow(SPREAD, -1, 1 << 64) - (1 << 64) * (pow(SPREAD, -1, 1 << 64) >> 63)
"""Multiplying by SPREAD makes room in a hash for another run, and GATHER undoes it."""


@inlined
def encode(source: int, target: int, size: int, estimate: int) -> int:
    return source | target << 4 | size << 8 | estimate << 12


@inlined
def decode(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8 & 15


@inlined
def is_deal(move: int) -> bool:
    return move & 0xFFF == DEAL


@inlined
def play(game: Record, board: Record, move: int) -> None:
    board.length += 1
    if is_deal(move):
        _deal(game, board)
        return
    source, target, size = decode(move)
    tail = board.columns[source].tail
    head = _take(game, board, board.columns[source], size)
    _put(game, board, board.columns[target], head, tail, size)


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
    taste = game.taste
    board.disorder += taste.run[column.size - size] - taste.run[column.size]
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
    column.buried = column.buried * GATHER - _top_run(column)
    board.disorder -= taste.link[column.face, head_face]
    board.loose -= head_face & RANK != KING
    return int(head)


@inlined
def _put(game: Record, board: Record, column: Record, head: int, tail: int, size: int) -> None:
    if column.face == game.face[head] + 1:
        board.under[head] = column.tail | JOINED
        board.disorder += game.taste.run[column.size + size] - game.taste.run[column.size]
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
    board.disorder += game.taste.link[column.face, head_face] + game.taste.run[size]
    board.loose += head_face & RANK != KING
    column.buried = (column.buried + _top_run(column)) * SPREAD
    column.head, column.tail, column.face, column.size = head, tail, head_face - size + 1, size


@outlined
def _lift_suit(game: Record, board: Record, column: Record) -> None:
    board.lifted += 1
    board.counted += game.wanted >> (column.face >> SUIT_SHIFT) & 1
    board.cards -= KING
    board.disorder += game.taste.run[KING]  # A finished suit keeps its merit.
    _take(game, board, column, KING)


@inlined
def run_ending_in(board: Record, tail: int) -> tuple[int, int]:
    """Its head and its size."""
    if tail == FLOOR:
        return FLOOR, 0
    head, size = tail, 1
    while board.under[head] & JOINED:
        head, size = board.under[head] & ~JOINED, size + 1
    return head, size


@inlined
def _top_run(column: Record) -> int:
    return int(column.face + column.size * FACES)


@inlined
def score(game: Record, board: Record) -> int:
    return int(game.first_score + MOVE_POINTS * board.length + SUIT_POINTS * board.lifted)


@inlined
def won(game: Record, board: Record) -> bool:
    if not game.aim.reveal:
        return meets(game.aim, not board.cards and not board.deals, board.counted, score(game, board))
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
        key += mix(column.buried + _top_run(column) + (board.deals * (place + 64) << 32))
    return key


@inlined
def standing(game: Record, board: Record) -> int:
    """The layout says which suits have gone, so the score depends on the length alone."""
    return -board.length if limited(game.aim) or scored(game.aim) else 0
