"""Fits s, q and k to observed shares by rank, with confidence intervals."""

import itertools
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import optimize, special

from solvitaire.ladder.activity import Zipf
from solvitaire.ladder.chain import Chain
from solvitaire.ladder.inputs import LadderError, check_games
from solvitaire.ladder.ranks import Floats, Ladder
from solvitaire.ladder.spreadsheet import KeyColumn, read_spreadsheet
from solvitaire.ladder.spreadsheet_numbers import whole_number

MAX_GAMES = 10_000
MAX_S, MAX_Q = 10.0, 1000.0
LEAST_NOISE = 1e-7  # Even perfect data must not let rounding errors decide a parameter.


@dataclass(frozen=True)
class Fit:
    zipf: Zipf
    intervals: dict[str, tuple[float, float]]  # Approximate, at 95%.
    undetermined: list[str]
    too_few_ranks: bool
    ranks: list[int]  # Those observed, as places in the ladder.
    observed: Floats  # Shares among those ranks, like `fitted`.
    fitted: Floats
    coverage: float  # The share of all players that the fit puts in those ranks.

    @property
    def residuals(self) -> Floats:
        return self.observed - self.fitted

    @property
    def misplaced(self) -> float:
        """The share of players who would have to change rank for the fit to be perfect."""
        return float(np.abs(self.residuals).sum() / 2)


def read_observed(path: Path, ladder: Ladder) -> dict[int, float]:
    places = {name.casefold(): place for place, name in enumerate(ladder.names)}

    def place(cell: str) -> int | None:
        bare = re.sub(r"^rank\s*", "", cell.casefold())
        spellings = (cell.casefold(), bare, str(whole_number(bare)))
        return next((places[name] for name in spellings if name in places), None)

    expected = f"a rank of this ladder ({ladder.names[0]} to {ladder.names[-1]})"
    return read_spreadsheet(path, KeyColumn("rank", r"rank|tier|league", expected, place))


class _Problem:
    """Least squares on the square roots of the shares, which gives every rank the same sampling noise."""

    def __init__(self, chain: Chain, games: int, amounts: dict[int, float]) -> None:
        self.games, self.ranks = games, sorted(amounts)
        self.observed = np.array([amounts[rank] for rank in self.ranks]) / sum(amounts.values())
        states = np.concatenate(list(itertools.islice(chain.walk([chain.start]), games + 1)))
        self.history = chain.ladder.by_rank(chain.by_sublevel(states))[:, self.ranks]
        self.tried: dict[int, tuple[float, Zipf]] = {}

    def listed(self, zipf: Zipf) -> Floats:
        return zipf.shares(self.games) @ self.history

    def errors(self, zipf: Zipf) -> Floats:
        shares = self.listed(zipf)
        errors: Floats = np.sqrt(shares / shares.sum()) - np.sqrt(self.observed)
        return errors

    def cost(self, k: int) -> float:
        """The least sum of squares that any s and q give with this k."""

        def errors(point: Floats) -> Floats:
            return self.errors(Zipf(float(point[0]), math.expm1(point[1]), k))

        if k not in self.tried:
            guesses = np.array(list(itertools.product((0.3, 1, 2, 5), (0.3, 2, 5))))
            guess = min(guesses, key=lambda point: np.square(errors(point)).sum())
            bounds = (0, 0), (MAX_S, math.log1p(MAX_Q))
            found = optimize.least_squares(errors, guess, bounds=bounds, gtol=1e-14, max_nfev=60)
            self.tried[k] = 2 * found.cost, Zipf(float(found.x[0]), math.expm1(found.x[1]), k)
        return self.tried[k][0]

    def best(self) -> Zipf:
        """A grid search over k, refined around each of the three lowest local minima."""
        last = self.games - 1
        grid = sorted({0, *np.geomspace(1, last, 8).astype(int), *np.linspace(1, last, 20).astype(int)})
        windows = [[int(k) for k in grid[max(at - 1, 0) : at + 2]] for at in range(len(grid))]
        minima = [ks for k, ks in zip(grid, windows, strict=True) if min(ks, key=self.cost) == k]
        for ks in sorted(minima, key=lambda ks: min(map(self.cost, ks)))[:3]:
            self._refine(ks[0], ks[-1])
        return self.tried[min(self.tried, key=self.cost)][1]

    def _refine(self, low: int, high: int) -> None:
        while high - low > 6:
            ks = [low + (high - low) * step // 6 for step in range(7)]
            at = ks.index(min(ks, key=self.cost))
            low, high = ks[max(at - 1, 0)], ks[min(at + 1, 6)]
        for k in range(low, high + 1):
            self.cost(k)

    def margins(self, best: Zipf, slack: float) -> Floats:
        """How far s, q and k can each move, the others following, before the cost rises by `slack`."""
        s, q, k, step = best.s, best.q, best.k, 1e-5
        moved = Zipf(s + step, q, k), Zipf(s, q + step, k), Zipf(s, q, k + 1)
        slopes = np.array([self.errors(zipf) - self.errors(best) for zipf in moved]).T / [step, step, 1]

        def margin(parameter: int, free: list[int]) -> float:
            others = slopes[:, [other for other in free if other != parameter]]
            own = slopes[:, parameter] - others @ np.linalg.lstsq(others, slopes[:, parameter])[0]
            return math.sqrt(slack / max(own @ own, 1e-100))

        # k is a whole number: where its neighbours are ruled out, it is held fixed for s and q.
        free = [0, 1, 2] if margin(2, [0, 1, 2]) >= 1 else [0, 1]
        return np.array([margin(parameter, free) for parameter in (0, 1)] + [margin(2, [0, 1, 2]) // 1])


def fit_activity(chain: Chain, games: int, amounts: dict[int, float]) -> Fit:
    check_games(games, 2, MAX_GAMES)
    problem = _Problem(chain, games, amounts)
    if not problem.history[1:].any():
        raise LadderError(f"in this model nobody is in any of the listed ranks after 1 to {games:,} games")
    best = problem.best()
    listed = problem.listed(best)
    fitted = listed / listed.sum()
    # Degrees of freedom: the ranks that are not empty in both data and fit, less the total, s, q and k.
    freedom = int(np.count_nonzero(np.maximum(problem.observed, fitted) > 1e-6)) - 4
    intervals = _intervals(problem, best, freedom)
    allowed = {"s": max(0.5, best.s / 2), "q": max(1, best.q), "k": max(2, games / 10)}
    limit = {"s": MAX_S, "q": MAX_Q, "k": games - 1}
    loose = [
        name for name, (low, high) in intervals.items() if high - low > allowed[name] or high >= limit[name]
    ]
    return Fit(
        best, intervals, loose, freedom < 1, problem.ranks, problem.observed, fitted, float(listed.sum())
    )


def _intervals(problem: _Problem, best: Zipf, freedom: int) -> dict[str, tuple[float, float]]:
    """The slopes at the best fit give a range; other values of k that fit as well widen it."""
    limits = np.array([MAX_S, MAX_Q, problem.games - 1])
    low, high = np.zeros(3), limits
    if freedom >= 1:
        least = problem.cost(best.k)
        slack = max(least / freedom, LEAST_NOISE**2) * float(special.stdtrit(freedom, 0.975)) ** 2
        centre, margins = np.array([best.s, best.q, best.k]), problem.margins(best, slack)
        as_good = [[z.s, z.q, z.k] for cost, z in problem.tried.values() if cost <= least + slack]
        points = np.vstack([centre - margins, centre + margins, as_good]).clip(0, limits)
        low, high = points.min(axis=0), points.max(axis=0)
    return {name: (float(low[at]), float(high[at])) for at, name in enumerate("sqk")}
