"""Which boards and moves look best. Nothing here is certain, so it only ever decides the order of search."""

from solvitaire.engine.games.card_sets import (
    EVERY_CARD,
    KINGS,
    NO_CARD,
    children_of,
    nearest_wanted,
    next_home,
    only,
    safe_home,
)
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.bounds import waste_buriers
from solvitaire.engine.games.klondike.state import (
    COLUMNS,
    HOME,
    STOCK,
    TO_COLUMN,
    TO_HOME,
    TURNED,
    WASTE,
    Lanes,
    count_hidden,
    move_fields,
    standard_score,
)
from solvitaire.engine.interface import LANES
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit
from solvitaire.engine.runtime.jit import Record, inlined, outlined
from solvitaire.engine.target import limited

HIGH_CARDS = EVERY_CARD >> 28 << 28
"""From the eights up."""


@inlined
def weigh_hidden(game: Record, card: int, below: Record) -> int:
    weights = game.weights
    cost = weights.hidden + weights.hidden_on_own_suit * (only(card) & below.burying != 0)
    return cost + weights.hidden_on_parent * (only(card) & below.orphans != 0)


@inlined
def estimate(game: Record, board: Record) -> int:
    """In eighths of a move."""
    if game.target.reveal or not (game.target.clear or game.any_cards) or standard_score(game):
        return _challenge_estimate(game, board)
    weights, home = game.weights, board.home
    total = weights.move * board.length + weights.card_left * count_bits(EVERY_CARD ^ home)
    total += weights.unsafe_home * count_bits(home & ~safe_home(home))
    tops = face_up = heads = on_floor = gaps = 0
    for column in range(COLUMNS):
        run, down = board.runs[column], board.down[column]
        head, hidden = run & only(highest_bit(run | 1)), game.hidden[column, down]
        total += hidden.cost + weights.run_on_own_suit * (run & hidden.burying != 0)
        total += weights.head_on_parent * (head & hidden.orphans != 0)
        tops |= run & -run
        face_up |= run
        heads |= head if down else 0
        on_floor |= 0 if down else head
        gaps |= not run
    due, fitting = next_home(home), children_of(tops) | (KINGS if gaps else 0)
    in_sight = face_up | board.talon.set
    total += weights.orphan_head * count_bits(heads & ~KINGS & ~children_of(in_sight))
    total += weights.hidden_fit * count_bits(fitting & ~in_sight & ~home)
    total -= weights.ready_head * count_bits(heads & (fitting | due))
    total -= weights.king_on_floor * count_bits(on_floor & KINGS) + weights.ready_for_home * count_bits(
        tops & due
    )
    return total + _talon_cost(game, board, fitting, due) >> 1


@inlined
def _talon_cost(game: Record, board: Record, fitting: int, due: int) -> int:
    weights, talon = game.weights, board.talon
    total = weights.stock * (talon.size - talon.waste) + weights.waste * talon.waste
    total += weights.deep_waste * (talon.waste * talon.waste >> 4)
    if weights.waste_on_own_suit:
        total += weights.waste_on_own_suit * waste_buriers(board)
    total += weights.high_in_talon * count_bits(talon.set & HIGH_CARDS)
    total += weights.fit_in_talon * count_bits(talon.set & fitting)
    top = only(talon.cards[talon.waste - 1]) if talon.waste else 0
    this_pass = top
    for place in range(talon.waste + game.draw - 1, talon.size, game.draw):
        this_pass |= only(talon.cards[place])
    total -= weights.ready_this_pass * (
        count_bits(this_pass & (fitting | due)) + (top & (fitting | due) != 0)
    )
    return total


@outlined
def _challenge_estimate(game: Record, board: Record) -> int:
    target, talon = game.target, board.talon
    if target.reveal:
        return 8 * board.length + 16 * _cards_over(game, board, 1 << NO_CARD)
    progress = 12 * count_hidden(board) + 6 * talon.size + 2 * (52 - count_bits(board.home))
    if standard_score(game):
        points_lost = game.best_score - board.score - points_to_earn(board)
        return 2 * board.length * limited(target) + progress + 2 * points_lost
    needed = nearest_wanted(game.wanted, target.count, board.home)
    return 8 * board.length + 14 * count_bits(needed) + 12 * _cards_over(game, board, needed) + progress // 3


@inlined
def points_to_earn(board: Record) -> int:
    return (
        TO_HOME * (52 - count_bits(board.home)) + TURNED * count_hidden(board) + TO_COLUMN * board.talon.size
    )


@inlined
def _cards_over(game: Record, board: Record, needed: int) -> int:
    """The hidden cards to turn before the needed ones all show or, for a `??`, before the nearest does."""
    total, nearest = 0, 52
    for column in range(COLUMNS):
        deepest = 0
        for depth in range(1, board.down[column] + 1):
            if needed >> game.hidden[column, board.down[column] + 1 - depth].top & 1:
                deepest, nearest = depth, min(nearest, depth)
        total += deepest
    return nearest % 52 if game.target.reveal else total


@inlined
def lane(game: Record, board: Record, move: int) -> int:
    if game.lanes == Lanes.HIDDEN.value:
        return count_hidden(board) % LANES
    if game.lanes == Lanes.TALON.value:
        return board.talon.size % LANES
    _, source, _, place = move_fields(move)
    recycles = board.recycles + (source == WASTE and talons.needs_recycle(board.talon, game.draw, place))
    return (2 * count_hidden(board) + recycles % 2) % LANES


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    _, source, dest, detail = move_fields(move)
    if source == HOME:
        return 20
    if source == STOCK or dest == HOME:
        return 1 if source == STOCK or not detail else 2
    return 3 if source == WASTE else 1 if board.down[source] else 3
