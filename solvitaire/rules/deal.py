"""A deal: a position, at the start of a game or in the middle, as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Self

from solvitaire.rules.cards import Card
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.deal_fields import Pile as Pile
from solvitaire.rules.goals import BOARD_KINDS, CLEAR, Goal
from solvitaire.rules.options import FIELD_NAMES, GAMES_DEFAULT
from solvitaire.rules.validity import check


@dataclass(frozen=True, kw_only=True)
class Deal(DealFields):
    """Where every card lies, and the options. Those that are not given get their game's default.

    Making one that is no position of its game raises InvalidDeal.
    """

    def __post_init__(self) -> None:
        defaults = self.defaults
        for key, name in FIELD_NAMES.items():
            if getattr(self, name) is GAMES_DEFAULT:
                object.__setattr__(self, name, defaults[key])
        if self.variant.has("deals") and type(self.goal) is Goal:
            self._normalise_series()
        check(self)
        for pile in ("foundation", "cells"):  # Their order means nothing, so it must not tell deals apart.
            object.__setattr__(self, pile, tuple(sorted(getattr(self, pile), key=_by_suit)))

    def _normalise_series(self) -> None:
        """A series always has `deals`, and its `clear` is `1 board`, so that it has only one spelling."""
        if self.deals is None and (self.later_boards or self.goal.kind in BOARD_KINDS):
            object.__setattr__(self, "deals", 1)
        if self.is_series and self.goal == CLEAR:
            object.__setattr__(self, "goal", Goal("boards", 1))

    def single_boards(self) -> list["Deal"]:
        """Each listed board of a series as a deal of its own, to be cleared from a score of 0."""
        first = Deal(variant=self.variant, redeals=self.redeals, streak=self.streak, **self.board._asdict())
        return [first, *(Deal(variant=self.variant, **board._asdict()) for board in self.later_boards)]

    def with_options(self, **options: Any) -> Self:
        """Like `dataclasses.replace`, but an option at its default follows it, if the new ones change it."""
        changed = self.changed_options()
        unset = {name: GAMES_DEFAULT for key, name in FIELD_NAMES.items() if key not in changed}
        return replace(self, **(unset | options))


def _by_suit(card: Card) -> tuple[str, int]:
    return card.suit, card.rank
