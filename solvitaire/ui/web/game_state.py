"""A game as the page sends it. The server is stateless: each request brings the cards and the moves."""

import re
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.rules import UNKNOWN, Card, Deal, Move, Position, Shift, parse_move, start, unseen_cards
from solvitaire.rules.cards import ACE
from solvitaire.rules.columns import FoundationPosition
from solvitaire.rules.moves import CELL, FOUNDATION
from solvitaire.solving.explorer.known_cards import boards_of, cards_of

MAX_MOVES = 10_000
FREECELL_FOUNDATIONS = "hcds"  # As Microsoft Solitaire Collection lays them out.

_WITH_SLOT = re.compile(r"(.*>[cf])([1-4])")

CardName = Annotated[str, Field(pattern=r"^((10|[2-9AJQK])[cdhs]|\?\?|--)$")]


class BadRequest(ValueError):
    """The request cannot be met. The message is for the player."""


class Message(BaseModel):
    """The base of every JSON request and response."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")


class Game(Message):
    cards: str = Field(max_length=30_000)
    """The card file that the game began with."""
    moves: list[Annotated[str, Field(max_length=20)]] = Field(max_length=MAX_MOVES)
    """Spelt as in a solution file. A digit after `>c` or `>f` chooses the cell or foundation: `Ks 1>c3`."""

    @classmethod
    def of(cls, deal: Deal, moves: tuple[Move, ...] = ()) -> "Game":
        if len(moves) > MAX_MOVES:
            raise BadRequest(f"the table plays at most {MAX_MOVES:,} moves")
        return cls(cards=format_deal(deal), moves=list(map(str, moves)))

    def deal(self) -> Deal:
        return parse_deal(self.cards)

    def played(self) -> "PlayedGame":
        return PlayedGame(self.deal(), self.moves)


def with_slot_of(move: Move, spelling: str) -> str:
    """The move, into the cell or foundation that this other move's spelling chooses."""
    with_slot = _WITH_SLOT.fullmatch(spelling)
    return f"{move}{with_slot[2] if with_slot else ''}"


class PlayedGame:
    """The position after a game's moves, and which slot each cell card and foundation is drawn in."""

    def __init__(self, deal: Deal, moves: list[str]) -> None:
        self.deal = deal
        self.position: Position = start(deal)
        self.moves: list[Move] = []
        self.on_new_board = False
        """Whether the last move brought the next board of a series."""
        self.cells: list[Card | None] = []
        self.foundations: list[str | None] = []
        """The suit in each slot."""
        if cells := deal.layout.cells:
            self.cells = [*deal.cells, *[None] * cells][:cells]
            self.foundations = list(FREECELL_FOUNDATIONS)
        elif isinstance(self.position, FoundationPosition):
            self.foundations = [*(card.suit for card in deal.foundation), *[None] * 4][:4]
        for text in moves:
            self._play(text)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that a `??` of the board on the table could be."""
        boards, number = boards_of(self.deal), self.position.board_number
        return unseen_cards(boards[number - 1]) if number <= len(boards) else ()

    @property
    def on_unseen_board(self) -> bool:
        """Whether the last move brought a board of which no card is known."""
        listed = boards_of(self.deal)[self.position.board_number - 1 :] if self.on_new_board else None
        return listed is not None and (not listed or set(cards_of(listed[0])) == {UNKNOWN})

    def free_slots(self, move: Shift) -> list[int]:
        """The cell or foundation slots that the move could end on, counted from 0."""
        if move.target == CELL:
            return [slot for slot, card in enumerate(self.cells) if card is None]
        if move.card.suit in self.foundations:
            return [self.foundations.index(move.card.suit)]
        return [slot for slot, suit in enumerate(self.foundations) if suit is None]

    def _play(self, text: str) -> None:
        with_slot = _WITH_SLOT.fullmatch(text)
        try:
            move = parse_move(with_slot[1] if with_slot else text)
        except ValueError as error:
            raise BadRequest(str(error)) from None
        board = self.position.board_number
        self.position.play(move)
        self.on_new_board = self.position.board_number > board
        self.moves.append(move)
        if isinstance(move, Shift):
            self._update_slots(move, int(with_slot[2]) - 1 if with_slot else None)

    def _update_slots(self, move: Shift, wanted: int | None) -> None:
        if move.source == CELL:
            self.cells[self.cells.index(move.card)] = None
        elif move.source == FOUNDATION and move.card.rank == ACE:
            self.foundations[self.foundations.index(move.card.suit)] = None
        if move.target in (CELL, FOUNDATION):
            free = self.free_slots(move)
            slot = wanted if wanted in free else free[0]
            if move.target == CELL:
                self.cells[slot] = move.card
            else:
                self.foundations[slot] = move.card.suit
