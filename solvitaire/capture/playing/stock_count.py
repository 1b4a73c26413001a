"""Finds what no picture shows, by drawing: Klondike's draw count, and the cards in stock and waste."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solvitaire.rules import UNKNOWN, Card, Deal, Move, Variant
from solvitaire.rules.moves import DRAW, RECYCLE
from solvitaire.solving.explorer import is_opening

Observe = Callable[[Move], Deal | None]
"""Makes the move, and returns the best guess at the position after it. None if it has no effect."""


class Counted(NamedTuple):
    deal: Deal
    moves: int
    """How many were made to count it. They still stand."""


def needs_counting(deal: Deal) -> bool:
    """Whether the picture of this position leaves open how many cards its stock or its waste has."""
    match deal.variant.game:
        case "klondike":
            return bool(deal.stock and deal.waste)
        case "pyramid":
            return bool(deal.stock or deal.waste) and not is_opening(deal)
        case "tripeaks":
            return bool(deal.stock) and not is_opening(deal)
    return False


def count_stock(deal: Deal, observe: Observe, *, find_draw: bool) -> Counted:
    """`deal` is the best guess at the position on the screen. Raises InvalidDeal."""
    counter = _Counter(deal, observe)
    stock = counter.draw_all() if needs_counting(deal) else len(deal.stock)
    waste = len(deal.waste)
    if deal.variant.game == "klondike":
        waste += len(deal.stock) - stock
        if find_draw and stock + waste > 1:
            deal = replace(deal, variant=counter.draw_count())
    elif deal.variant.game == "pyramid" and deal.waste:
        # With no redeal left, the cards under the waste's top stay uncounted.
        waste = counter.draw_all() - stock if counter.recycle() else waste
    if counter.no_redeal:
        deal = deal.with_options(redeals=0)
    in_stock, in_waste = _padded(deal.stock, stock), _padded(deal.waste[::-1], waste)[::-1]
    return Counted(replace(deal, stock=in_stock, waste=in_waste), counter.moves)


def _padded(top_first: tuple[Card, ...], count: int) -> tuple[Card, ...]:
    return (top_first + (UNKNOWN,) * count)[:count]


class _Counter:
    def __init__(self, deal: Deal, observe: Observe) -> None:
        self._seen, self._observe = deal, observe
        self._draws: list[int] = []
        """How many cards each has turned."""
        self.moves, self.no_redeal = 0, False

    def draw_all(self) -> int:
        """Returns the number of cards drawn."""
        before, most = len(self._draws), self._seen.variant.spec.layout.stock
        while self._seen.stock and len(self._draws) < before + most and self._draw():
            pass
        return sum(self._draws[before:])

    def draw_count(self) -> Variant:
        """A draw that empties the stock may turn fewer cards than the others, so it tells nothing."""
        if self._seen.stock and not self._draws:
            self._draw()
        if not self._seen.stock and self._draws in ([], [1]) and self.recycle():
            self._draw()
        return Variant.KLONDIKE3 if max(self._draws, default=1) > 1 else Variant.KLONDIKE1

    def recycle(self) -> bool:
        self.no_redeal = not self._make(RECYCLE)
        return not self.no_redeal

    def _draw(self) -> bool:
        before = set(self._seen.waste)
        if made := self._make(DRAW):
            fan = set(self._seen.waste) - before - {UNKNOWN}
            self._draws.append(max(len(fan), 1) if self._seen.variant.game == "klondike" else 1)
        return made

    def _make(self, move: Move) -> bool:
        if seen := self._observe(move):
            self._seen, self.moves = seen, self.moves + 1
        return bool(seen)
