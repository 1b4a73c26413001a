"""A Pyramid deal into its encoding, and a line out of it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.pyramid import bounds
from solvitaire.engine.games.pyramid.state import (
    BOARD,
    ENDLESS,
    FAMILIES,
    GAME,
    POINTS_TO_COME,
    ROW_SETS,
    PruningRule,
)
from solvitaire.engine.games.rows import CARDS, PLACES, ROWS, Places, Subgoal, members
from solvitaire.engine.runtime.jit import blank
from solvitaire.engine.target import Target
from solvitaire.rules.cards import KING, SUITS, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.pyramid import REMOVAL_POINTS
from solvitaire.rules.moves import DRAW, RECYCLE, Action, Move


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.DRAW_ON_DEMAND | PruningRule.NEVER_DRAW_A_KING | PruningRule.PARTNERS
    if not target.limited and not (target.reveal and UNKNOWN in deal.stock + deal.waste):
        pruning |= PruningRule.MORE_STOCK
    if target.clear or not target.limited:
        pruning |= PruningRule.KINGS_AT_ONCE
    return pruning


def _build(deal: Deal, target: Target) -> EncodedDeal:
    places, game = Places(deal, deal.waste), blank(GAME)
    game["wanted"] = wanted = places.holding(target.wanted)
    game["kings"] = places.of_rank[KING]
    game["base_score"] = base_score = deal.score + _points_to_come(places.left)
    family_bits = [_family_bit(card) for card in places.cards]
    game["family_bits"][: len(family_bits)] = family_bits
    subgoals = (
        _rows_to_clear(places, target, base_score) if target.scored else places.subgoals(target, wanted)
    )
    places.describe(game, subgoals, [0, *places.of_rank[KING - 1 : 0 : -1], 0])
    bounds.tabulate(game)
    start = (places.left, places.stock, sum(family_bits), 0, 0, min(deal.redeals, ENDLESS))
    return EncodedDeal(game, np.array([start], BOARD)[0], partial(_decode, places))


def _family_bit(card: Card | None) -> int:
    if card is None or card == UNKNOWN:
        return 0
    lower = min(card.rank, KING - card.rank)
    return 1 << 8 * lower + 4 * (card.rank == lower) + SUITS.index(card.suit)


def _points_to_come(left: int) -> int:
    return int(POINTS_TO_COME[(left & ROWS).bit_length()])


def _rows_to_clear(places: Places, target: Target, base_score: int) -> list[Subgoal]:
    """A subgoal for each row that a line may fail to clear, and one for clearing them all."""
    subgoals = [Subgoal(ROWS, score=base_score + REMOVAL_POINTS * _most_removals(places, 0))]
    for row in () if target.clear else ROW_SETS:
        staying = [1 << place | places.under(place) for place in members(row & places.left)]
        if staying:
            points = REMOVAL_POINTS * max(_most_removals(places, cards) for cards in staying)
            lower_rows = ROWS & -(1 << row.bit_length())
            subgoals.append(Subgoal(lower_rows, score=base_score + points - _points_to_come(row)))
    return subgoals


def _most_removals(places: Places, staying: int) -> int:
    counts = [(cards & ~staying).bit_count() for cards in places.of_rank]
    return counts[KING] + sum(min(counts[rank], counts[KING - rank]) for rank in range(1, FAMILIES))


def _decode(places: Places, encoded: EncodedDeal, line: Sequence[int]) -> list[Move]:
    decoded: list[Move] = []
    for move, stock in zip(line, encoded.boards(line)["stock"].tolist(), strict=False):
        decoded += [RECYCLE if turn == stock.bit_count() else DRAW for turn in range(move >> PLACES)]
        if move & CARDS:
            decoded.append(Action("remove", places.named(move & CARDS)))
    return decoded


ENCODING = Encoding(
    _build,
    goals={"clear", "rank", "card", "most", "score", "best score", "reveal"},
    options={"max moves", "redeals", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
)
