"""The statistics of a report: counts, winnable shares, percentiles and the hardest deals."""

import heapq
import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from solvitaire.formats.text import one_line
from solvitaire.rules import ALL_VARIANTS, Variant
from solvitaire.rules.options import RULES
from solvitaire.rules.results import Verdict
from solvitaire.store.figures import Figures, Totals
from solvitaire.store.row import split_options

CONFIDENCE = 0.95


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


class Reached(NamedTuple):
    """Under `best score` and `most`. The interval is that of the mean, and needs two solutions."""

    min: int
    max: int
    mean: float
    low: float | None
    high: float | None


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
    values: Sequence[int]
    """What the solutions reach under `best score` and `most`."""
    hardest: list[HardDeal]
    confidence: float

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
        low, high = wilson(won, deals, self.confidence)[0], wilson(won + self.open, deals, self.confidence)[1]
        return Interval(won / deals, low, high)

    @property
    def reached(self) -> Reached | None:
        if not (values := self.values):
            return None
        mean = fmean(values)
        if len(values) == 1:
            return Reached(values[0], values[0], mean, None, None)
        margin = _z_score(self.confidence) * stdev(values) / math.sqrt(len(values))
        return Reached(min(values), max(values), mean, mean - margin, mean + margin)

    @property
    def always_met(self) -> bool:
        """Whether the goal asks only for as much as can be had, so that no deal is won or lost."""
        return bool(self.values) and "and clear" not in self.terms

    @property
    def interval_title(self) -> str:
        return f"{100 * self.confidence:.10g}% interval"

    @property
    def moves(self) -> Spread | None:
        return spread(self.lengths)

    @property
    def seconds(self) -> Spread | None:
        return spread(self.times)


def _z_score(confidence: float) -> float:
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def wilson(successes: int, trials: int, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """The Wilson score interval. Unlike the normal approximation, it holds near 0% and 100%."""
    z = _z_score(confidence)
    centre = successes + z * z / 2
    half_width = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    low, high = ((centre + sign * half_width) / (trials + z * z) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def percentile(ordered: Sequence[float], percent: float) -> float:
    """The least value that this share of the values does not exceed (the nearest-rank method)."""
    return ordered[max(math.ceil(len(ordered) * percent / 100) - 1, 0)]


def spread(ordered: Sequence[float]) -> Spread | None:
    if not ordered:
        return None
    return Spread._make([*(percentile(ordered, percent) for percent in (0, 50, 90, 99, 100)), fmean(ordered)])


def summarize(
    deals: Iterable[Figures | Totals], *, hardest: int = 5, confidence: float = CONFIDENCE
) -> list[Group]:
    """Keeps only a length and a time for each deal, so millions of deals fit in memory."""
    builders: defaultdict[tuple[Variant, str], _GroupBuilder] = defaultdict(lambda: _GroupBuilder(hardest))
    for deal in deals:
        builder = builders[deal.variant, deal.options and _terms(deal.options)]
        if isinstance(deal, Totals):
            builder.add_totals(deal)
        else:
            builder.add(deal)
    order = sorted(builders, key=lambda key: (ALL_VARIANTS.index(key[0]), _by_numbers(key[1])))
    return [builders.pop(key).group(*key, confidence) for key in order]


@lru_cache(maxsize=1024)
def _terms(options: str) -> str:
    """Under other rules a game is winnable at another rate. Counters, such as the score, are left out."""
    rules = ((key, text) for key, text in split_options(options).items() if key in RULES)
    return one_line(", ".join(text if key == "goal" else f"{key}: {text}" for key, text in rules))


def _by_numbers(terms: str) -> str:
    """Sorts `score 900` before `score 1200`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), terms)


class _GroupBuilder:
    def __init__(self, hardest: int) -> None:
        self._max_hardest = hardest
        self._hardest: list[HardDeal] = []
        self._verdicts: Counter[Verdict] = Counter()
        self._optimal = 0
        self._lengths = array("I")
        self._times = array("d")
        self._values = array("q")

    def add_totals(self, totals: Totals) -> None:
        self._verdicts[totals.verdict] += len(totals.times)
        if totals.verdict is Verdict.SOLVED:
            self._lengths.extend(totals.lengths)
            self._optimal += totals.optimal * len(totals.times)
        if totals.verdict is not Verdict.ERROR:
            self._times.extend(totals.times)

    def add(self, deal: Figures) -> None:
        _, _, verdict, length, optimal, seconds, nodes, id, name, value, _ = deal
        self._verdicts[verdict] += 1
        if verdict == "solved":  # Comparing with text is quicker than naming a member of the enum.
            self._lengths.append(length)
            self._optimal += optimal
            if value is not None:
                self._values.append(value)
        if verdict != "error":
            self._times.append(seconds)
            if len(self._hardest) < self._max_hardest:
                heapq.heappush(self._hardest, HardDeal(seconds, nodes, id, name, verdict))
            elif self._hardest and seconds >= self._hardest[0][0]:
                heapq.heappushpop(self._hardest, HardDeal(seconds, nodes, id, name, verdict))

    def group(self, variant: Variant, terms: str, confidence: float) -> Group:
        return Group(
            variant=variant,
            terms=terms,
            verdicts=self._verdicts,
            optimal=self._optimal,
            lengths=array("I", sorted(self._lengths)),
            times=array("d", sorted(self._times)),
            values=self._values,
            hardest=sorted(self._hardest, reverse=True),
            confidence=confidence,
        )
