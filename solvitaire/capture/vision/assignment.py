"""Naming all the faces at once, so that no card is used more often than the pack holds it."""

from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.pictures import Array

_IMPOSSIBLE = 1e4


class Choice(NamedTuple):
    card: int
    rival: int
    margin: float
    """How much more the cheapest naming costs in which this face is the rival."""


def assign(costs: Array, supply: Array) -> list[Choice]:
    """The cheapest naming. `costs` has a row for each face, and the supply must be enough for all of them."""
    costs = np.where(supply > 0, costs, _IMPOSSIBLE)
    chosen: list[int] = []
    for row in costs:
        card = int(row.argmin())
        if chosen.count(card) >= supply[card]:
            card = _make_room(row, costs, chosen, supply)
        chosen.append(card)
    distance = _swaps(costs, chosen, supply)[0]
    for via in range(len(distance)):
        distance = np.minimum(distance, distance[:, via, None] + distance[via])
    choices = []
    for row, card in zip(costs, chosen, strict=True):
        margins = row - row[card] + distance[:-1, card]
        margins[card] = np.inf
        choices.append(Choice(card, int(margins.argmin()), float(margins.min())))
    return choices


def _swaps(costs: Array, chosen: list[int], supply: Array) -> tuple[Array, Array]:
    """What it costs to free one card by renaming a face as another, and which face that is.

    A last, extra card stands for the unused part of the pack.
    """
    probabilities = len(supply)
    price, mover = (
        np.full((probabilities + 1, probabilities + 1), np.inf),
        np.zeros((probabilities, probabilities), int),
    )
    for face, card in enumerate(chosen):
        change = costs[face] - costs[face, card]
        mover[card, change < price[card, :-1]] = face
        price[card, :-1] = np.minimum(price[card, :-1], change)
    price[:-1, -1] = np.where(np.bincount(np.array(chosen, int), minlength=probabilities) < supply, 0, np.inf)
    price[-1] = 0
    return price, mover


def _make_room(row: Array, costs: Array, chosen: list[int], supply: Array) -> int:
    """Renames the cheapest chain of faces that ends at an unused card, and returns the card that it frees."""
    price, mover = _swaps(costs, chosen, supply)
    total, source = row.astype(float), np.full(len(row), -1)
    while (better := (through := total[:, None] + price[:-1, :-1]).min(axis=0) < total - 1e-6).any():
        total[better], source[better] = through.min(axis=0)[better], through.argmin(axis=0)[better]
    card = int((total + price[:-1, -1]).argmin())
    while source[card] >= 0:
        chosen[mover[source[card], card]] = card
        card = int(source[card])
    return card
