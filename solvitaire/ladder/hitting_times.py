"""Hitting times: how many games it takes to reach a sublevel, or a higher one, for the first time."""

import math
from collections.abc import Sequence

import numpy as np

from solvitaire.ladder.chain import MAX_GAMES, Chain, flush_to_zero
from solvitaire.ladder.ranks import Floats


def expected_games(chain: Chain) -> Floats:
    """The mean for each sublevel; infinite where it is never reached, or beyond what a float holds.

    States are eliminated from the bottom, as in the Grassmann-Taksar-Heyman (GTH) algorithm. Nothing is
    subtracted, so a weak player's 1e28 games come out right, where a linear solver returns noise.
    """
    states = len(chain.matrix)
    # The last row is the player's: the first state that is not yet eliminated, and the games until then.
    moves = np.vstack([chain.matrix, chain.point_masses([chain.start])])
    games = np.append(np.ones(states), 0.0)
    means = np.empty(states)
    with np.errstate(divide="ignore", over="ignore"):
        for state in range(states):
            means[state] = games[-1]
            upward = moves[state, state + 1 :]
            predecessors = state + 1 + np.flatnonzero(moves[state + 1 :, state])
            games[predecessors] += moves[predecessors, state] * (games[state] / upward.sum())
            if upward.any():
                moves[predecessors, state + 1 :] += np.outer(
                    moves[predecessors, state], upward / upward.sum()
                )
    return means[:: chain.streaks]


def median_games(chain: Chain, sublevels: Sequence[int]) -> list[float]:
    """For each of the rising sublevels, the fewest games within which half of all players have been there.

    Infinite beyond MAX_GAMES.
    """
    medians: list[float] = []
    for sublevel in sublevels:
        medians.append(math.inf if math.inf in medians else _median(chain, sublevel))
    return medians


def _median(chain: Chain, sublevel: int) -> float:
    """A binary search over the games, with the powers 1, 2, 4... of the matrix of the lower states."""
    if sublevel <= chain.start:
        return 0
    half = 0.5 + 1e-12  # Exactly half is common at a win rate of 0.5, and must not depend on rounding.
    below = chain.state(sublevel)
    waiting = chain.point_masses([chain.start])[0, :below]
    powers = [chain.matrix[:below, :below]]
    while (waiting @ powers[-1]).sum() > half and 2 ** (len(powers) - 1) < MAX_GAMES:
        powers.append(flush_to_zero(powers[-1] @ powers[-1]))
    games = 0
    for bit, jump in reversed(list(enumerate(powers))):
        if (later := waiting @ jump).sum() > half:
            waiting, games = later, games + 2**bit
    return games + 1 if games < MAX_GAMES else math.inf
