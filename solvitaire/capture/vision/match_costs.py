"""How well a face matches each card of the pack, as costs: negative log probabilities."""

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.card_tops import Top
from solvitaire.capture.vision.pictures import Array
from solvitaire.rules.cards import KING

MAX_COST = 12.0
"""The cap on the cost from any one clue, since the network is at times confident and wrong."""


def card_costs(face: Face, top: Top, rank_weight: float) -> Array:
    """The cost of each card of `PACK`. `top` was read from no more of the face than shows."""
    ranks = (face.ranks + np.exp(top.ranks[:KING])) / 2
    by_rank = _costs(ranks + (1 - ranks.sum()) / 10)  # A letter that is no rank may stand for any.
    return np.ravel(_costs(np.exp(top.suits))[:, None] + rank_weight * by_rank)


def _costs(probabilities: Array) -> Array:
    return np.asarray(np.log(probabilities.max() / (probabilities.clip(0) + np.exp(-MAX_COST))).clip(0))
