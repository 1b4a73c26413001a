"""A position as piles of cards, which is all that the page needs in order to draw any game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solvitaire.rules import Card, unseen_cards
from solvitaire.rules.cards import KING, SUIT_CARDS
from solvitaire.rules.columns import ColumnPosition, FoundationPosition
from solvitaire.rules.games.spider import Spider
from solvitaire.rules.rows import RowPosition
from solvitaire.ui.web.game import Table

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
    """How many of its last cards no other card hides or holds down."""
    suit: str | None = None
    """Of a foundation that is kept for one suit."""


def piles(table: Table) -> list[Pile]:
    """In reading order."""
    if isinstance(table.position, RowPosition):
        return [*_rows(table.position), *_talon(table)]
    assert isinstance(table.position, ColumnPosition)
    return [*_talon(table), *_cells(table), *_foundations(table), *_columns(table.position)]


def _talon(table: Table) -> Iterator[Pile]:
    position = table.position
    game, stock = position.variant.game, position.stock[::-1]
    if position.variant.has("stock"):
        face_up = int(game == "pyramid" and bool(stock))
        yield Pile("stock", "stock", stock, face_down=len(stock) - face_up, in_view=face_up)
    if position.variant.has("waste"):
        yield Pile("waste", "waste", position.waste, in_view=position.variant.number or 1)


def _cells(table: Table) -> Iterator[Pile]:
    for seat, card in enumerate(table.cells):
        yield Pile(f"c{seat + 1}", "cell", [card] if card else [], seat)


def _foundations(table: Table) -> Iterator[Pile]:
    position = table.position
    if isinstance(position, FoundationPosition):
        for seat, suit in enumerate(table.foundations):
            cards = SUIT_CARDS[suit][: position.foundation[suit]] if suit else ()
            yield Pile(f"f{seat + 1}", "foundation", cards, seat, suit=suit if table.cells else None)
    elif isinstance(position, Spider):
        suits = _suits_gone_before(table) + [card.suit for card in position.cleared[::KING]]
        for seat in range(SPIDER_SUITS):
            yield Pile(f"f{seat + 1}", "foundation", SUIT_CARDS[suits[seat]] if suits[seat:] else (), seat)


def _suits_gone_before(table: Table) -> list[str]:
    """The Spider suits that had lifted off before the deal was written down, where that is certain."""
    deal = table.deal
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
                face_down = int(position.variant.game == "tripeaks" and not is_open)
                yield Pile(f"r{row + 1}-{place + 1}", "row", [card], place, row, face_down, int(is_open))
