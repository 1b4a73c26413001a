"""What Pyramid and TriPeaks share.

Their cards never change order, so each has a *place* for the whole game, and a set of cards is a word with
one bit a place. The rows come first, from the top. Then come the waste and the stock, in the order drawn.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np

from solvitaire.engine.runtime.intrinsics import highest_bit
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.engine.target import NO_LIMIT, TARGET, Target, meets
from solvitaire.rules.cards import KING, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.spec import game_spec

IN_ROWS, PLACES = 28, 52
ROWS = (1 << IN_ROWS) - 1
CARDS = (1 << PLACES) - 1
PILES = CARDS & ~ROWS


MOST_SUBGOALS = 16
"""The subsets of four wanted cards. A reveal has at most 11, and a score in Pyramid 8."""
SUBGOAL = record(needed=np.int64, count=np.int64, score=np.int64)

FIELDS: dict[str, Any] = {
    "target": TARGET,
    "pruning": np.int64,
    "wanted": np.int64,
    "unknown": np.int64,
    "covers": (np.int32, (IN_ROWS,)),
    "partners": (np.int64, (PLACES,)),  # The cards that each one can be played with.
    "subgoal_count": np.int64,
    "subgoals": (SUBGOAL, (MOST_SUBGOALS,)),
}
"""The start of both games' records."""


class Subgoal(NamedTuple):
    """One way to a target: the cards that must go, and the most that it can be worth."""

    needed: int
    wanted: int = 0
    score: int = NO_LIMIT


class Places:
    """A deal's cards by place."""

    def __init__(self, deal: Deal, waste: Sequence[Card]) -> None:
        self.cards = [*(card for row in deal.rows for card in row), *waste, *deal.stock]
        self.covers = _covers(deal.variant.game)
        self.of_rank = [0] * (KING + 1)
        for place, card in enumerate(self.cards):
            if card:
                self.of_rank[card.rank] |= 1 << place
        self.left, self.unknown = sum(self.of_rank), self.of_rank[UNKNOWN.rank]
        self.stock = (1 << len(self.cards)) - (1 << IN_ROWS + len(waste))

    def holding(self, cards: frozenset[Card]) -> int:
        return sum(1 << place for place, card in enumerate(self.cards) if card in cards) if cards else 0

    def named(self, cards: int) -> tuple[Card, ...]:
        return tuple(card for place in members(cards) if (card := self.cards[place]))

    def covering(self, cards: int) -> int:
        """The cards that must go before these can."""
        found = 0
        for place in members(cards & ROWS):
            found |= self.covers[place]
        return found

    def under(self, place: int) -> int:
        """The cards that cannot go before this one."""
        return sum(1 << lower for lower in range(place) if self.covers[lower] >> place & 1)

    def subgoals(self, target: Target, wanted: int) -> list[Subgoal]:
        """Every line that meets the target, however hard it gets, removes the cards of one of these."""
        if target.reveal:
            return [Subgoal(needed) for needed in {self.covering(1 << p) for p in members(self.unknown)}]
        cards = [1 << place for place in members(wanted)]
        choices = [
            sum(some) for size in range(target.count, len(cards) + 1) for some in combinations(cards, size)
        ]
        rows = ROWS if target.clear else 0
        return [Subgoal(rows | some | self.covering(some), some.bit_count()) for some in choices]

    def describe(self, game: Record, subgoals: list[Subgoal], partners: Sequence[int]) -> None:
        """Fills in what the games' records share. `partners` goes by rank."""
        subgoals = [subgoal for subgoal in subgoals if not subgoal.needed & self.unknown]
        game["unknown"], game["covers"], game["subgoal_count"] = self.unknown, self.covers, len(subgoals)
        game["partners"][: len(self.cards)] = [partners[card.rank] if card else 0 for card in self.cards]
        game["subgoals"][: len(subgoals)] = subgoals


def members(cards: int) -> list[int]:
    places = []
    while cards:
        places.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return places


def row_sets(game: str) -> list[int]:
    """From the top."""
    widths = game_spec(game).layout.rows
    return [(1 << end) - (1 << end - width) for width, end in zip(widths, accumulate(widths), strict=True)]


@cache
def _covers(game: str) -> tuple[int, ...]:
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
