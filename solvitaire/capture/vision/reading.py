"""What a picture was found to show."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from solvitaire.capture.vision.layout import Area, Doubt, Spot
from solvitaire.capture.vision.pictures import BadPicture, Box, Picture
from solvitaire.rules import Card, Deal, Variant
from solvitaire.rules.cards import PACK, UNKNOWN

_MAGENTA = (255, 0, 255)


class UncertainReading(BadPicture):
    """A game is there, but not all of it can be read with confidence."""


@dataclass(frozen=True)
class SeenCard:
    """A face-up card."""

    card: Card
    """`UNKNOWN` if too little of it shows."""
    spot: Spot
    box: Box
    """The whole card."""
    visible: Box
    """The part that no other card covers."""
    candidates: frozenset[Card] = field(default=frozenset(PACK), repr=False)
    """Every card that it could be by its looks alone."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """Every box is in the picture's own pixels. Places run from left to right, and include the empty ones."""

    variant: Variant
    cards: tuple[SeenCard, ...]
    backs: frozenset[Spot]
    """The face-down cards of the columns or rows."""
    columns: tuple[Box, ...]
    """Where each column's first card lies."""
    rows: tuple[tuple[Box, ...], ...]
    foundations: tuple[Box, ...]
    cells: tuple[Box, ...]
    stock: Box | None
    waste: Box | None
    """Its top card."""
    has_stock: bool
    best_guess: Deal | None
    """None if the cards make no position."""
    partial: Deal | None = None
    """The same with `UNKNOWN` for each card in doubt, but for a foundation's."""
    unsure: Mapping[Spot, tuple[Card, ...]] = field(default_factory=dict)
    """What each card in doubt could be, the likeliest first."""
    notes: tuple[str, ...]
    """What no picture of this position can tell, and what was assumed for it."""
    doubts: tuple[Doubt, ...]
    settled: bool
    """Whether every card lies in a pile and every pile was found. Which card is which may be in doubt."""

    @property
    def face_down(self) -> tuple[int, ...]:
        counts = Counter(spot.pile for spot in self.backs)
        return tuple(counts[column] for column in range(len(self.columns)))

    def deal(self) -> Deal:
        """The position, with `UNKNOWN` for all that is hidden. Raises UncertainReading."""
        if self.doubts or self.best_guess is None:
            raise UncertainReading("; ".join(doubt.text for doubt in self.doubts))
        return self.best_guess

    def pile(self, area: Area, number: int | None = None) -> list[SeenCard]:
        """The face-up cards of an area, or of one pile in it. The top card is last."""
        return [seen for seen in self.cards if seen.spot.area == area and number in (None, seen.spot.pile)]

    def shows(self, deal: Deal) -> bool:
        """Whether all that can be seen agrees with the deal, whose `UNKNOWN` agrees with any face.

        A card in doubt agrees with each of its candidates. Cells and foundations may be in any order.
        """
        if not self.settled or deal.variant.game != self.variant.game or self.has_stock != bool(deal.stock):
            return False
        found = {seen.spot: seen for seen in self.cards if seen.spot.area in ("column", "row")}
        wanted = tableau(deal)
        down = {spot for spot in wanted if deal.columns and spot.depth < deal.face_down[spot.pile]}
        if wanted.keys() != found.keys() | self.backs or (deal.columns and down != self.backs):
            return False
        waste, stock = self.pile("waste"), self.pile("stock")
        if bool(waste) != bool(deal.waste) or len(waste) > len(deal.waste):
            return False
        pairs = [(seen, wanted[spot]) for spot, seen in found.items()]
        pairs += [*zip(waste[::-1], deal.waste[::-1], strict=False), *zip(stock, deal.stock, strict=False)]
        return (
            all(card == UNKNOWN or card in seen.candidates for seen, card in pairs)
            and _same_cards(self.pile("cell"), deal.cells)
            and (deal.variant.game == "spider" or _same_cards(self.pile("foundation"), deal.foundation))
        )

    def marked(self, picture: Picture) -> Picture:
        """A copy with each card's name written on it, and a frame round each doubt."""
        copy = np.array(picture[..., :3])
        size = max((seen.box.width for seen in self.cards), default=100) / 200
        for seen in self.cards:
            label = Box(seen.box.x + round(70 * size), seen.box.y + 2, round(66 * size), round(32 * size))
            cv2.rectangle(copy, label, (0, 255, 255), cv2.FILLED)
            corner = label.x, label.bottom - round(5 * size)
            cv2.putText(
                copy, str(seen.card), corner, cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), 1, cv2.LINE_AA
            )
        for doubt in self.doubts:
            if doubt.box:
                cv2.rectangle(copy, doubt.box, _MAGENTA, max(2, round(6 * size)))
        return copy


def tableau(deal: Deal) -> dict[Spot, Card]:
    """The cards of the columns or rows."""
    area: Area = "column" if deal.columns else "row"
    return {
        Spot(area, number, depth): card
        for number, pile in enumerate(deal.columns or deal.rows)
        for depth, card in enumerate(pile)
        if card is not None
    }


def _same_cards(found: list[SeenCard], cards: tuple[Card, ...]) -> bool:
    return len(found) == len(cards) and all(any(card in seen.candidates for seen in found) for card in cards)
