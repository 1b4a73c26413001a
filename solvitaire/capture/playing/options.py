"""The node's options, from its flags and the settings file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from solvitaire.capture.challenge import ShownChallenge
from solvitaire.capture.profiles import Profile
from solvitaire.rules import CLEAR, Deal, InvalidDeal, Variant
from solvitaire.settings import Settings
from solvitaire.solving import Limits

ABORT_KEY = "f8"


@dataclass(frozen=True, kw_only=True)
class NodeOptions:
    profile: Profile
    settings: Settings = field(default_factory=Settings)
    game: Variant | str | None = None
    """A variant, a game's name, or None for whatever the screen shows."""
    rules: dict[str, Any] = field(default_factory=dict)
    """The deal's options that flags gave, such as `goal`, by field name."""
    limits: Limits = field(default_factory=Limits)
    """Their `improve` is replaced by that of the settings."""
    out: Path = Path("games")
    broker: str | None = None
    abort_key: str = ABORT_KEY

    def with_challenge(self, deal: Deal, shown: ShownChallenge) -> Deal:
        """The deal with its goal and limits. Flags override the window's challenge. Raises InvalidDeal."""
        if shown.unread and "goal" not in self.rules:
            raise InvalidDeal(str(shown), "goal")
        rules = shown.challenge.stated()
        if deal.variant in self.profile.redeals:
            rules["redeals"] = min(self.profile.redeals[deal.variant], deal.redeals)
        goal = self.rules.get("goal", shown.challenge.goal)
        if goal.kind == "score" and shown.score is not None:
            rules["score"] = shown.score
        if goal.and_clear:  # That is a goal for one board.
            rules.pop("deals", None)
        elif deal.variant.game in self.profile.series and goal != CLEAR and not goal.open_ended:
            rules.setdefault("deals", 1)
        return deal.with_options(**(rules | self.rules))

    def undo_costs_matter(self, deal: Deal) -> bool:
        """Whether undoing costs score or moves, and this deal is played for those."""
        scored = deal.goal.kind in ("score", "best score") or self.settings.improve_seconds > 0
        return self.profile.undo_costs and (scored or deal.max_moves is not None)
