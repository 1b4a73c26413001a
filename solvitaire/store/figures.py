"""The part of a result that reports count."""

from typing import NamedTuple

from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row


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

    @classmethod
    def of(cls, row: Row) -> "Figures":
        return cls._make(getattr(row, name) for name in cls._fields)
