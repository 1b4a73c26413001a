"""The bars and ticks of the page's histograms, in percent of a plot's width and height."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_BARS = 40
BARS_A_DECADE = 5
SHORTEST_TIME = 1e-5


class Bar(NamedTuple):
    left: float
    width: float
    height: float
    deals: int
    label: str


class Tick(NamedTuple):
    place: float
    label: str


@dataclass(frozen=True)
class Histogram:
    bars: list[Bar]
    ticks: list[Tick]
    tallest: int


def lengths_plot(lengths: Sequence[int]) -> Histogram:
    """Of sorted lengths, in bars of a whole number of moves."""
    span = lengths[-1] - lengths[0] + 1
    step = _round_step(span / MOST_BARS)
    tick = step * _round_step(span / step / 6)
    first, last = lengths[0] // tick * tick, (lengths[-1] // tick + 1) * tick
    bins = [
        (bisect_left(lengths, low + step) - bisect_left(lengths, low), _moves(low, low + step - 1))
        for low in range(first, last, step)
    ]
    middle = 0.5 if step == 1 else 0  # A bar of one length stands over its tick.
    marks = range(first, last + (step > 1), tick)
    return _histogram(
        bins, [Tick(100 * (mark + middle - first) / (last - first), f"{mark:,}") for mark in marks]
    )


def times_plot(times: Sequence[float]) -> Histogram:
    """Of sorted times, on a logarithmic scale, since a few hard deals take thousands of times the usual."""
    first = math.floor(math.log10(max(times[0], SHORTEST_TIME)))
    last = max(math.ceil(math.log10(max(times[-1], SHORTEST_TIME))), first + 1)
    edges = [10 ** (first + i / BARS_A_DECADE) for i in range((last - first) * BARS_A_DECADE + 1)]
    ends = [0, *(bisect_right(times, edge) for edge in edges[1:-1]), len(times)]
    bins = [
        (ends[i + 1] - ends[i], f"{_time(edges[i])} to {_time(edges[i + 1])}") for i in range(len(edges) - 1)
    ]
    powers = range(first, last + 1)
    return _histogram(
        bins, [Tick(100 * (power - first) / (last - first), _time(10**power)) for power in powers]
    )


def _histogram(bins: list[tuple[int, str]], ticks: list[Tick]) -> Histogram:
    width, tallest = 100 / len(bins), max(count for count, _ in bins)
    bars = [
        Bar(i * width, width, max(100 * count / tallest, 1.5), count, label)  # A lone hard deal must show.
        for i, (count, label) in enumerate(bins)
        if count
    ]
    return Histogram(bars, ticks, tallest)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    return next(step for power in range(10) for base in (1, 2, 5) if (step := base * int(10**power)) >= least)


def _moves(low: int, high: int) -> str:
    return f"{low} moves" if low == high else f"{low} to {high} moves"


def _time(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1000, "ms")
    return f"{float(f'{value:.2g}'):,g} {unit}"
