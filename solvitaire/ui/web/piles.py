"""A position as piles of cards, which is all that the page needs in order to draw any game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solvitaire.rules import Card, unseen_cards
from solvitaire.rules.cards import KING, SUIT_CARDS
from solvitaire.rules.columns import ColumnPosition, FoundationPosition
from solvitaire.rules.games.spider import Spider
from solvitaire.rules.rows import RowPosition
from solvitaire.ui.web.game_state import PlayedGame

Kind = Literal["stock", "waste", "cell", "foundation", "column", "row"]

SPIDER_SUITS = 8


@dataclass(frozen=True)
class Pile:
    id: str
    kind: Kind
    cards: Sequence[Card]
    """The top card is last."""
    place: int = 0
    """Among the piles of its kind, or within its row, from 0."""
    row: int = 0
    face_down: int = 0
    in_view: int = 1
    """How many of its last cards are not covered by another card."""
    suit: str | None = None
    """Of a foundation that is kept for one suit."""


def piles(played: PlayedGame) -> list[Pile]:
    """In reading order."""
    if isinstance(played.position, RowPosition):
        return [*_rows(played.position), *_stock_and_waste(played)]
    assert isinstance(played.position, ColumnPosition)
    return [*_stock_and_waste(played), *_cells(played), *_foundations(played), *_columns(played.position)]


def cards_by_spot(played: PlayedGame) -> dict[tuple[str, int], Card]:
    """By the ID of the pile, and the index in it."""
    return {(pile.id, index): card for pile in piles(played) for index, card in enumerate(pile.cards)}


def _stock_and_waste(played: PlayedGame) -> Iterator[Pile]:
    position = played.position
    stock = position.stock[::-1]
    if position.variant.has("stock"):
        face_up = int(position.variant.spec.layout.stock_face_up and bool(stock))
        yield Pile("stock", "stock", stock, face_down=len(stock) - face_up, in_view=face_up)
    if position.variant.has("waste"):
        yield Pile("waste", "waste", position.waste, in_view=position.variant.number or 1)


def _cells(played: PlayedGame) -> Iterator[Pile]:
    for slot, card in enumerate(played.cells):
        yield Pile(f"c{slot + 1}", "cell", [card] if card else [], slot)


def _foundations(played: PlayedGame) -> Iterator[Pile]:
    position = played.position
    if isinstance(position, FoundationPosition):
        for slot, suit in enumerate(played.foundations):
            cards = SUIT_CARDS[suit][: position.foundation[suit]] if suit else ()
            yield Pile(f"f{slot + 1}", "foundation", cards, slot, suit=suit if played.cells else None)
    elif isinstance(position, Spider):
        suits = _suits_completed_earlier(played) + [card.suit for card in position.cleared[::KING]]
        for slot in range(SPIDER_SUITS):
            yield Pile(f"f{slot + 1}", "foundation", SUIT_CARDS[suits[slot]] if suits[slot:] else (), slot)


def _suits_completed_earlier(played: PlayedGame) -> list[str]:
    """The Spider suits that had lifted off before the deal was written down, where that is certain."""
    deal = played.deal
    absent = list(deal.variant.pack)
    for card in (*deal.stock, *(card for column in deal.columns for card in column), *unseen_cards(deal)):
        if card in absent:
            absent.remove(card)
    return [card.suit for card in absent if card.rank == KING]


def _columns(position: ColumnPosition) -> Iterator[Pile]:
    for place, cards in enumerate(position.columns):
        yield Pile(str(place + 1), "column", cards, place, face_down=position.face_down[place])


def _rows(position: RowPosition) -> Iterator[Pile]:
    for row, cards in enumerate(position.rows):
        for place, card in enumerate(cards):
            if card:
                is_open = position.is_open(row, place)
                face_down = int(position.variant.spec.layout.covered_face_down and not is_open)
                yield Pile(f"r{row + 1}-{place + 1}", "row", [card], place, row, face_down, int(is_open))
