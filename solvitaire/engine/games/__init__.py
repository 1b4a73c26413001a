"""One package for each game: its encodings, and its plan for searching them."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Track
from solvitaire.engine.target import Aim
from solvitaire.rules.deal import Deal


class Plan(Protocol):
    """What a game's `plan` module holds. Each thread on a deal calls it with a job of its own."""

    Rule: type[IntEnum]
    """The pruning rules of `pack`, one bit each."""

    def pack(self, deal: Deal, aim: Aim, rules: int | None = None) -> Puzzle:
        """The encoding that serves every aim. By default it uses all the rules that are proved for this one.

        With no rules at all, its moves are exactly the legal ones.
        """

    def proved_rules(self, deal: Deal, aim: Aim) -> int: ...

    def decide(self, job: Job) -> Track:
        """For an aim with no limit on moves."""

    def shorten(self, job: Job) -> Track:
        """For an aim with a limit on moves, which falls with each line found."""

    def credit(self, job: Job) -> Track:
        """Credit search, for any aim."""

    def rehearsal(self, job: Job) -> Iterable[Track]:
        """Tracks whose first steps, between them, call every kernel that the plan can need."""


@cache
def plan_for(game: str) -> Plan:
    return cast(Plan, import_module(f"{__name__}.{game}.plan"))
