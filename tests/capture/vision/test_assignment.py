from itertools import product

import numpy as np
import pytest

from solvitaire.capture.vision.assignment import assign


@pytest.mark.parametrize("supply", [(1, 1, 1, 1), (2, 0, 1, 2), (1, 1, 1, 1, 1)])
@pytest.mark.parametrize("seed", range(5))
def test_cards_and_margins_are_those_of_trying_every_matching(supply, seed):
    costs = np.random.default_rng(seed).uniform(0, 10, (4, len(supply)))
    totals = {
        cards: costs[range(4), cards].sum()
        for cards in product(range(len(supply)), repeat=4)
        if all(cards.count(card) <= supply[card] for card in cards)
    }
    best, *others = sorted(totals, key=totals.get)
    for face, choice in enumerate(assign(costs, np.array(supply))):
        second = next(cards for cards in others if cards[face] != best[face])
        assert choice == (best[face], second[face], pytest.approx(totals[second] - totals[best]))
