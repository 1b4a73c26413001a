"""Decides which card each face is. The pack settles those that look like more than one card."""

from collections import Counter
from typing import NamedTuple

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

_MOST_NAMED = 4


class Unsure(NamedTuple):
    text: str
    cards: tuple[Card, ...]
    """What it could be, the likeliest first."""


def candidates(costs: Array) -> frozenset[Card]:
    return frozenset(PACK[card] for card in np.flatnonzero(costs < costs.min() + 1.5 * MIN_MARGIN))


def identify_cards(
    variants: list[Variant], costs: dict[Spot, Array]
) -> tuple[dict[Spot, Card], dict[Spot, Unsure]]:
    """Each face's likeliest card in the first variant. It is unsure if another variant names it otherwise."""
    (names, unsure), *others = (_identify(variant, costs) for variant in variants)
    for other, _ in others:
        for spot in (spot for spot in names if other[spot] != names[spot]):
            unsure.setdefault(spot, _could_be(spot, (names[spot], other[spot])))
    return names, unsure


def _identify(variant: Variant, costs: dict[Spot, Array]) -> tuple[dict[Spot, Card], dict[Spot, Unsure]]:
    names = {spot: PACK[row.argmin()] for spot, row in costs.items()}
    supply = Counter(variant.pack)
    if variant.game == "spider":  # A finished suit shows one of its cards, which one depends on the program.
        costs = {spot: row for spot, row in costs.items() if spot.area != "foundation"}
    for spot in costs:
        if spot.area == "foundation":
            supply -= Counter(SUIT_CARDS[names[spot].suit][: names[spot].rank - 1])
    if not 0 < len(costs) <= supply.total():
        return names, {}
    unsure = {}
    chosen, margins = assign(np.array(list(costs.values())), np.array([supply[card] for card in PACK]))
    top = max((spot for spot in costs if spot.area == "waste"), default=None)
    for (spot, row), number, margin in zip(costs.items(), chosen, margins, strict=True):
        best_match, names[spot] = names[spot], PACK[number]
        rivals = tuple(PACK[card] for card in np.argsort(margin, kind="stable") if margin[card] < MIN_MARGIN)
        if row[number] - row.min() > _MAX_OVERRIDE:
            text = f"{spot} looks like {best_match}, but the pack has none left"
            unsure[spot] = Unsure(text, tuple(dict.fromkeys((best_match, *rivals))))
        elif len(rivals) > 1 and spot.area == "waste" and spot != top:
            names[spot] = UNKNOWN  # The fan hides its suit.
        elif len(rivals) > 1:
            unsure[spot] = _could_be(spot, rivals)
    return names, unsure


def _could_be(spot: Spot, cards: tuple[Card, ...]) -> Unsure:
    *first, last = map(str, cards[:_MOST_NAMED])
    if len(cards) > _MOST_NAMED:
        last = f"{len(cards) - len(first)} others"
    return Unsure(f"{spot} could be {', '.join(first)} or {last}", cards)
