"""The part of a result that reports count."""

from typing import NamedTuple

from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row
from solvitaire.store.trust import SOLVE_AGAIN


class Figures(NamedTuple):
    """A results file and JSON lines can give these without reading cards or moves."""

    variant: Variant
    options: str
    verdict: Verdict
    length: int
    optimal: bool
    seconds: float
    nodes: int
    id: str
    name: str
    distrusted: bool = False
    """Whether it is `undecided` only because its solver had a known fault."""

    @classmethod
    def of(cls, row: Row) -> "Figures":
        figures = row.variant, row.options, row.verdict, row.length, row.optimal, row.seconds, row.nodes
        return cls(*figures, row.id, row.name, row.message.startswith(SOLVE_AGAIN))


class Totals(NamedTuple):
    """Many results of one kind, none of which a report will name."""

    variant: Variant
    options: str
    verdict: Verdict
    optimal: bool
    lengths: list[int]
    times: list[float]
