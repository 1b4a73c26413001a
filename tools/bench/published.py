"""Results that others have published, found afresh. A disagreement is an AssertionError."""

from itertools import chain
from math import sqrt
from statistics import NormalDist

from solvitaire import Variant, shuffled
from tools.bench.timing import numbered, show, solve

LOST_FREECELL = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
WINNABLE = {Variant.KLONDIKE3: 0.81945, Variant.KLONDIKE1: 0.90480}
"""From Blake and Gent, arXiv 1906.12314."""
SAMPLE, CONFIDENCE = 20_000, 0.999


def freecell() -> None:
    later = (shuffled(Variant.FREECELL, number) for number in LOST_FREECELL[1:])
    run = solve(chain(numbered(Variant.FREECELL, 32_000), later))
    lost = sorted(int(row["name"].split("-")[1]) for row in run.rows if row["result"] == "unsolvable")
    show("FreeCell", dict(run.verdicts), f"lost: {lost}", f"{run.wall:.0f} s")
    assert lost == list(LOST_FREECELL)
    assert run.verdicts["solved"] == 31_999


def klondike() -> None:
    for variant, published in WINNABLE.items():
        run = solve(numbered(variant, SAMPLE), "--time-limit", 20)
        won, undecided = run.verdicts["solved"] / SAMPLE, run.verdicts["undecided"] / SAMPLE
        margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * sqrt(won * (1 - won) / SAMPLE)
        low, high = won - margin, won + undecided + margin
        show(variant, dict(run.verdicts), f"{low:.2%} to {high:.2%}", f"{published:.3%}", f"{run.wall:.0f} s")
        assert low <= published <= high
