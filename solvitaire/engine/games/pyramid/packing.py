"""A Pyramid deal into its encoding, and a line out of it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.games.pyramid import partners
from solvitaire.engine.games.pyramid.board import (
    BOARD,
    ENDLESS,
    FAMILIES,
    GAME,
    POINTS_TO_COME,
    ROW_SETS,
    Rule,
)
from solvitaire.engine.games.rows import CARDS, PLACES, ROWS, Places, Target, members
from solvitaire.engine.runtime.jit import blank
from solvitaire.engine.target import Aim
from solvitaire.rules.cards import KING, SUITS, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.pyramid import REMOVAL_POINTS
from solvitaire.rules.moves import DRAW, RECYCLE, Action, Move


def proved_rules(deal: Deal, aim: Aim) -> int:
    rules = Rule.DRAW_ON_DEMAND | Rule.NEVER_DRAW_A_KING | Rule.PARTNERS
    if not aim.limited and not (aim.reveal and UNKNOWN in deal.stock + deal.waste):
        rules |= Rule.MORE_STOCK
    if aim.clear or not aim.limited:
        rules |= Rule.KINGS_AT_ONCE
    return rules


def pack(deal: Deal, aim: Aim, rules: int | None = None) -> Puzzle:
    places, proved, game = Places(deal, deal.waste), proved_rules(deal, aim), blank(GAME)
    game["aim"], game["rules"] = aim.packed(), proved if rules is None else rules
    game["wanted"] = wanted = places.holding(aim.wanted)
    game["kings"] = places.of_rank[KING]
    game["base_score"] = base_score = deal.score + _points_to_come(places.left)
    family_bits = [_family_bit(card) for card in places.cards]
    game["family_bits"][: len(family_bits)] = family_bits
    targets = _rows_to_clear(places, aim, base_score) if aim.scored else places.targets(aim, wanted)
    places.describe(game, targets, [0, *places.of_rank[KING - 1 : 0 : -1], 0])
    partners.tabulate(game)
    start = (places.left, places.stock, sum(family_bits), 0, 0, min(deal.redeals, ENDLESS))
    return Puzzle(
        game, np.array([start], BOARD)[0], partial(_spell, places), sound=not game["rules"] & ~proved
    )


def _family_bit(card: Card | None) -> int:
    if card is None or card == UNKNOWN:
        return 0
    lower = min(card.rank, KING - card.rank)
    return 1 << 8 * lower + 4 * (card.rank == lower) + SUITS.index(card.suit)


def _points_to_come(left: int) -> int:
    return int(POINTS_TO_COME[(left & ROWS).bit_length()])


def _rows_to_clear(places: Places, aim: Aim, base_score: int) -> list[Target]:
    """A target for each row that a line may fail to clear, and one for clearing them all."""
    targets = [Target(ROWS, score=base_score + REMOVAL_POINTS * _most_removals(places, 0))]
    for row in () if aim.clear else ROW_SETS:
        staying = [1 << place | places.under(place) for place in members(row & places.left)]
        if staying:
            points = REMOVAL_POINTS * max(_most_removals(places, cards) for cards in staying)
            lower_rows = ROWS & -(1 << row.bit_length())
            targets.append(Target(lower_rows, score=base_score + points - _points_to_come(row)))
    return targets


def _most_removals(places: Places, staying: int) -> int:
    counts = [(cards & ~staying).bit_count() for cards in places.of_rank]
    return counts[KING] + sum(min(counts[rank], counts[KING - rank]) for rank in range(1, FAMILIES))


def _spell(places: Places, puzzle: Puzzle, line: Sequence[int]) -> list[Move]:
    spelt: list[Move] = []
    for move, stock in zip(line, puzzle.boards(line)["stock"].tolist(), strict=False):
        spelt += [RECYCLE if turn == stock.bit_count() else DRAW for turn in range(move >> PLACES)]
        if move & CARDS:
            spelt.append(Action("remove", places.named(move & CARDS)))
    return spelt
