"""Lowest-cost matching of the detected faces to the cards of the pack (the linear assignment problem)."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from solvitaire.capture.vision.pictures import Array

_IMPOSSIBLE = 1e4


def assign(costs: Array, supply: Array) -> tuple[Array, Array]:
    """Each face's card, and for each face and card how much more the cheapest matching costs that pairs them.

    `costs` has a row for each face. `supply` counts the copies of each card, and must be enough.
    """
    costs = np.where(supply > 0, costs, _IMPOSSIBLE)
    copies = np.repeat(np.arange(len(supply)), supply)
    chosen = copies[linear_sum_assignment(costs[:, copies])[1]]
    changes = costs - costs[np.arange(len(costs)), chosen, None]
    margins = changes + _exchange_costs(changes, chosen, supply)[:, chosen].T
    return chosen, margins


def _exchange_costs(changes: Array, chosen: Array, supply: Array) -> Array:
    """At [a, b]: the least cost of freeing a copy of card a by reassigning faces, once a copy of b is free.

    These are shortest paths in the matching's residual graph (Floyd-Warshall), whose last node stands for
    the unused copies.
    """
    distance = np.full((len(supply) + 1,) * 2, np.inf)
    np.minimum.at(distance[:-1, :-1], chosen, changes)
    distance[:-1, -1] = np.where(np.bincount(chosen, minlength=len(supply)) < supply, 0, np.inf)
    distance[-1] = 0
    for via in range(len(distance)):
        distance = np.minimum(distance, distance[:, via, None] + distance[via])
    return distance[:-1, :-1]
