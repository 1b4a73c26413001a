"""Results that others have published, found afresh. A disagreement is an AssertionError."""

from collections import Counter
from itertools import chain
from math import sqrt
from statistics import NormalDist

from solvitaire import Variant, shuffled
from tools.bench.timing import numbered, show, solve, solve_numbered

LOST_FREECELL = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
WINNABLE = {Variant.KLONDIKE3: 0.81945, Variant.KLONDIKE1: 0.90480}
"""From Blake and Gent, arXiv 1906.12314."""
WINNABLE_WITH_NO_CELLS = 0.002163
"""Of all 8.6 billion numbered games, from shlomif/freecell-pro-0fc-deals."""
SAMPLE, SAMPLE_WITH_NO_CELLS, CONFIDENCE = 20_000, 200_000, 0.999


def freecell() -> None:
    later = (shuffled(Variant.FREECELL, number) for number in LOST_FREECELL[1:])
    run = solve(chain(numbered(Variant.FREECELL, 32_000), later))
    lost = sorted(int(row["name"].split("-")[1]) for row in run.rows if row["result"] == "unsolvable")
    show("FreeCell", dict(run.verdicts), f"lost: {lost}", f"{run.wall:.0f} s")
    assert lost == list(LOST_FREECELL)
    assert run.verdicts["solved"] == 31_999


def no_cells() -> None:
    """About one game in ten thousand has millions of positions, and may stay undecided."""
    run = solve_numbered("freecell", SAMPLE_WITH_NO_CELLS, "--free-cells", 0, "--time-limit", 2)
    _compare("FreeCell, no cells", run.verdicts, WINNABLE_WITH_NO_CELLS, run.cost.wall)


def klondike() -> None:
    for variant, published in WINNABLE.items():
        run = solve(numbered(variant, SAMPLE), "--time-limit", 20)
        _compare(variant, run.verdicts, published, run.wall)


def _compare(deals: object, verdicts: Counter[str], published: float, seconds: float) -> None:
    """The published share must lie in the sample's interval, where an undecided deal may go either way."""
    size = verdicts.total()
    won, undecided = verdicts["solved"] / size, verdicts["undecided"] / size
    margin = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * sqrt(won * (1 - won) / size)
    low, high = won - margin, won + undecided + margin
    show(deals, dict(verdicts), f"{low:.3%} to {high:.3%}", f"{published:.4%}", f"{seconds:.0f} s")
    assert low <= published <= high
