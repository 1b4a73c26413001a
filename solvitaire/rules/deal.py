"""A deal: a position, at the start of a game or in the middle, as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Self

from solvitaire.rules.cards import Card
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.deal_fields import Pile as Pile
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
        check(self)
        for pile in ("foundation", "cells"):  # Their order means nothing, so it must not tell deals apart.
            object.__setattr__(self, pile, tuple(sorted(getattr(self, pile), key=_by_suit)))

    def with_options(self, **options: Any) -> Self:
        """Like `dataclasses.replace`, but an option at its default follows it, if the new ones change it."""
        changed = self.changed_options()
        unset = {name: GAMES_DEFAULT for key, name in FIELD_NAMES.items() if key not in changed}
        return replace(self, **(unset | options))


def _by_suit(card: Card) -> tuple[str, int]:
    return card.suit, card.rank
