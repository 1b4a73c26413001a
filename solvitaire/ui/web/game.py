"""A game as the page keeps it. The server remembers none: each request brings the cards and the moves."""

import re
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.rules import Card, Deal, Move, Position, Shift, parse_move, start
from solvitaire.rules.cards import ACE
from solvitaire.rules.columns import FoundationPosition
from solvitaire.rules.games.freecell import CELLS, FreeCell
from solvitaire.rules.moves import CELL, FOUNDATION

MAX_MOVES = 10_000
FREECELL_FOUNDATIONS = "hcds"  # As Microsoft Solitaire Collection lays them out.

CardName = Annotated[str, Field(pattern=r"^((10|[2-9AJQK])[cdhs]|\?\?|--)$")]


class Refusal(ValueError):
    """The request cannot be met. The message is for the player."""


class Message(BaseModel):
    """What the page and the server send each other."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")


class Game(Message):
    cards: str = Field(max_length=20_000)
    """The card file that the game began with."""
    moves: list[Annotated[str, Field(max_length=20)]] = Field(max_length=MAX_MOVES)
    """Spelt as in a solution file. A digit after `>c` or `>f` chooses the cell or foundation: `Ks 1>c3`."""

    @classmethod
    def of(cls, deal: Deal, moves: tuple[Move, ...] = ()) -> "Game":
        if len(moves) > MAX_MOVES:
            raise Refusal(f"the table plays at most {MAX_MOVES:,} moves")
        return cls(cards=format_deal(deal), moves=list(map(str, moves)))

    def deal(self) -> Deal:
        return parse_deal(self.cards)

    def played(self) -> "Table":
        return Table(self.deal(), self.moves)


class Table:
    """A position, and what the rules don't care about: which cell or foundation holds which card."""

    def __init__(self, deal: Deal, moves: list[str]) -> None:
        self.deal = deal
        self.position: Position = start(deal)
        self.moves: list[Move] = []
        self.cells: list[Card | None] = []
        self.foundations: list[str | None] = []
        """The suit of each."""
        if isinstance(self.position, FreeCell):
            self.cells = [*deal.cells, *[None] * CELLS][:CELLS]
            self.foundations = list(FREECELL_FOUNDATIONS)
        elif isinstance(self.position, FoundationPosition):
            self.foundations = [*(card.suit for card in deal.foundation), *[None] * 4][:4]
        for text in moves:
            self._play(text)

    def free_seats(self, move: Shift) -> list[int]:
        """The cells or foundations that the move could end on, counted from 0."""
        if move.target == CELL:
            return [seat for seat, card in enumerate(self.cells) if card is None]
        if move.card.suit in self.foundations:
            return [self.foundations.index(move.card.suit)]
        return [seat for seat, suit in enumerate(self.foundations) if suit is None]

    def _play(self, text: str) -> None:
        seated = re.fullmatch(r"(.*>[cf])([1-4])", text)
        try:
            move = parse_move(seated[1] if seated else text)
        except ValueError as error:
            raise Refusal(str(error)) from None
        self.position.play(move)
        self.moves.append(move)
        if isinstance(move, Shift):
            self._reseat(move, int(seated[2]) - 1 if seated else None)

    def _reseat(self, move: Shift, wanted: int | None) -> None:
        if move.source == CELL:
            self.cells[self.cells.index(move.card)] = None
        elif move.source == FOUNDATION and move.card.rank == ACE:
            self.foundations[self.foundations.index(move.card.suit)] = None
        if move.target in (CELL, FOUNDATION):
            free = self.free_seats(move)
            seat = wanted if wanted in free else free[0]
            if move.target == CELL:
                self.cells[seat] = move.card
            else:
                self.foundations[seat] = move.card.suit
