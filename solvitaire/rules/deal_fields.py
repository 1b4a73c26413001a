"""The fields of a deal, before anything has checked them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solvitaire.rules.cards import SUIT_CARDS, UNKNOWN, Card
from solvitaire.rules.options import FIELD_NAMES, Options
from solvitaire.rules.spec import Layout
from solvitaire.rules.variants import Variant

Pile = tuple[Card, ...]

PILES = ("stock", "waste", "foundation", "cells")
"""The piles beside the columns or rows, in canonical order."""

MAX_BOARDS = 100
"""In a series, the first included."""


class Board(NamedTuple):
    """The piles of one board of a series, as in `Deal`."""

    rows: tuple[tuple[Card | None, ...], ...]
    stock: Pile
    waste: Pile = ()

    @classmethod
    def unseen(cls, variant: Variant) -> "Board":
        """A new board with `??` for every card."""
        layout = variant.spec.layout
        rows = tuple((UNKNOWN,) * width for width in layout.rows)
        return cls(rows, (UNKNOWN,) * layout.stock, (UNKNOWN,) * layout.waste)

    @property
    def has_unknown(self) -> bool:
        return any(UNKNOWN in pile for pile in (*self.rows, self.stock, self.waste))


@dataclass(frozen=True, kw_only=True)
class DealFields(Options):
    """They follow the card file. Those from `name` on play no part in equality, nor in the deal's ID."""

    variant: Variant
    columns: tuple[Pile, ...] = ()
    """The playable card is last."""
    face_down: tuple[int, ...] = ()
    """For each column, how many of its first cards lie face down."""
    rows: tuple[tuple[Card | None, ...], ...] = ()
    """From the top; None is a removed card."""
    stock: Pile = ()
    """The first card leaves first."""
    waste: Pile = ()
    """The last card is on top."""
    foundation: Pile = ()
    """The top card of each started suit, in suit order."""
    cells: Pile = ()
    """In suit order, then by rank."""
    later_boards: tuple[Board, ...] = ()
    """Those of a series that are listed after the one on the table."""
    name: str = field(default="", compare=False)
    assumed: str = field(default="", compare=False)
    """What the reader of its file had to guess, if anything."""
    ranks_only: bool = field(default=False, compare=False)
    """Whether its file gave no suits, so that the reader made them up."""
    clock: int | None = field(default=None, compare=False)
    """The seconds that a challenge allows. It changes no answer, but makes a short line matter."""

    @property
    def is_series(self) -> bool:
        """A `Deal` with later boards or a goal in boards always has `deals`."""
        return self.deals is not None

    @property
    def board(self) -> Board:
        """The one on the table, in Pyramid and TriPeaks."""
        return Board(self.rows, self.stock, self.waste)

    def option(self, key: str) -> Any:
        return getattr(self, FIELD_NAMES[key])

    @property
    def defaults(self) -> dict[str, Any]:
        """The value of every option that is not given, by key. One option can change another's default."""
        defaults_for = self.variant.spec.defaults_for
        return {**self.variant.defaults, **defaults_for(self)} if defaults_for else self.variant.defaults

    @property
    def layout(self) -> Layout:
        """The game's, under this deal's options."""
        spec = self.variant.spec
        return spec.layout_for(self) if spec.layout_for else spec.layout

    def changed_options(self) -> dict[str, Any]:
        """The options that differ from their defaults, by key, in canonical order."""
        defaults = self.defaults
        return {key: value for key in defaults if (value := self.option(key)) != defaults[key]}

    def piles(self) -> Iterator[tuple[str | int, Sequence[Card]]]:
        """Every card on the table, by the key of its line in a card file."""
        yield from enumerate(self.columns, 1)
        yield from enumerate(([card for card in row if card is not None] for row in self.rows), 1)
        yield from (("stock", self.stock), ("waste", self.waste), ("cells", self.cells))
        yield "foundation", [card for top in self.foundation for card in SUIT_CARDS[top.suit][: top.rank]]
