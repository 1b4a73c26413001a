"""GameSpec: all that files, flags, reports and the table need to know about a game."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from solvitaire.rules.cards import Card
from solvitaire.rules.goals import COMMON_KINDS, Kind

if TYPE_CHECKING:
    from solvitaire.rules.deal_fields import DealFields
    from solvitaire.rules.position import Position


class Layout(NamedTuple):
    """A game's opening layout, in numbers of cards. It has either columns or rows."""

    columns: tuple[int, ...] = ()
    face_down: tuple[int, ...] = ()
    """One number for each column, even if it is 0."""
    rows: tuple[int, ...] = ()
    left_cover: tuple[tuple[int, ...], ...] = ()
    """For each card above the last row, where the left one of its two covers lies in the next row."""
    stock: int = 0
    waste: int = 0
    """A game that deals a card to the waste plays onto it, so its waste is never empty."""
    cells: int = 0
    covered_face_down: bool = False
    """Whether a card in a row lies face down until it is uncovered."""
    stock_face_up: bool = False
    """Whether the stock's top card shows."""
    dealt_back_and_forth: bool = False
    """Whether Microsoft deals every second row across the columns from the right."""
    columns_in_any_order: bool = False
    """Whether programs differ in which columns they make the long ones."""

    def most_face_down(self, counts: Sequence[int]) -> tuple[int, ...]:
        """How many each column can have been dealt face down, if it has these now."""
        if not self.columns_in_any_order:
            return self.face_down
        longest_first = sorted(range(len(counts)), key=lambda column: -counts[column])
        dealt = sorted(self.face_down, reverse=True)
        return tuple(dealt[longest_first.index(column)] for column in range(len(counts)))


class Discards:
    """Which cards can leave play with no trace in a deal. In this base class, none."""

    def can_be_gone(self, absent: Counter[Card], count: int) -> bool:
        """Whether exactly `count` of the absent cards can have left play."""
        return count == 0

    def missing(self, absent: Counter[Card]) -> list[Card]:
        """The absent cards that cannot have left play."""
        return list(absent)


class UnderTheWaste(Discards):
    """Any card can lie under the top of a waste that is never turned over."""

    def can_be_gone(self, absent: Counter[Card], count: int) -> bool:
        return 0 <= count <= absent.total()

    def missing(self, absent: Counter[Card]) -> list[Card]:
        return []


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """Each file of `rules/games` ends in one, called `SPEC`."""

    title: str
    position: type["Position"]
    layout: Layout
    piles: tuple[str, ...]
    """Those of `stock`, `waste`, `foundation` and `cells` that it has."""
    goals: tuple[Kind, ...] = COMMON_KINDS
    options: Mapping[str, Any] = field(default_factory=dict)
    """The keys of `rules.options` that it has beside the common ones, each with its default in this game."""
    defaults_for: Callable[["DealFields"], Mapping[str, Any]] | None = None
    """The defaults that a deal's other options change, by key."""
    layout_for: Callable[["DealFields"], Layout] | None = None
    """The layout as a deal's options change it."""
    lowest_score: int = 0
    pack_suits: Mapping[int, str] = field(default_factory=dict)
    """The suits of the pack by the variant's number, where they are not `cdhs`."""
    suits_matter: bool = True
    discards: Discards = field(default_factory=Discards)
    check: Callable[["DealFields"], None] | None = None
    """Raises InvalidDeal for a position that has the right shape and cards, but that no play leads to."""
    shuffle: Callable[[int], Sequence[Card]] | None = None
    """The cards of a numbered deal in the order of its card file, if the game has a numbering of its own."""
    last_number: int | None = None

    @property
    def keeps_score(self) -> bool:
        return "score" in self.goals


@cache
def game_spec(game: str) -> GameSpec:
    """The spec of a game such as `klondike`."""
    spec: GameSpec = import_module(f"solvitaire.rules.games.{game}").SPEC
    return spec
