"""What the estimate charges for each feature of a board.

To fit the numbers again: `python -m tools.fit_weights "spider 4"`. These came from an earlier fit, by playing
four-suit deals with a narrow beam, so that tool will not give the same ones. One table serves all suits and
all searches: check a new one with `--for moves` too.
"""

from typing import NamedTuple

import numpy as np

from solvitaire.engine.runtime.jit import record


class Weights(NamedTuple):
    """A run's *head* is its highest card. Each run costs something, by what its head lies on."""

    on_other_suit: int
    """A parent of another suit. Such a move is often there, joins nothing, and would crowd the beam."""
    on_lower_card: int
    on_higher_card: int
    """Any other card of its rank or above."""
    on_the_floor: int
    king_on_the_floor: int

    # Rebates.
    card_in_top_run: int
    """In hundredths."""
    pair_in_one_run: int
    """In hundredths, for every two cards of a run, so that one long run is worth more than two short ones."""
    next_deal_joins: int
    """Each column on which the next deal puts a card that joins its run,"""
    next_deal_fits: int
    """or one of that rank in another suit."""


WEIGHTS = record(**dict.fromkeys(Weights._fields, np.int64))

FITTED = Weights(
    on_other_suit=35,
    on_lower_card=27,
    on_higher_card=27,
    on_the_floor=25,
    king_on_the_floor=12,
    card_in_top_run=55,
    pair_in_one_run=66,
    next_deal_joins=8,
    next_deal_fits=3,
)
