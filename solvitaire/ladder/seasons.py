"""Season after season, where each final rank gives a head start in the next.

Seasons form a second, small Markov chain, over the sublevels where one can begin. Players who draw their
number of games afresh all follow one such chain; those who keep it follow one chain for each number.
"""

import itertools
import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from solvitaire.ladder.chain import Chain, power, product
from solvitaire.ladder.inputs import LadderError, check_games
from solvitaire.ladder.ranks import Floats

MAX_GAMES = 10_000
MAX_SEASONS = 100
_BATCH = 128  # Numbers of games worked on together; this bounds the memory.
_TOLERANCE = 1e-9
_MAX_SQUARINGS = 600  # Enough to double the least chance that is kept, 1e-150, into a certainty.


@dataclass(frozen=True)
class Forecast:
    seasons: Floats  # D by sublevel, a row for each season.
    verdict: Literal["single", "depends on start", "cycles"]
    limit: Floats | None  # From the chain's start. None when D cycles.


class _SeasonTotals:
    """Adds up groups of players, each of which follows one chain of seasons."""

    def __init__(self, next_start: Floats, seasons: int) -> None:
        self.next_start = next_start
        self.seasons = np.zeros((seasons, len(next_start)))
        self.limit = np.zeros(len(next_start))
        self.oscillation = 0.0  # How much one more season still changes the limit.
        self.start_dependence = 0.0  # How much the limit differs from one start to another.

    def add(self, weights: Floats, results: Floats) -> None:
        """`results[group, start]` is how a season ends, by sublevel. Everybody begins at start 0."""
        moves = results @ self.next_start
        starts = np.eye(moves.shape[-1])[None, :1].repeat(len(weights), axis=0)
        for season in self.seasons:
            season += weights @ (starts @ results)[:, 0]
            starts = starts @ moves
        limit = _limit_of_powers(moves)
        starts = limit[:, :1]
        self.limit += weights @ (starts @ results)[:, 0]
        self.oscillation += weights @ np.abs(starts @ moves - starts).sum(axis=(1, 2))
        self.start_dependence += weights @ np.ptp(limit, axis=1).sum(axis=1)

    def forecast(self) -> Forecast:
        if self.oscillation > _TOLERANCE:
            return Forecast(self.seasons, "cycles", None)
        single = self.start_dependence <= _TOLERANCE
        return Forecast(self.seasons, "single" if single else "depends on start", self.limit)


def _limit_of_powers(moves: Floats) -> Floats:
    """The limit of each matrix's powers along multiples of every possible period, which always exists."""
    limit = power(moves, math.lcm(*range(1, moves.shape[-1] + 1)))
    # The test is relative: a tiny chance of leaving a state, which each squaring doubles, must
    # not pass for convergence.
    for _ in range(_MAX_SQUARINGS):
        limit, before = product(limit, limit), limit
        if np.allclose(limit, before, rtol=1e-9, atol=0):
            break
    return limit


def play_seasons(chain: Chain, shares: Floats, seasons: int) -> dict[str, Forecast]:
    """The forecasts of players who `keep` their number of games, and those who `redraw` it from `shares`."""
    check_games(len(shares) - 1, 0, MAX_GAMES)
    if not 1 <= seasons <= MAX_SEASONS:
        raise LadderError(f"the number of seasons must be from 1 to {MAX_SEASONS}, not {seasons}")
    ranks = chain.ladder.ranks
    head_starts = np.repeat([rank.head_start for rank in ranks], [rank.sublevels for rank in ranks])
    starts = list(dict.fromkeys([chain.start, *head_starts.tolist()]))
    next_start = np.equal.outer(head_starts, starts).astype(float)
    keep, redraw = _SeasonTotals(next_start, seasons), _SeasonTotals(next_start, seasons)
    average = np.zeros((len(starts), chain.ladder.top))
    played = zip(shares, chain.walk(starts), strict=False)
    groups = ((share, chain.by_sublevel(states)) for share, states in played if share)
    while batch := list(itertools.islice(groups, _BATCH)):
        weights, results = (np.array(column) for column in zip(*batch, strict=True))
        keep.add(weights, results)
        average += np.tensordot(weights, results, axes=1)
    redraw.add(np.ones(1), average[None])
    return {"keep": keep.forecast(), "redraw": redraw.forecast()}
