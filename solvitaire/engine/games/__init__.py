"""One package for each game: its encodings, and its plan for searching them."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search
from solvitaire.engine.target import Target
from solvitaire.rules.deal import Deal


class Plan(Protocol):
    """What a game's `plan` module holds. Each thread on a deal calls it with a job of its own."""

    PruningRule: type[IntEnum]
    """The pruning rules of `encode`, one bit each."""

    def encode(self, deal: Deal, target: Target, pruning: int | None = None) -> EncodedDeal:
        """The encoding that serves every target. By default it uses all the rules that are proved for this one.

        With no rules at all, its moves are exactly the legal ones.
        """

    def proved_pruning(self, deal: Deal, target: Target) -> int: ...

    def decide(self, job: Job) -> Search:
        """For a target with no limit on moves."""

    def shorten(self, job: Job) -> Search:
        """For a target with a limit on moves, which falls with each line found."""

    def credit(self, job: Job) -> Search:
        """Credit search, for any target."""

    def rehearsal(self, job: Job) -> Iterable[Search]:
        """Searches whose first steps, between them, call every kernel that the plan can need."""


@cache
def plan_for(game: str) -> Plan:
    return cast(Plan, import_module(f"{__name__}.{game}.plan"))
