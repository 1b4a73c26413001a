"""Deals a new game, as the New dialog or the page's address asks."""

import secrets
from dataclasses import replace
from datetime import date

from pydantic import Field

from solvitaire.batch.chunks import NumberChunk
from solvitaire.formats.cards import format_deal
from solvitaire.formats.text import BadFile
from solvitaire.grades import Grade, numbers
from solvitaire.rules import Deal, Variant
from solvitaire.rules.deal_fields import MAX_BOARDS
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import RULES
from solvitaire.ui.web.dailies import daily
from solvitaire.ui.web.game_state import BadRequest, Game, Message
from solvitaire.ui.web.variants import overrides_of, with_option_fields

RANDOM_DEALS = 1_000_000
MAX_DEAL_NUMBER = 2**31 - 1
BOARD_STEP = 10**10
"""Between the numbers of a series' boards. It is above every deal's number, so no two series share one."""
CLEARS_ALLOWED_FOR = 10
"""In a series whose goal does not say how many boards are to be cleared."""


@with_option_fields(RULES)
class DealRequest(Message):
    game: str = Field(max_length=100)
    deal: int | None = Field(default=None, ge=0, le=MAX_DEAL_NUMBER)
    """The deal's number. It is drawn at random if it is left out, or is not of the difficulty."""
    difficulty: Grade | None = None
    daily: date | None = None
    """Asks for this day's real challenge, and goes with `game` alone."""


class NewGame(Game):
    variant: Variant
    number: int | None
    """None for a graded deal or a daily."""
    deal_number: int | None
    """Asking for this gives the same cards again, whether or not they are graded. None for a daily."""


def new_game(request: DealRequest) -> NewGame:
    try:
        deal, number = (_daily(request, request.daily), None) if request.daily else _numbered(request)
    except BadFile as error:
        raise BadRequest(error.cause) from None
    except ValueError as error:
        raise BadRequest(str(error)) from None
    return NewGame(
        cards=format_deal(deal),
        moves=[],
        variant=deal.variant,
        number=None if request.difficulty else number,
        deal_number=number,
    )


def _daily(request: DealRequest, day: date) -> Deal:
    if request.deal is not None or request.difficulty or overrides_of(request):
        raise ValueError("a daily has its own cards, goal and rules: give only its date and game")
    return daily(day, request.game)


def _numbered(request: DealRequest) -> tuple[Deal, int]:
    variant = Variant.parse(request.game)
    number = _number(variant, request)
    deal = NumberChunk(variant, range(number, number + 1), overrides_of(request)).deal(0)
    if deal.deals:
        clears = deal.goal.count if deal.goal.kind == "boards" else CLEARS_ALLOWED_FOR
        later = range(1, min(clears + deal.deals - 1, MAX_BOARDS))
        boards = tuple(shuffled(variant, number + place * BOARD_STEP).board for place in later)
        deal = replace(deal, later_boards=boards)
    return deal, number


def _number(variant: Variant, request: DealRequest) -> int:
    if not request.difficulty:
        return secrets.randbelow(RANDOM_DEALS) + 1 if request.deal is None else request.deal
    if not (graded := numbers(variant, request.difficulty)):
        raise ValueError(f"{variant} has no graded deals")
    return request.deal if request.deal is not None and request.deal in graded else secrets.choice(graded)
