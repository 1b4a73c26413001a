"""What Pyramid and TriPeaks share.

Their cards never change order, so each has a *place* for the whole game, and a set of cards is a word with
one bit a place. The rows come first, from the top. Then come the waste and the stock, in the order drawn.
"""

from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from solvitaire.engine.deal_array import STOCK, WASTE
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit
from solvitaire.engine.runtime.jit import Record, inlined, outlined, record
from solvitaire.engine.target import NO_LIMIT, TARGET, meets
from solvitaire.rules.cards import KING
from solvitaire.rules.move_codes import REMOVED_CODE
from solvitaire.rules.spec import game_spec

IN_ROWS, PLACES = 28, 52
ROWS = (1 << IN_ROWS) - 1
CARDS = (1 << PLACES) - 1
PILES = CARDS & ~ROWS


FEW_WANTED = 4
MOST_SUBGOALS = 1 << FEW_WANTED
"""The subsets of the wanted cards. A reveal has at most 11, and a score or many cards in Pyramid 8."""
SUBGOAL = record(needed=np.int64, count=np.int64, score=np.int64)

FIELDS: dict[str, Any] = {
    "target": TARGET,
    "pruning": np.int64,
    "wanted": np.int64,
    "unknown": np.int64,
    "cards": (np.int8, (PLACES,)),  # Their codes.
    "of_rank": (np.int64, (KING + 1,)),  # A `??` has rank 0.
    "covers": (np.int32, (IN_ROWS,)),
    "partners": (np.int64, (PLACES,)),  # The cards that each one can be played with.
    "subgoal_count": np.int64,
    "subgoals": (SUBGOAL, (MOST_SUBGOALS,)),
}
"""The start of both games' records."""


def row_sets(game: str) -> list[int]:
    """From the top."""
    widths = game_spec(game).layout.rows
    return [(1 << end) - (1 << end - width) for width, end in zip(widths, accumulate(widths), strict=True)]


@cache
def covers(game: str) -> tuple[int, ...]:
    """For each place of the rows, all the places that lie on it, directly or not."""
    layout = game_spec(game).layout
    direct = [
        end + left
        for end, row in zip(accumulate(layout.rows), layout.left_cover, strict=False)
        for left in row
    ]
    covers = [0] * IN_ROWS
    for place, left in reversed(list(enumerate(direct))):
        covers[place] = 3 << left | covers[left] | covers[left + 1]
    return tuple(covers)


@inlined
def read_cards(game: Record, deal: Record, waste: int) -> tuple[int, int]:
    """Gives each card its place, with so many from the top of the waste. Returns them all, and the stock."""
    stock = IN_ROWS + waste
    end, cards = stock + deal.starts[STOCK + 1] - deal.starts[STOCK], 0
    for place in range(end):
        if place < IN_ROWS:
            code = deal.cards[place]
        else:
            code = deal.cards[deal.starts[WASTE + 1 if place < stock else STOCK] + place - stock]
        if code != REMOVED_CODE:
            game.cards[place] = code
            game.of_rank[rank_at(game, place)] |= 1 << place
            game.wanted |= (game.target.wanted >> code & 1) << place
            cards |= 1 << place
    game.unknown = game.of_rank[0]
    return cards, (1 << end) - (1 << stock)


@inlined
def rank_at(game: Record, place: int) -> int:
    """0 for a `??` and for an empty place."""
    return game.cards[place] >> 2


@inlined
def wants_many(game: Record) -> bool:
    """More than one rank has, so the goal counts every card."""
    return count_bits(game.wanted) > FEW_WANTED


@inlined
def cleared_count(game: Record, left: int) -> int:
    return count_bits(game.wanted & ~left)


@outlined
def list_subgoals(game: Record) -> None:
    """Every line that meets the target, however hard it gets, removes the cards of one of these."""
    if game.target.reveal:
        unknown = game.unknown
        while unknown:
            add_subgoal(game, _covering(game, first_of(unknown)), 0, NO_LIMIT)
            unknown &= unknown - 1
        return
    if wants_many(game):  # A line clears the rows, or else leaves at least one card.
        add_subgoal(game, ROWS, count_bits(game.wanted), NO_LIMIT)
        if not game.target.clear:
            add_subgoal(game, 0, count_bits(game.wanted) - (not game.unknown & ROWS), NO_LIMIT)
        return
    some = game.wanted
    while True:  # Through its subsets.
        if count_bits(some) >= game.target.count:
            needed = (ROWS if game.target.clear else 0) | some | _covering(game, some)
            add_subgoal(game, needed, count_bits(some), NO_LIMIT)
        if not some:
            return
        some = some - 1 & game.wanted


@outlined
def add_subgoal(game: Record, needed: int, count: int, score: int) -> None:
    """One way to a target: the cards that must go, and the most that it can count and score."""
    if needed & game.unknown:
        return
    for number in range(game.subgoal_count):
        if game.target.reveal and game.subgoals[number].needed == needed:
            return
    subgoal = game.subgoals[game.subgoal_count]
    subgoal.needed, subgoal.count, subgoal.score = needed, count, score
    game.subgoal_count += 1


@inlined
def _covering(game: Record, cards: int) -> int:
    """The cards that must go before these can."""
    found, cards = 0, cards & ROWS
    while cards:
        found |= game.covers[lowest_bit(cards)]
        cards &= cards - 1
    return found


@inlined
def new_move(cards: int, turns: int) -> int:
    """A move turns the stock so many times, by drawing or recycling, and then removes these cards."""
    return cards | turns << PLACES


@inlined
def move_fields(move: int) -> tuple[int, int]:
    return move & CARDS, move >> PLACES


@inlined
def uncovered(game: Record, left: int) -> int:
    free = 0
    for place in range(IN_ROWS):
        free |= (not game.covers[place] & left) << place
    return free & left


@inlined
def first_of(cards: int) -> int:
    return cards & -cards


@inlined
def last_of(cards: int) -> int:
    return 1 << highest_bit(cards) if cards else 0


@inlined
def suffices(game: Record, subgoal: Record) -> bool:
    return meets(game.target, True, subgoal.count, subgoal.score)


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    return 1 + move_fields(move)[1]
