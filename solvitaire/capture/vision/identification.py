"""Decides which card each face is. The pack settles those that look like more than one card."""

from collections import Counter

import numpy as np

from solvitaire.capture.vision.assignment import assign
from solvitaire.capture.vision.layout import Spot
from solvitaire.capture.vision.pictures import Array
from solvitaire.rules import Card, Variant
from solvitaire.rules.cards import PACK, SUIT_CARDS, UNKNOWN

MIN_MARGIN = 3.0
"""A card must cost this much less than any other to be sure: odds of 20 to 1."""

_MAX_OVERRIDE = 8.0
"""A face is in doubt if the matching gives it a card that costs this much more than its best."""


def candidates(costs: Array) -> frozenset[Card]:
    return frozenset(PACK[card] for card in np.flatnonzero(costs < costs.min() + 1.5 * MIN_MARGIN))


def spider_variant(costs: dict[Spot, Array]) -> Variant:
    """The variant with the fewest suits that has all the suits which surely show."""
    by_suit = [row.reshape(4, -1).min(axis=1) - row.min() for row in costs.values()]
    if any(min(heart, spade) > MIN_MARGIN for _, _, heart, spade in by_suit):
        return Variant.SPIDER4
    return Variant.SPIDER2 if any(spade > MIN_MARGIN for *_, spade in by_suit) else Variant.SPIDER1


def identify_cards(variant: Variant, costs: dict[Spot, Array]) -> tuple[dict[Spot, Card], dict[Spot, str]]:
    """The likeliest card for each face, and a message for each that stays in doubt."""
    names = {spot: PACK[row.argmin()] for spot, row in costs.items()}
    supply = Counter(variant.pack)
    if variant.game == "spider":  # A finished suit shows one of its cards, which one depends on the program.
        costs = {spot: row for spot, row in costs.items() if spot.area != "foundation"}
    for spot in costs:
        if spot.area == "foundation":
            supply -= Counter(SUIT_CARDS[names[spot].suit][: names[spot].rank - 1])
    if not 0 < len(costs) <= supply.total():
        return names, {}
    doubts = {}
    choices = assign(np.array(list(costs.values())), np.array([supply[card] for card in PACK]))
    top = max((spot for spot in costs if spot.area == "waste"), default=None)
    for (spot, row), choice in zip(costs.items(), choices, strict=True):
        best_match, card = names[spot], PACK[choice.card]
        names[spot] = card
        if row[choice.card] - row.min() > _MAX_OVERRIDE:
            doubts[spot] = f"{spot} looks like {best_match}, but the pack has none left"
        elif choice.margin < MIN_MARGIN and spot.area == "waste" and spot != top:
            names[spot] = UNKNOWN  # The fan hides its suit.
        elif choice.margin < MIN_MARGIN:
            doubts[spot] = f"{spot} could be {card} or {PACK[choice.runner_up]}"
    return names, doubts
