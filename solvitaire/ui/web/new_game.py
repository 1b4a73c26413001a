"""Deals a new game, as the New dialog or the page's address asks."""

import secrets

from pydantic import Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.grades import Grade, graded
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import RULES
from solvitaire.ui.web.game_state import BadRequest, Game, Message
from solvitaire.ui.web.variants import overrides_of, with_option_fields

RANDOM_DEALS = 1_000_000
MAX_DEAL_NUMBER = 2**31 - 1


@with_option_fields(RULES)
class DealRequest(Message):
    game: str = Field(max_length=100)
    deal: int | None = Field(default=None, ge=0, le=MAX_DEAL_NUMBER)
    """The deal's number. With neither this nor a difficulty, it is drawn at random."""
    difficulty: Grade | None = None


class NewGame(Game):
    variant: Variant
    number: int | None
    """None for a graded deal."""


def new_game(request: DealRequest) -> NewGame:
    number = secrets.randbelow(RANDOM_DEALS) + 1 if request.deal is None else request.deal
    try:
        variant = Variant.parse(request.game)
        deal = graded(variant, request.difficulty) if request.difficulty else shuffled(variant, number)
        deal = parse_deal(format_deal(deal), overrides=overrides_of(request))
    except BadFile as error:
        raise BadRequest(error.cause) from None
    except ValueError as error:
        raise BadRequest(str(error)) from None
    return NewGame(
        cards=format_deal(deal), moves=[], variant=variant, number=None if request.difficulty else number
    )
