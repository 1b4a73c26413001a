"""Whether a deal is a position of its game. The kernels check no bounds, so they rely on all of this."""

from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

from solvitaire.rules.card_counts import pack_fault
from solvitaire.rules.cards import PACK, UNKNOWN, Card
from solvitaire.rules.deal_fields import MAX_BOARDS, PILES, Board, DealFields
from solvitaire.rules.goals import MAX_NUMBER, SCORE_KINDS
from solvitaire.rules.options import FIELD_NAMES, OPTIONS
from solvitaire.rules.spec import Layout, game_spec
from solvitaire.rules.variants import GAMES, Variant

_CARDS = frozenset((*PACK, UNKNOWN))


class InvalidDeal(ValueError):
    """No game reaches this position. `keys` are the lines of its card file that show it, if any do."""

    def __init__(self, cause: str, *keys: str | int) -> None:
        super().__init__(cause)
        self.keys = tuple(map(str, keys))


def check(deal: DealFields) -> None:
    """Raises InvalidDeal for the first fault, looking first for those that would explain the others."""
    _check_fields(deal)
    _check_options(deal)
    spec, layout = deal.variant.spec, deal.layout
    _check_shape(deal, layout)
    _check_pack(deal)
    _check_piles(deal, layout)
    _check_columns(deal, layout)
    _check_covers(deal, layout)
    if spec.check:
        spec.check(deal)
    _check_goal(deal)
    _check_series(deal)


def _check_fields(deal: DealFields) -> None:
    parts = (deal.stock, deal.waste, deal.foundation, deal.cells, *deal.columns, *deal.rows)
    if set(map(type, (deal.columns, deal.face_down, deal.rows, *parts))) != {tuple}:
        raise InvalidDeal("a deal is made of tuples, so that it cannot change")
    for key in chain((key for key in PILES if getattr(deal, key)), deal.changed_options()):
        if not deal.variant.has(key):
            raise InvalidDeal(f"{deal.variant.game} has no {key}", key)
    if not all(type(card) is Card and card in PACK for card in deal.foundation):
        raise InvalidDeal("the foundation holds something that is not a known card", "foundation")
    if len({card.suit for card in deal.foundation}) < len(deal.foundation):
        raise InvalidDeal("the foundation lists only the top card of each suit", "foundation")


def _check_shape(deal: DealFields, layout: Layout) -> None:
    for what, found, wanted in (
        ("columns", deal.columns, layout.columns),
        ("face-down counts", deal.face_down, layout.face_down),
        ("rows", deal.rows, layout.rows),
    ):
        if len(found) != len(wanted):
            raise InvalidDeal(f"{deal.variant.game} has {len(wanted)} {what}, not {len(found)}")
    for number, (row, width) in enumerate(zip(deal.rows, layout.rows, strict=True), 1):
        if len(row) != width:
            raise InvalidDeal(
                f"row {number} needs {cards_in_words(width)}, not {len(row)} (-- is a removed card)", number
            )


def _check_pack(deal: DealFields) -> None:
    cards = list(chain.from_iterable(pile for _, pile in deal.piles()))
    if not set(map(type, cards)) <= {Card} or not _CARDS.issuperset(cards):
        raise InvalidDeal("the deal holds something that is not a card")
    if fault := pack_fault(deal):
        raise InvalidDeal(fault[0], *fault[1])


def _check_piles(deal: DealFields, layout: Layout) -> None:
    stock = len(deal.stock)
    if stock > layout.stock:
        raise InvalidDeal(f"the stock has {stock} cards, and {layout.stock} is the most", "stock")
    if layout.waste and not deal.waste:
        raise InvalidDeal("the waste needs its top card", "waste")
    if not layout.waste and (both := stock + len(deal.waste)) > layout.stock:
        raise InvalidDeal(f"stock and waste have {both} cards, and {layout.stock} is the most", "waste")
    if len(deal.cells) > layout.cells:
        there = "there is 1 cell" if layout.cells == 1 else f"there are {layout.cells} cells"
        raise InvalidDeal(f"{there}, not {len(deal.cells)}", "cells")


def _check_columns(deal: DealFields, layout: Layout) -> None:
    if any(type(down) is not int for down in deal.face_down):
        raise InvalidDeal("a count of face-down cards must be a whole number")
    for number, (cards, down, most) in enumerate(
        zip(deal.columns, deal.face_down, layout.most_face_down(deal.face_down), strict=True), 1
    ):
        if not 0 <= down <= most:
            raise InvalidDeal(
                f"column {number} has {cards_in_words(down)} face down, and is dealt {most}", number
            )
        if down and down >= len(cards):
            raise InvalidDeal(f"the last card of column {number} must be face up", number)


def _check_covers(deal: DealFields, layout: Layout) -> None:
    for number, ((row, below), covers) in enumerate(
        zip(pairwise(deal.rows), layout.left_cover, strict=True), 1
    ):
        for card, left in zip(row, covers, strict=True):
            if card is None and (cover := below[left] or below[left + 1]):
                raise InvalidDeal(f"row {number} has a removed card that {cover} still covers", number)


def _check_options(deal: DealFields) -> None:
    for key, option in OPTIONS.items():
        if not option.values.allows(deal.option(key)):
            raise InvalidDeal(f"'{key}' must be {option.values.must_be}", key)
    check_score(deal, deal.variant.spec.lowest_score)


def check_score(deal: DealFields, least: int) -> None:
    if deal.score < least:
        raise InvalidDeal(f"'score' must be a whole number from {least:,} to {MAX_NUMBER:,}", "score")


def _check_goal(deal: DealFields) -> None:
    """A goal that is merely out of reach passes: that deal is unsolvable."""
    goal, spec = deal.goal, deal.variant.spec
    if goal.kind in SCORE_KINDS and not spec.keeps_score:
        reason = "it keeps no score"
    elif goal.kind not in spec.goals:
        reason = f"it is for {' and '.join(game for game in GAMES if goal.kind in game_spec(game).goals)}"
    elif goal.and_clear and deal.is_series:
        reason = "in a series, each cleared board brings another, so leave out 'and clear'"
    elif goal.card and goal.card not in deal.variant.pack:
        reason = "its pack has no such card"
    else:
        return
    raise InvalidDeal(f"the goal '{goal}' has no meaning in {deal.variant}: {reason}", "goal")


def _check_series(deal: DealFields) -> None:
    boards = deal.later_boards
    if type(boards) is not tuple or not all(type(board) is Board for board in boards):
        raise InvalidDeal("the later boards are a tuple of Board")
    if boards and not deal.is_series:
        raise InvalidDeal(f"{deal.variant.game} is played on one board", "board")
    if len(boards) >= MAX_BOARDS:
        raise InvalidDeal(f"a series lists {MAX_BOARDS} boards at most")
    if deal.is_series and not any(map(any, deal.rows)):
        raise InvalidDeal("the board is cleared already, so leave it out of the series")
    for number, board in enumerate(boards, 2):
        try:
            check_board(deal.variant, board)
        except InvalidDeal as error:
            raise InvalidDeal(f"board {number}: {error}", f"board {number}") from None


@lru_cache(maxsize=4 * MAX_BOARDS)
def check_board(variant: Variant, board: Board) -> None:
    """Raises InvalidDeal. It remembers, since each position of a series holds all its later boards."""
    options: dict[str, Any] = {
        FIELD_NAMES[key]: value for key, value in (variant.defaults | {"deals": 1}).items()
    }
    check(DealFields(variant=variant, **options, **board._asdict()))


def cards_in_words(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
