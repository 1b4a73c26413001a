"""The registry of games: one line for each variant."""

from collections.abc import Iterator
from enum import Enum, EnumType
from functools import cached_property
from string import digits
from typing import Any

from solvitaire.rules.cards import SUIT_CARDS, SUITS, Card
from solvitaire.rules.options import OPTIONS
from solvitaire.rules.spec import GameSpec, game_spec

_MICROSOFTS = ("klondike1", "klondike3", "spider1", "spider2", "spider4", "freecell", "pyramid", "tripeaks")


class _MicrosoftsOnly(EnumType):
    """`for variant in Variant` gives Microsoft's eight, which are the ones with grades, screens and peers."""

    def __iter__(cls) -> Iterator[Any]:
        return map(cls, _MICROSOFTS)

    def __reversed__(cls) -> Iterator[Any]:
        yield from reversed([*cls.__iter__()])

    def __len__(cls) -> int:
        return len(_MICROSOFTS)


class Variant(Enum, metaclass=_MicrosoftsOnly):
    """A game with its draw count or number of suits.

    Less its digits, the value names the game's file in `rules/games` and its folder in `engine/games`.
    Iterating gives the variants of Microsoft Solitaire Collection. `ALL_VARIANTS` has the others too.
    """

    KLONDIKE1 = "klondike1"
    KLONDIKE2 = "klondike2"
    KLONDIKE3 = "klondike3"
    KLONDIKE4 = "klondike4"
    KLONDIKE5 = "klondike5"
    KLONDIKE6 = "klondike6"
    KLONDIKE7 = "klondike7"
    SPIDER1 = "spider1"
    SPIDER2 = "spider2"
    SPIDER4 = "spider4"
    FREECELL = "freecell"
    PYRAMID = "pyramid"
    TRIPEAKS = "tripeaks"

    def __str__(self) -> str:
        return f"{self.game} {self.number}" if self.number else self.game

    @classmethod
    def parse(cls, name: str) -> "Variant":
        """Reads `klondike 3` and `Klondike3` alike. Raises ValueError with the names that exist."""
        squeezed = "".join(name.lower().split())
        try:
            return cls(squeezed)
        except ValueError:
            if meant := [str(variant) for variant in USUAL_VARIANTS if variant.game == squeezed]:
                raise ValueError(f"which {squeezed}? Say {' or '.join(meant)}") from None
            if numbers := [
                str(v.number) for v in ALL_VARIANTS if v.number and v.game == squeezed.rstrip(digits)
            ]:
                raise ValueError(
                    f"unknown game {name!r}; its number is one of {', '.join(numbers)}"
                ) from None
            usual = ", ".join(map(str, USUAL_VARIANTS))
            raise ValueError(f"unknown game {name!r}; the games are {usual}") from None

    @cached_property
    def game(self) -> str:
        return self.value.rstrip(digits)

    @cached_property
    def number(self) -> int:
        """Klondike's draw count or Spider's suits; 0 in the other games."""
        return int(self.value.removeprefix(self.game) or 0)

    @cached_property
    def spec(self) -> GameSpec:
        return game_spec(self.game)

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """All its cards, suit after suit, each from ace to king."""
        return tuple(
            card for suit in self.spec.pack_suits.get(self.number, SUITS) for card in SUIT_CARDS[suit]
        )

    @cached_property
    def suits_matter(self) -> bool:
        return self.spec.suits_matter and len({card.suit for card in self.pack}) > 1

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """The value of every option in a new game, by key."""
        return {key: option.default for key, option in OPTIONS.items()} | dict(self.spec.options)

    def has(self, key: str) -> bool:
        """Whether its deals can have this pile or option."""
        return key in self.spec.piles or key in self.spec.options or (key in OPTIONS and OPTIONS[key].common)

    @property
    def redeals(self) -> float:
        """The recycles that a new game allows."""
        return self.defaults["redeals"]  # type: ignore[no-any-return]

    @property
    def opening_score(self) -> int:
        return self.defaults["score"]  # type: ignore[no-any-return]


def renamed_suits(variant: Variant, suits: set[str]) -> dict[str, str]:
    """Spider in any one or two suits becomes spades, or spades and hearts, keeping colours where it can."""
    written = {card.suit for card in variant.pack}
    if len(suits) > len(written):
        return {}
    return dict(zip(sorted(suits - written), sorted(written - suits, reverse=True), strict=False))


ALL_VARIANTS = tuple(Variant.__members__.values())
GAMES = tuple(dict.fromkeys(variant.game for variant in ALL_VARIANTS))
"""Their names, such as `klondike`."""
MICROSOFT_GAMES = tuple(dict.fromkeys(variant.game for variant in Variant))
USUAL_VARIANTS = (*Variant, *(variant for variant in ALL_VARIANTS if variant.game not in MICROSOFT_GAMES))
"""Microsoft's, and those of any other game. Messages list these, and workers load them in advance."""
