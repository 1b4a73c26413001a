"""The server side of the board editor: boards being typed in, and their conversion to and from deals."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import ALL_VARIANTS, CLEAR, UNKNOWN, Card, Deal, Variant
from solvitaire.rules.cards import SUIT_CARDS
from solvitaire.rules.deal_fields import PILES
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goal_wording import parse_challenge
from solvitaire.rules.options import FIELD_NAMES, OPTIONS, format_option
from solvitaire.ui.web.game_state import BadRequest, CardName, Message
from solvitaire.ui.web.goal_sentences import goal_sentence
from solvitaire.ui.web.variants import overrides_of, with_option_fields

MOST_NUMBERED_LINES = max(
    len(variant.spec.layout.columns or variant.spec.layout.rows) for variant in ALL_VARIANTS
)
LINE_KEYS = (*map(str, range(1, MOST_NUMBERED_LINES + 1)), *PILES)


class BoardLine(Message):
    """One line of a card file."""

    key: str = Field(pattern=f"^({'|'.join(LINE_KEYS)})$")
    cards: list[CardName] = Field(max_length=104)
    face_down: int = Field(ge=0, le=104)


@with_option_fields(OPTIONS)
class Board(Message):
    variant: Variant
    lines: list[BoardLine] = Field(max_length=len(LINE_KEYS))
    name: str = Field(default="", max_length=200)


class BoardReview(Message):
    left: dict[str, int]
    """For each card of the pack, how many are not on the board; below 0 if it is there too often."""
    problem: str | None
    cards: str | None
    """The card file, if there is no problem."""
    needs_deals: bool = False
    """Whether the goal could run over several boards, and nothing says how many deals it has."""


def blank(variant: Variant) -> Board:
    """An opening layout with every card unseen."""
    lines = board_of(shuffled(variant, 0)).lines
    for line in lines:
        line.cards = [str(UNKNOWN)] * len(line.cards)
    return Board(variant=variant, lines=lines)


def board_of(deal: Deal) -> Board:
    variant = deal.variant
    lines = [
        *(_line(str(n + 1), cards, deal.face_down[n]) for n, cards in enumerate(deal.columns)),
        *(_line(str(n + 1), cards) for n, cards in enumerate(deal.rows)),
        *(_line(key, getattr(deal, key)) for key in PILES if variant.has(key)),
    ]
    options = {FIELD_NAMES[key]: format_option(key, value) for key, value in deal.changed_options().items()}
    if "goal" in options:
        options["goal"] = goal_sentence(deal.goal, variant)
    return Board(variant=variant, lines=lines, name=deal.name[:200], **options)


def review(board: Board) -> BoardReview:
    left = Counter(map(str, board.variant.pack))
    left.subtract(card for line in board.lines for card in _cards_in(line) if card in left)
    try:
        deal = deal_of(board)
    except BadRequest as error:
        return BoardReview(left=left, problem=str(error), cards=None)
    return BoardReview(left=left, problem=None, cards=format_deal(deal), needs_deals=_needs_deals(board))


def _needs_deals(board: Board) -> bool:
    texts = overrides_of(board)
    goal, _, deals, _ = parse_challenge(texts.get("goal", str(CLEAR)))
    adds_up = board.variant.has("deals") and goal != CLEAR and not goal.and_clear
    return adds_up and deals is None and "deals" not in texts


def deal_of(board: Board) -> Deal:
    """Raises BadRequest."""
    has_columns = bool(board.variant.spec.layout.columns)
    text = "\n".join(_format_line(line, bar=has_columns and line.key.isdecimal()) for line in board.lines)
    try:
        return parse_deal(text, name=board.name, overrides=overrides_of(board) | {"game": str(board.variant)})
    except BadFile as error:  # Line numbers would mean nothing here.
        raise BadRequest(error.cause.partition(" (see also line")[0]) from None


def _line(key: str, cards: Iterable[Card | None], face_down: int = 0) -> BoardLine:
    return BoardLine(key=key, cards=[str(card or "--") for card in cards], face_down=face_down)


def _cards_in(line: BoardLine) -> list[str]:
    """A foundation's top card stands for all below it."""
    if line.key != "foundation":
        return line.cards
    tops = [Card.parse(name) for name in line.cards if name not in ("??", "--")]
    return [str(card) for top in tops for card in SUIT_CARDS[top.suit][: top.rank]]


def _format_line(line: BoardLine, *, bar: bool) -> str:
    """The bar is always written, or a column with no face-down cards could be read as newly dealt."""
    words = [*line.cards[: line.face_down], *["|"] * bar, *line.cards[line.face_down :]]
    return f"{line.key}: {' '.join(words)}"
