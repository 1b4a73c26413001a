"""Playing cards."""

from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "cdhs"
ACE, KING = 1, 13
SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")
"""Turns suit symbols into letters, and drops the selector that phones add to them."""


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit from `SUITS`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"<{self}>"

    @staticmethod
    def parse(name: str) -> "Card":
        """The card with this canonical name, such as `10h`. Raises ValueError for any other text."""
        if name not in _BY_NAME:
            raise ValueError(f"{name!r} is not a card")
        return _BY_NAME[name]

    def builds_on(self, other: "Card") -> bool:
        """Whether this card is one rank below the other, and of the opposite colour."""
        return 0 < self.rank == other.rank - 1 and (self.suit in "dh") != (other.suit in "dh")


UNKNOWN = Card(0, "?")
"""`??`, a card not yet seen. It cannot be played, and nothing goes on it."""

SUIT_CARDS = {suit: tuple(Card(rank, suit) for rank in range(ACE, KING + 1)) for suit in SUITS}
PACK = tuple(card for cards in SUIT_CARDS.values() for card in cards)

_NAMES = {card: RANKS[card.rank - 1] + card.suit for card in PACK} | {UNKNOWN: "??"}
_BY_NAME = {name: card for card, name in _NAMES.items()}

TYPED_NAMES = {name.lower(): card for card in PACK for name in (str(card), str(card).replace("10", "T"))}
"""The known cards by their names in lower case, with `t` as well as `10`."""
