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
    chosen, margins = assign(costs, np.array(supply))
    assert tuple(chosen) == min(totals, key=totals.get)
    for face, card in product(range(4), np.flatnonzero(supply)):
        cheapest = min(total for cards, total in totals.items() if cards[face] == card)
        assert margins[face, card] == pytest.approx(cheapest - min(totals.values()), abs=1e-9)
