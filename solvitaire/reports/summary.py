"""The statistics of a report: counts, winnable shares, percentiles and the hardest deals."""

import heapq
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import NamedTuple

from solvitaire.formats.cards import deal_id
from solvitaire.rules import CLEAR, UNLIMITED, Deal, Variant
from solvitaire.rules.results import Verdict
from solvitaire.store.outcome import Outcome

Z = NormalDist().inv_cdf(0.975)
"""For an interval of 95%."""


class Interval(NamedTuple):
    share: float
    """Of the deals that are known to be winnable."""
    low: float
    high: float


class Spread(NamedTuple):
    min: float
    p50: float
    p90: float
    p99: float
    max: float
    mean: float


class HardDeal(NamedTuple):
    """Sorts by difficulty."""

    seconds: float
    nodes: int
    id: str
    name: str
    result: Verdict


@dataclass(frozen=True, kw_only=True)
class Group:
    """The deals of one variant that were played on the same terms."""

    variant: Variant
    terms: str
    verdicts: Counter[Verdict]
    optimal: int
    lengths: Sequence[int]
    """Of the solutions, in rising order."""
    times: Sequence[float]
    """Of the searches that did not fail, in rising order."""
    hardest: list[HardDeal]

    @property
    def title(self) -> str:
        return f"{self.variant} ({self.terms})" if self.terms else str(self.variant)

    @property
    def deals(self) -> int:
        return self.verdicts.total()

    @property
    def open(self) -> int:
        """Deals that are neither won nor proved lost."""
        return self.deals - self.verdicts[Verdict.SOLVED] - self.verdicts[Verdict.UNSOLVABLE]

    @property
    def winnable(self) -> Interval:
        """The low end takes every open deal for lost, and the high end for won."""
        won, deals = self.verdicts[Verdict.SOLVED], self.deals
        return Interval(won / deals, wilson(won, deals)[0], wilson(won + self.open, deals)[1])

    @property
    def moves(self) -> Spread | None:
        return spread(self.lengths)

    @property
    def seconds(self) -> Spread | None:
        return spread(self.times)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The Wilson score interval. Unlike the normal approximation, it holds near 0% and 100%."""
    centre = successes + Z * Z / 2
    half_width = Z * math.sqrt(successes * (trials - successes) / trials + Z * Z / 4)
    low, high = ((centre + sign * half_width) / (trials + Z * Z) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def percentile(ordered: Sequence[float], percent: float) -> float:
    """The least value that this share of the values does not exceed (the nearest-rank method)."""
    return ordered[max(math.ceil(len(ordered) * percent / 100) - 1, 0)]


def spread(ordered: Sequence[float]) -> Spread | None:
    if not ordered:
        return None
    return Spread._make([*(percentile(ordered, percent) for percent in (0, 50, 90, 99, 100)), fmean(ordered)])


def summarize(outcomes: Iterable[Outcome], *, hardest: int = 5) -> list[Group]:
    """Keeps only a length and a time for each deal, so millions of deals fit in memory."""
    builders: defaultdict[tuple[Variant, str], _GroupBuilder] = defaultdict(lambda: _GroupBuilder(hardest))
    for outcome in outcomes:
        builders[outcome.deal.variant, _terms(outcome.deal)].add(outcome)
    order = sorted(builders, key=lambda key: (list(Variant).index(key[0]), key[1]))
    return [builders.pop(key).group(*key) for key in order]


def _terms(deal: Deal) -> str:
    """A challenge is winnable at another rate than its game. Numbers that vary by deal are left out."""
    terms = []
    if deal.goal != CLEAR:
        terms.append(str(deal.goal).replace(f"score {deal.goal.count}", "a target score"))
    if deal.max_moves is not None:
        terms.append("limited moves")
    if deal.redeals != deal.variant.redeals:
        terms.append(f"redeals: {'unlimited' if deal.redeals == UNLIMITED else int(deal.redeals)}")
    return ", ".join(terms)


class _GroupBuilder:
    def __init__(self, hardest: int) -> None:
        self._max_hardest = hardest
        self._hardest: list[HardDeal] = []
        self._verdicts: Counter[Verdict] = Counter()
        self._optimal = 0
        self._lengths = array("I")
        self._times = array("d")

    def add(self, outcome: Outcome) -> None:
        deal, result = outcome.deal, outcome.result
        self._verdicts[result.verdict] += 1
        if result.verdict is Verdict.SOLVED:
            self._lengths.append(len(result.moves))
            self._optimal += result.optimal
        if result.verdict is not Verdict.ERROR:
            self._times.append(result.seconds)
            push = heapq.heappush if len(self._hardest) < self._max_hardest else heapq.heappushpop
            push(
                self._hardest,
                HardDeal(result.seconds, result.nodes, deal_id(deal), deal.name, result.verdict),
            )

    def group(self, variant: Variant, terms: str) -> Group:
        return Group(
            variant=variant,
            terms=terms,
            verdicts=self._verdicts,
            optimal=self._optimal,
            lengths=array("I", sorted(self._lengths)),
            times=array("d", sorted(self._times)),
            hardest=sorted(self._hardest, reverse=True),
        )
