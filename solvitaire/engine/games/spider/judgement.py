"""How good a Spider position looks, and when it is past hope."""

from solvitaire.engine.games.spider.board import (
    COLUMNS,
    GAP,
    RANK,
    SUIT_POINTS,
    decode,
    is_deal,
    run_ending_in,
    score,
)
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.target import scored
from solvitaire.rules.cards import KING

TIDY = 600
"""The estimate before any term. It leaves room for those below 0."""

JOINING, PROGRESS, FILLING, DEALING, HOPPING, BREAKING = 1, 3, 6, 30, 50, 3000
"""Credit, for a move that joins two runs, uncovers a card or makes a longer run, fills a gap, deals, goes
from one parent to another, and breaks a run or buries a join. The first attempt cannot afford the last."""


@inlined
def hopeless(game: Record, board: Record) -> bool:
    aim = game.aim
    if aim.reveal:
        return not game.unseen
    if aim.count > game.wanted_suits:
        return True
    if scored(aim) and _score_ceiling(game, board) < aim.score:
        return True
    if not aim.clear:
        return False
    cannot_deal = board.deals > 0 and board.cards < COLUMNS
    return game.unseen or cannot_deal or board.length + _moves_to_clear(board) > aim.max_moves


@inlined
def _moves_to_clear(board: Record) -> int:
    """Each run with no king at its head must be put on its parent, and a deal never does that."""
    return int(board.deals + board.loose)


@inlined
def _score_ceiling(game: Record, board: Record) -> int:
    """The last suit takes a clear table, unless some cards are out of reach."""
    left = game.suits - board.lifted
    cost = 0 if game.unseen else _moves_to_clear(board)
    return score(game, board) + SUIT_POINTS * left - (cost if game.aim.clear else min(cost, SUIT_POINTS))


@inlined
def estimate(game: Record, board: Record) -> int:
    total = TIDY + board.disorder
    for place in range(COLUMNS):
        total += _as_it_is(game, board, place)
    return int(total)


@inlined
def _outlook(game: Record, deals: int, place: int, face: int, size: int) -> int:
    """The terms for a column that ends in this run."""
    taste = game.taste
    return int(taste.top_run[size] + taste.foreseen[face, game.dealt[deals, place]])


@inlined
def _as_it_is(game: Record, board: Record, place: int) -> int:
    column = board.columns[place]
    return _outlook(game, board.deals, place, column.face, column.size)


@inlined
def for_taking(game: Record, board: Record, place: int, size: int) -> int:
    """The change in the estimate when so many cards leave a column."""
    taste, column = game.taste, board.columns[place]
    face, left = column.face + size, column.size - size
    change = taste.run[left] - taste.run[column.size] - _as_it_is(game, board, place)
    if not left:
        head_face, uncovered = face - 1, board.under[column.head]
        face, left = game.face[uncovered], run_ending_in(board, uncovered)[1]
        change -= taste.link[face, head_face]
    return int(change + _outlook(game, board.deals, place, face, left))


@inlined
def for_putting(game: Record, board: Record, place: int, face: int, size: int) -> int:
    """The change when a run with this tail lands on a column."""
    return _landing(game, board, board.deals, place, face, size) - _as_it_is(game, board, place)


@inlined
def after_deal(game: Record, board: Record) -> int:
    change = 0
    for place in range(COLUMNS):
        face = game.dealt[board.deals, place]
        change += _landing(game, board, board.deals - 1, place, face, 1) - _as_it_is(game, board, place)
    return change


@inlined
def _landing(game: Record, board: Record, deals: int, place: int, face: int, size: int) -> int:
    taste, column, head_face = game.taste, board.columns[place], face + size - 1
    if column.face != head_face + 1:
        change = taste.link[column.face, head_face] + taste.run[size]
        return int(change + _outlook(game, deals, place, face, size))
    size += column.size
    change = taste.run[size] - taste.run[column.size]
    if size == KING:
        head_face, uncovered = face + KING - 1, board.under[column.head]
        face, size = game.face[uncovered], run_ending_in(board, uncovered)[1]
        change -= taste.link[face, head_face]
    return int(change + _outlook(game, deals, place, face, size))


@inlined
def appraise(game: Record, board: Record, move: int, scratch: Record) -> int:
    return move >> 12


@inlined
def lane(game: Record, board: Record, move: int) -> int:
    """A deal spoils a board for a while, so it is compared only with boards dealt as often."""
    return int(board.deals - is_deal(move))


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    if is_deal(move):
        return BREAKING if _join_at_hand(board) else DEALING
    source, target, size = decode(move)
    column, landing = board.columns[source], board.columns[target]
    parent = column.face + size
    if size < column.size:
        return PROGRESS if landing.face == parent and landing.size + size > column.size else BREAKING
    if landing.face == parent:
        return JOINING
    if game.face[board.under[column.head]] & RANK == parent & RANK:
        return HOPPING
    return FILLING if landing.face == GAP else PROGRESS


@inlined
def _join_at_hand(board: Record) -> bool:
    found = False
    for source in range(COLUMNS):
        parent = board.columns[source].face + board.columns[source].size
        for target in range(COLUMNS):
            found |= board.columns[target].face == parent
    return found
