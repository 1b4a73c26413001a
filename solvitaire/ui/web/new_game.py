"""Deals a new game, as the New dialog or the page's address asks."""

import secrets

from pydantic import Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.grades import Grade, numbers
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import RULES
from solvitaire.ui.web.game_state import BadRequest, Game, Message, one_board
from solvitaire.ui.web.variants import overrides_of, with_option_fields

RANDOM_DEALS = 1_000_000
MAX_DEAL_NUMBER = 2**31 - 1


@with_option_fields(RULES)
class DealRequest(Message):
    game: str = Field(max_length=100)
    deal: int | None = Field(default=None, ge=0, le=MAX_DEAL_NUMBER)
    """The deal's number. It is drawn at random if it is left out, or is not of the difficulty."""
    difficulty: Grade | None = None


class NewGame(Game):
    variant: Variant
    number: int | None
    """None for a graded deal."""
    deal_number: int
    """Asking for this gives the same cards again, whether or not they are graded."""


def new_game(request: DealRequest) -> NewGame:
    try:
        variant = Variant.parse(request.game)
        number = _number(variant, request)
        deal = one_board(parse_deal(format_deal(shuffled(variant, number)), overrides=overrides_of(request)))
    except BadFile as error:
        raise BadRequest(error.cause) from None
    except ValueError as error:
        raise BadRequest(str(error)) from None
    return NewGame(
        cards=format_deal(deal),
        moves=[],
        variant=variant,
        number=None if request.difficulty else number,
        deal_number=number,
    )


def _number(variant: Variant, request: DealRequest) -> int:
    if not request.difficulty:
        return secrets.randbelow(RANDOM_DEALS) + 1 if request.deal is None else request.deal
    if not (graded := numbers(variant, request.difficulty)):
        raise ValueError(f"{variant} has no graded deals")
    return request.deal if request.deal is not None and request.deal in graded else secrets.choice(graded)
