"""Which boards and moves look best. Nothing here is certain, so it only ever decides the order of search."""

from solvitaire.engine.games.spider.bounds import deals_needed
from solvitaire.engine.games.spider.state import (
    COLUMNS,
    FACES,
    GAP,
    RANK,
    is_deal,
    move_fields,
    run_ending_in,
)
from solvitaire.engine.runtime.jit import Record, inlined, outlined
from solvitaire.rules.cards import KING

BASE_ESTIMATE = 600
"""The estimate before any term. It leaves room for those below 0."""
MISSING_RUN = 80
"""For each run fewer than ten before a deal that the target needs. More than any split costs, or a search
would put off the splits that fill the gaps."""

JOINING, PROGRESS, FILLING, DEALING, HOPPING, BREAKING = 1, 3, 6, 30, 50, 3000
"""Credit, for a move that joins two runs, uncovers a card or makes a longer run, fills a gap, deals, goes
from one parent to another, and breaks a run or buries a join. The first attempt cannot afford the last."""


@outlined
def tabulate(game: Record) -> None:
    weights, terms = game.weights, game.terms
    for under in range(FACES):
        for face in range(1, FACES):
            rise = (under & RANK) - (face & RANK)
            if under == GAP:
                link = weights.king_on_the_floor if face & RANK == KING else weights.on_the_floor
            elif rise == 1:
                link, joins = weights.on_other_suit, under == face + 1
                terms.next_deal[under, face] = -(weights.next_deal_joins if joins else weights.next_deal_fits)
            else:
                link = weights.on_lower_card if rise < 0 else weights.on_higher_card
            terms.link[under, face] = link
    for size in range(KING + 1):
        terms.run[size] = -((weights.pair_in_one_run * size * (size - 1) // 2 + 50) // 100)
        terms.top_run[size] = -((weights.card_in_top_run * size + 50) // 100)


@inlined
def estimate(game: Record, board: Record) -> int:
    total = BASE_ESTIMATE + board.disorder
    for place in range(COLUMNS):
        total += _current_top_terms(game, board, place)
    return int(total)


@inlined
def _top_terms(game: Record, deals: int, place: int, face: int, size: int) -> int:
    """The terms for a column that ends in this run."""
    terms = game.terms
    return int(terms.top_run[size] + terms.next_deal[face, game.dealt[deals, place]])


@inlined
def _current_top_terms(game: Record, board: Record, place: int) -> int:
    column = board.columns[place]
    return _top_terms(game, board.deals, place, column.face, column.size)


@inlined
def for_taking(game: Record, board: Record, place: int, size: int) -> int:
    """The change in the estimate when so many cards leave a column."""
    terms, column = game.terms, board.columns[place]
    face, left = column.face + size, column.size - size
    change = terms.run[left] - terms.run[column.size] - _current_top_terms(game, board, place)
    if not left:
        head_face, uncovered = face - 1, board.under[column.head]
        face, left = game.face[uncovered], run_ending_in(board, uncovered)[1]
        change -= terms.link[face, head_face]
    return int(change + _top_terms(game, board.deals, place, face, left))


@inlined
def for_putting(game: Record, board: Record, place: int, face: int, size: int) -> int:
    """The change when a run with this tail lands on a column."""
    return _landing(game, board, board.deals, place, face, size) - _current_top_terms(game, board, place)


@inlined
def for_missing_runs(game: Record, board: Record, source: int, dest: int, size: int) -> int:
    """The term for having too few runs to fill the columns, after this move."""
    if board.runs >= COLUMNS + 2 or not deals_needed(game, board):  # A move removes two runs at most.
        return 0
    column, landing = board.columns[source], board.columns[dest]
    joins = landing.face == column.face + size
    runs = board.runs + (size < column.size) - joins - (joins and landing.size + size == KING)
    return MISSING_RUN * max(COLUMNS - runs, 0)


@inlined
def after_deal(game: Record, board: Record) -> int:
    change = 0
    for place in range(COLUMNS):
        face = game.dealt[board.deals, place]
        change += _landing(game, board, board.deals - 1, place, face, 1) - _current_top_terms(
            game, board, place
        )
    return change


@inlined
def _landing(game: Record, board: Record, deals: int, place: int, face: int, size: int) -> int:
    terms, column, head_face = game.terms, board.columns[place], face + size - 1
    if column.face != head_face + 1:
        change = terms.link[column.face, head_face] + terms.run[size]
        return int(change + _top_terms(game, deals, place, face, size))
    size += column.size
    change = terms.run[size] - terms.run[column.size]
    if size == KING:
        head_face, uncovered = face + KING - 1, board.under[column.head]
        face, size = game.face[uncovered], run_ending_in(board, uncovered)[1]
        change -= terms.link[face, head_face]
    return int(change + _top_terms(game, deals, place, face, size))


@inlined
def estimate_after(game: Record, board: Record, move: int, scratch: Record) -> int:
    return move >> 12


@inlined
def lane(game: Record, board: Record, move: int) -> int:
    """A deal spoils a board for a while, so it is compared only with boards dealt as often."""
    return int(board.deals - is_deal(move))


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    no_run_to_spare = board.runs <= COLUMNS and deals_needed(game, board) > 0
    if is_deal(move):
        return BREAKING if _can_join(board) and not no_run_to_spare else DEALING
    source, dest, size = move_fields(move)
    column, landing = board.columns[source], board.columns[dest]
    if no_run_to_spare:  # The way on is to fill the gaps, and deal.
        leaves_a_card = board.runs < COLUMNS if size < column.size else column.buried != 0
        return PROGRESS if landing.face == GAP and leaves_a_card else BREAKING
    parent = column.face + size
    if size < column.size:
        return PROGRESS if landing.face == parent and landing.size + size > column.size else BREAKING
    if landing.face == parent:
        return JOINING
    if game.face[board.under[column.head]] & RANK == parent & RANK:
        return HOPPING
    return FILLING if landing.face == GAP else PROGRESS


@inlined
def _can_join(board: Record) -> bool:
    found = False
    for source in range(COLUMNS):
        parent = board.columns[source].face + board.columns[source].size
        for dest in range(COLUMNS):
            found |= board.columns[dest].face == parent
    return found
