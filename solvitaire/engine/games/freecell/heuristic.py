"""Which boards and moves look best. Nothing here is certain, so it only ever decides the order of search."""

import numpy as np

from solvitaire.engine.games.card_sets import EVERY_CARD, children_of, next_home, safe_home
from solvitaire.engine.games.freecell.bounds import buries, cards_needed, moves_needed
from solvitaire.engine.games.freecell.state import CELL, COLUMNS, FLOOR, HOME, REGIONS, is_gap, move_fields
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit
from solvitaire.engine.runtime.jit import Record, inlined, outlined
from solvitaire.rules.cards import ACE, KING, SUITS

COARSENESS = 3
"""The bits that an estimate loses, so that it fits the queues."""
MOST_VISITS = np.iinfo(np.int8).max
SCATTER = 0x1E3779B97F4A7C15
RANK_DIGITS = tuple(sum(0xF << 4 * rank for rank in range(KING) if rank >> digit & 1) for digit in range(4))
"""For each binary digit of a rank counted from 0, the cards that have it set."""


@inlined
def weigh_floor(game: Record) -> None:
    weights, floor = game.weights, game.layers[FLOOR]
    for rank in range(ACE, KING + 1):
        floor.cost[rank] = (
            weights.column + weights.low_foot * (KING - rank) - weights.king_foot * (rank == KING)
        )


@inlined
def weigh_layer(game: Record, layer: Record) -> None:
    weights = game.weights
    cost = column_cost(game, layer.run, game.layers[layer.below])
    cost += weights.run + weights.low_buried * (KING - _rank(lowest_bit(layer.cards)))
    for rank in range(ACE, KING + 1):
        layer.cost[rank] = cost + weights.high_head * (rank - ACE)


@inlined
def column_cost(game: Record, run: int, under: Record) -> int:
    """A column's part of the estimate."""
    weights, head = game.weights, highest_bit(run)
    cost = under.cost[_rank(head) & 15]
    if weights.on_own_suit | weights.on_parent:
        on_parent = run & 1 << max(head, 0) & children_of(under.cards) != 0
        return cost + weights.on_own_suit * buries(run, under) + weights.on_parent * on_parent
    return cost


@inlined
def _rank(card: int) -> int:
    return card + 4 >> 2


@inlined
def estimate(game: Record, board: Record) -> int:
    if not game.aims_to_clear:
        return _challenge_estimate(game, board)
    total = board.cost + _charges(game, board) + cells_cost(game.weights, board.cells)
    total += ready_cost(game, board.heads, board.tops) + revisit_cost(game, board.buried, board.home)
    return total >> COARSENESS


@inlined
def _charges(game: Record, board: Record) -> int:
    """The part of the estimate that is about the foundation."""
    weights, home = game.weights, board.home
    total = weights.detour * (board.length - count_bits(home) + game.home_at_start)
    total += weights.card_left * count_bits(EVERY_CARD ^ home)
    total += weights.unsafe_home * count_bits(home & ~safe_home(home))
    return total + weights.on_next_home * _on_next_home(game, board)


@inlined
def note_visit(game: Record, board: Record) -> None:
    """A search can move the free cards of a dead end about for ever. Counting visits drives it elsewhere.

    The board also keeps its charges, which the estimates after its moves start from.
    """
    region = _region(board.buried, board.home)
    game.visits[region] = min(game.visits[region] + 1, MOST_VISITS)
    board.charges = _charges(game, board)


@inlined
def revisit_cost(game: Record, buried: int, home: int) -> int:
    return game.weights.revisit * game.visits[_region(buried, home)]


@inlined
def _region(buried: int, home: int) -> int:
    """Boards with the same cards buried and at home share one, as do a few others by chance."""
    return (buried + 3 * home) * SCATTER >> 53 & REGIONS - 1


@inlined
def ready_cost(game: Record, heads: int, tops: int) -> int:
    return -game.weights.ready_run * count_bits(heads & children_of(tops))


@inlined
def _on_next_home(game: Record, board: Record) -> int:
    due, in_the_way = next_home(board.home) & board.buried, 0
    for _ in range(len(SUITS)):  # A fixed count is quicker than a branch that is often mispredicted.
        in_the_way += count_bits(_cards_on(game, board, lowest_bit(due) & 63)) * (due != 0)
        due &= due - 1
    return in_the_way


@inlined
def _cards_on(game: Record, board: Record, card: int) -> int:
    """The card is one of the buried ones."""
    return game.covers[card] & board.buried | board.runs[game.columns[card] & COLUMNS - 1]


@inlined
def cells_cost(weights: Record, cells: int) -> int:
    taken, ranks = count_bits(cells), 0
    for digit in range(4):
        ranks += count_bits(cells & RANK_DIGITS[digit]) << digit
    return taken * (weights.cell + weights.crowding * taken) + weights.high_in_cell * ranks


@outlined
def _challenge_estimate(game: Record, board: Record) -> int:
    """Where only some cards matter: the moves so far, the moves still certain, and what is in the way."""
    total = 6 * board.length + 10 * moves_needed(game, board) + 4 * count_bits(board.cells)
    needed, in_the_way = cards_needed(game, board), 0
    for column in range(COLUMNS):
        run, buried = board.runs[column], game.layers[board.under[column]].cards
        total += 4 * (not is_gap(board, column))
        if needed & run:
            in_the_way |= run & (1 << highest_bit(needed & run)) - 1
        awaited = needed & buried
        while awaited:
            in_the_way |= _cards_on(game, board, lowest_bit(awaited))
            awaited &= awaited - 1
    total += 6 * count_bits(in_the_way & ~needed) + 3 * count_bits(in_the_way & needed)
    columns = board.cost + game.weights.on_next_home * _on_next_home(game, board)
    return total + (columns + ready_cost(game, board.heads, board.tops) >> COARSENESS + 2)


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    card, source, dest = move_fields(move)
    if dest == HOME:
        return 1
    frees = source == CELL or card == highest_bit(board.runs[source])
    if dest == CELL:
        return 10 if frees else 25
    if is_gap(board, dest):
        return 5 if frees and source != CELL else 25
    return 2 if frees else 60
