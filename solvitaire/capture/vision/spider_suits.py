"""Tells how many suits a game of Spider has, and which they are."""

import numpy as np
from scipy.special import logsumexp

from solvitaire.capture.vision.identification import MIN_MARGIN
from solvitaire.capture.vision.pictures import Array
from solvitaire.rules import Variant
from solvitaire.rules.cards import KING, SUITS
from solvitaire.rules.variants import renamed_suits

_SUITS = {
    Variant.SPIDER1: ("s", "h", "c", "d"),
    Variant.SPIDER2: ("hs", "ds", "ch", "cd"),
    Variant.SPIDER4: ("cdhs",),
}
"""The usual ones first. Two suits are taken to differ in colour, or one misread card would make a second."""

_UNUSUAL = 3.0
"""The cost of other suits than the usual ones."""


def spider_variants(costs: Array) -> list[Variant]:
    """Those that explain the faces about as well as any, the best first. One odd card makes no new suit."""
    odds = {variant: _log_likelihood(costs, usual) for variant, (usual, *_) in _SUITS.items()}
    likely = (each for each in odds if odds[each] > max(odds.values()) - MIN_MARGIN)
    return sorted(likely, key=lambda each: -odds[each])


def unusual_suits(costs: Array, given: Variant | None) -> dict[str, str]:
    """For each suit of the table that card files write as another: that other."""
    odds = {
        (variant, suits): _log_likelihood(costs, suits) - _UNUSUAL * (suits != choices[0])
        for variant, choices in _SUITS.items()
        if given in (None, variant)
        for suits in choices
    }
    variant, suits = max(odds, key=odds.__getitem__)
    return renamed_suits(variant, set(suits))


def with_suits_swapped(costs: Array, renamed: dict[str, str]) -> Array:
    swapped = renamed | {new: old for old, new in renamed.items()}
    order = [SUITS.index(swapped.get(suit, suit)) for suit in SUITS]
    return costs.reshape(-1, len(SUITS), KING)[:, order].reshape(costs.shape)


def _log_likelihood(costs: Array, suits: str) -> float:
    """Of the faces, which have a row of costs each, if they were drawn from a pack of these suits."""
    in_pack = np.repeat([suit in suits for suit in SUITS], KING)
    return float(logsumexp(-costs, axis=1, b=in_pack / in_pack.sum()).sum())
