"""Moves, and their one-line spelling."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from solvitaire.rules.cards import Card

Place = int | Literal["w", "f", "c"]
"""A column, counted from 0 (its spelling counts from 1), or the waste, the foundation or a free cell."""

WASTE: Place = "w"
FOUNDATION: Place = "f"
CELL: Place = "c"


class IllegalMove(ValueError):
    """The rules forbid the move; the message says why."""


class Shift(NamedTuple):
    """`9h 3>5`: a card, with all on top of it, goes from one place to another."""

    card: Card
    source: Place
    target: Place

    def __str__(self) -> str:
        return f"{self.card} {_format_place(self.source)}>{_format_place(self.target)}"


class Action(NamedTuple):
    """`draw`, `recycle`, `deal`, `remove 6h 7d` or `take 5h`."""

    verb: Literal["draw", "recycle", "deal", "remove", "take"]
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *map(str, self.cards)))


Move = Shift | Action

DRAW = Action("draw")
RECYCLE = Action("recycle")
DEAL = Action("deal")
"""Gives up a board of a series for the next."""

_LETTERS: dict[str, Place] = {"w": WASTE, "f": FOUNDATION, "c": CELL}


@lru_cache(maxsize=8192)
def parse_move(text: str) -> Move:
    """The move that `str` spells like this. Raises ValueError for any other text."""
    match text.split():
        case ["draw"]:
            return DRAW
        case ["recycle"]:
            return RECYCLE
        case ["deal"]:
            return DEAL
        case ["remove", *cards] if len(cards) in (1, 2):
            return Action("remove", tuple(map(Card.parse, cards)))
        case ["take", card]:
            return Action("take", (Card.parse(card),))
        case [card, route] if places := re.fullmatch(r"([wfc]|[1-9]|10)>([wfc]|[1-9]|10)", route):
            source, target = (_LETTERS.get(place) or int(place) - 1 for place in places.groups())
            return Shift(Card.parse(card), source, target)
    raise ValueError(f"{text!r} is not a move")


def _format_place(place: Place) -> str:
    return place if isinstance(place, str) else str(place + 1)
