"""The real daily challenges of `corpora/dailies.cards`, which the build copies into the wheel."""

from datetime import date
from functools import cache
from pathlib import Path

from solvitaire.formats.cards import read_deals
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Variant
from solvitaire.ui.web.game_state import BadRequest, Message
from solvitaire.ui.web.goal_sentences import challenge_sentence

_IN_WHEEL = Path(__file__).with_name("dailies.cards")
_IN_CHECKOUT = Path(__file__).parents[3] / "corpora" / "dailies.cards"


class Daily(Message):
    date: date
    variant: Variant
    goal: str


def all_dailies() -> list[Daily]:
    """The oldest first."""
    return [
        Daily(date=day, variant=deal.variant, goal=challenge_sentence(deal))
        for (day, _), deal in _by_date_and_game().items()
    ]


def daily(day: date, game: str) -> Deal:
    """The date decides the variant, so `klondike` and `klondike3` name the same daily. Raises ValueError."""
    dailies = _by_date_and_game()
    if game not in {known for _, known in dailies}:
        game = Variant.parse(game).game
    if (day, game) not in dailies:
        months = " and ".join(dict.fromkeys(f"{known:%B %Y}" for known, _ in dailies))
        raise BadRequest(f"the table does not have the daily of {day}; it has those of {months}")
    return dailies[day, game]


@cache
def _by_date_and_game() -> dict[tuple[date, str], Deal]:
    dailies = {}
    for deal in read_deals(_IN_WHEEL if _IN_WHEEL.exists() else _IN_CHECKOUT):
        if isinstance(deal, BadFile):
            raise deal
        dailies[date.fromisoformat(deal.name.rpartition("-")[0]), deal.variant.game] = deal
    return dailies
