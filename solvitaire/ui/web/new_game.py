"""Deals a new game, as the New dialog or the page's address asks."""

import secrets

from pydantic import Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.grades import Grade, graded
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.ui.web.game_state import BadRequest, Game, Message

RANDOM_DEALS = 1_000_000


class DealOptions(Message):
    """Each is spelt as in a card file. An empty one keeps its default."""

    goal: str = Field(default="", max_length=100)
    max_moves: str = Field(default="", max_length=100)
    redeals: str = Field(default="", max_length=100)

    def overrides(self) -> dict[str, str]:
        values = {"goal": self.goal, "max moves": self.max_moves, "redeals": self.redeals}
        return {key: value.strip() for key, value in values.items() if value.strip()}


class DealRequest(DealOptions):
    game: str = Field(max_length=100)
    deal: int | None = Field(default=None, ge=0, le=Variant.FREECELL.spec.last_number)
    """The deal's number. With neither this nor a difficulty, it is drawn at random."""
    difficulty: Grade | None = None


class NewGame(Game):
    variant: Variant
    number: int | None
    """None for a graded deal."""


def new_game(request: DealRequest) -> NewGame:
    try:
        variant = Variant.parse(request.game)
    except ValueError as error:
        raise BadRequest(str(error)) from None
    if request.difficulty:
        number, deal = None, graded(variant, request.difficulty)
    else:
        number = secrets.randbelow(RANDOM_DEALS) + 1 if request.deal is None else request.deal
        deal = shuffled(variant, number)
    try:
        deal = parse_deal(format_deal(deal), overrides=request.overrides())
    except BadFile as error:
        raise BadRequest(error.cause) from None
    return NewGame(cards=format_deal(deal), moves=[], variant=variant, number=number)
