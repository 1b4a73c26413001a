"""Many deals of one variant at once."""

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, Protocol

from solvitaire.rules import Deal, Variant
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import unpack_line
from solvitaire.rules.results import Result, Verdict, checked
from solvitaire.solving.answer import Answer
from solvitaire.solving.watch import Watch

if TYPE_CHECKING:
    from solvitaire.solving.deal_records import Deals

MANY_LINES, WORTH_IMPORTING_NUMBA = 32, 500
"""Below these, the rules are done before the compiled checker has loaded, with numba imported and without."""
_WITH_A_LINE = Verdict.SOLVED, Verdict.REVEAL
_lines_seen = 0
"""In this process, so that many small batches add up to the worth of the import."""


class DealBatch(Protocol):
    def records(self) -> "Deals": ...

    def deal(self, number: int, /) -> Deal:
        """May cost as much as an easy search, so ask only for a deal that needs it."""


class Listed(NamedTuple):
    """Deals that are at hand already, as a `DealBatch`."""

    deals: Sequence[Deal]

    def records(self) -> "Deals":
        from solvitaire.solving.deal_records import deal_array

        return deal_array(self.deals)

    def deal(self, number: int, /) -> Deal:
        return self.deals[number]


def solve_batch(variant: Variant, deals: DealBatch, limits: Limits, watch: Watch) -> Iterator[Answer]:
    """A checked answer for each deal, in order, searching only a few milliseconds ahead of the caller.

    A search that fails gives the verdict `error`. While kernels compile, the watch's phase says so.
    """
    from solvitaire.solving.kernel_loading import Stopped, wait_for

    watch.phase = "searching"
    try:
        if (plan := f"solvitaire.engine.games.{variant.game}.plan") not in sys.modules:
            wait_for(watch, lambda _: import_module(plan))  # It takes a second, with numba.
    except Stopped:
        for score in deals.records()["options"]["score"].tolist():
            yield Answer(Verdict.UNDECIDED, score=score, message="stopped")
        return
    from solvitaire.solving.batch_solver import BatchSolver

    yield from BatchSolver(variant, deals, limits, watch).answers()


def check_claims(variant: Variant, claims: Sequence[tuple[Verdict, bytes]], deals: DealBatch) -> list[bool]:
    """For each deal, whether the line bears out the verdict. Any bytes may be given."""
    global _lines_seen

    def holds(number: int, verdict: Verdict, line: bytes) -> bool:
        if verdict not in _WITH_A_LINE:
            return not line
        try:
            return checked(deals.deal(number), Result(verdict=verdict, moves=unpack_line(line))) is not None
        except ValueError:
            return False

    with_lines = sum(bool(line) for _, line in claims)
    _lines_seen += with_lines
    if with_lines < MANY_LINES or ("numba" not in sys.modules and _lines_seen < WORTH_IMPORTING_NUMBA):
        return [holds(number, *claim) for number, claim in enumerate(claims)]
    import numpy as np

    from solvitaire.engine.check.lines import check_lines

    lines = [line if len(line) % 2 == 0 else b"" for _, line in claims]
    starts = [0, *accumulate(len(line) // 2 for line in lines)]
    reveal = [verdict is Verdict.REVEAL for verdict, _ in claims]
    outcomes = check_lines(
        variant, deals.records(), np.frombuffer(b"".join(lines), "<u2"), starts, reveal=reveal
    )
    # The checker cuts a line short where it can. The rules judge such a line whole, and any that fails.
    whole = (outcomes["holds"] & (2 * outcomes["length"] == [len(line) for _, line in claims])).tolist()
    return [
        (whole[number] and claim[0] in _WITH_A_LINE) or holds(number, *claim)
        for number, claim in enumerate(claims)
    ]
