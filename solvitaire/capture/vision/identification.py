"""Giving each face its name, with the pack to settle those that look like more than one card."""

from collections import Counter

import numpy as np

from solvitaire.capture.vision.assignment import assign
from solvitaire.capture.vision.layout import Spot
from solvitaire.capture.vision.pictures import Array
from solvitaire.rules import Card, Variant
from solvitaire.rules.cards import PACK, SUIT_CARDS, UNKNOWN

SURE = 3.0
"""A name must cost this much less than any other: odds of 20 to 1."""

_OVERRULED = 8.0
"""The pack may not make a face into a card that it looks this much unlike."""


def candidates(costs: Array) -> frozenset[Card]:
    return frozenset(PACK[card] for card in np.flatnonzero(costs < costs.min() + 1.5 * SURE))


def spider_variant(costs: dict[Spot, Array]) -> Variant:
    """The one with the fewest suits that has all the suits which are plain to see."""
    by_suit = [row.reshape(4, -1).min(axis=1) - row.min() for row in costs.values()]
    if any(min(heart, spade) > SURE for _, _, heart, spade in by_suit):
        return Variant.SPIDER4
    return Variant.SPIDER2 if any(spade > SURE for *_, spade in by_suit) else Variant.SPIDER1


def name_cards(variant: Variant, costs: dict[Spot, Array]) -> tuple[dict[Spot, Card], dict[Spot, str]]:
    """The likeliest name of each face, and what is wrong with those that stay in doubt."""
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
        looks, card = names[spot], PACK[choice.card]
        names[spot] = card
        if row[choice.card] - row.min() > _OVERRULED:
            doubts[spot] = f"{spot} looks like {looks}, but the pack has none left"
        elif choice.margin < SURE and spot.area == "waste" and spot != top:
            names[spot] = UNKNOWN  # The fan hides its suit.
        elif choice.margin < SURE:
            doubts[spot] = f"{spot} could be {card} or {PACK[choice.rival]}"
    return names, doubts
