"""Many deals of one variant at once."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

from solvitaire.rules import Deal, Variant, replay
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import pack_line, unpack_line
from solvitaire.rules.results import Result, Verdict, checked
from solvitaire.solving.answer import Answer
from solvitaire.solving.watch import Watch

if TYPE_CHECKING:
    from solvitaire.solving.arrays import Deals


class DealBatch(Protocol):
    def records(self) -> "Deals": ...

    def deal(self, number: int, /) -> Deal:
        """May cost as much as an easy search, so ask only for a deal that needs it."""


def solve_batch(variant: Variant, deals: DealBatch, limits: Limits, watch: Watch) -> Iterator[Answer]:
    """A checked answer for each deal, in order, searching only a few milliseconds ahead of the caller.

    A search that fails gives the verdict `error`. While kernels compile, the watch's phase says so.
    """
    from solvitaire.solving.service import LocalService

    for number in range(len(deals.records())):
        deal = deals.deal(number)
        r = LocalService().solve(deal, limits, watch)
        value = replay(deal, r.moves).goal_value if r.verdict is Verdict.SOLVED else 0
        line = pack_line(r.moves)
        yield Answer(r.verdict, line, r.optimal, r.score, value, r.nodes, r.seconds, r.moves_saved, r.message)


def check_claims(variant: Variant, claims: Sequence[tuple[Verdict, bytes]], deals: DealBatch) -> list[bool]:
    """For each deal, whether the line bears out the verdict. Any bytes may be given."""

    def holds(deal: Deal, verdict: Verdict, line: bytes) -> bool:
        try:
            return checked(deal, Result(verdict=verdict, moves=unpack_line(line))) is not None
        except ValueError:
            return False

    return [holds(deals.deal(number), *claim) for number, claim in enumerate(claims)]
