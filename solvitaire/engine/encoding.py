"""An encoding: one way to represent a game for the kernels, and the goals and options that it models."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from solvitaire.engine.deal_array import deal_record
from solvitaire.engine.encoded_deal import EncodedDeal, encode_deal
from solvitaire.engine.interface import NO_BOUNDS
from solvitaire.engine.runtime.jit import blank
from solvitaire.engine.target import Target, Unsupported
from solvitaire.rules.deal import Deal


@dataclass(frozen=True)
class Encoding:
    """It refuses a goal or an option that it does not list, since a proof would be about another game."""

    game: np.dtype[np.void]
    board: np.dtype[np.void]
    """The two record types."""
    goals: Set[str]
    """Kinds of goal, with `reveal` if it can search for a way to show a `??`."""
    options: Set[str]
    """The keys that may differ from their defaults. With `max moves`, its boards count real moves."""
    pruning_rules: Iterable[int] = ()
    """One bit each. With none of them in use, a game's general encoding has exactly the legal moves."""
    proved_pruning: Callable[[Deal, Target], int] = lambda deal, target: 0
    """The rules that are proved to lose no line to this target."""
    fields: Callable[..., Mapping[str, Any]] = lambda deal: {}
    """The fields of the game record that are set before the cards are read, such as weights.

    One answer of this and of `proved_pruning` serves a whole batch. So unless the deal has a `??`, they may
    look at its variant and its options, but not at its cards.
    """

    def supports(self, deal: Deal, target: Target) -> bool:
        return not self._unsupported(deal, target)

    def encode(self, deal: Deal, target: Target, pruning: int | None = None, **settings: Any) -> EncodedDeal:
        """By default with all the proved pruning rules. `settings` go to `fields`. Raises Unsupported."""
        if unsupported := self._unsupported(deal, target):
            raise Unsupported(f"the {deal.variant.game} solver does not support {', '.join(unsupported)}")
        proved = self.proved_pruning(deal, target)
        pruning = proved if pruning is None else pruning
        template, game, start = blank(self.game), blank(self.game), blank(self.board)
        template["target"], template["pruning"] = target.as_tuple(), pruning
        for name, value in self.fields(deal, **settings).items():
            template[name] = value
        encode_deal(template, game, start, record := deal_record(deal))
        return EncodedDeal(game, start, record, template, sound=not pruning & ~(proved | NO_BOUNDS))

    def _unsupported(self, deal: Deal, target: Target) -> list[str]:
        """The target stands for the deal's own goal and limit on moves."""
        goal = "reveal" if target.reveal else target.goal
        keys = [key for key in deal.changed_options() if key not in ("goal", "max moves")]
        keys += ["max moves"] * target.limited
        unknown_options = [f"the option '{key}'" for key in keys if key not in self.options]
        return unknown_options if goal in self.goals else [f"the goal '{goal}'", *unknown_options]
