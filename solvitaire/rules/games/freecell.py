"""FreeCell. It keeps no score."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from solvitaire.rules.cards import PACK, UNKNOWN, Card
from solvitaire.rules.columns import FoundationPosition, check_runs
from solvitaire.rules.deal import Deal
from solvitaire.rules.moves import CELL, FOUNDATION, Move, Place, Shift
from solvitaire.rules.spec import GameSpec, Layout

CELLS = 4
"""Unless the deal has fewer."""
_LAYOUT = Layout(columns=(7,) * 4 + (6,) * 4, face_down=(0,) * 8, cells=CELLS, dealt_back_and_forth=True)


class FreeCell(FoundationPosition):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self.cells = list(deal.cells)

    def capacity(self, target: int) -> int:
        """The longest run that can move to a column, by way of the free cells and other empty columns."""
        spare_columns = self.columns.count([]) - (not self.columns[target])
        return (self._deal.free_cells - len(self.cells) + 1) << spare_columns

    def automatic_moves(self) -> list[Shift]:
        """The moves that a program with autoplay would make now. Under `autoplay`, one must come next."""
        tops: list[tuple[Card, Place]] = [(cards[-1], i) for i, cards in enumerate(self.columns) if cards]
        tops += [(card, CELL) for card in sorted(self.cells)]
        return [Shift(card, place, FOUNDATION) for card, place in tops if self._goes_home_safely(card)]

    def _goes_home_safely(self, card: Card) -> bool:
        """An ace, a two, or a card that nothing is left to build on."""
        if card == UNKNOWN or self.foundation[card.suit] != card.rank - 1:
            return False
        other_colour = "cs" if card.suit in "dh" else "dh"
        return card.rank <= 2 or all(self.foundation[suit] >= card.rank - 1 for suit in other_colour)

    def _layout(self) -> dict[str, Any]:
        return super()._layout() | {"cells": tuple(self.cells)}

    def _in_view(self) -> list[Card]:
        return super()._in_view() + self.cells

    def _candidates(self) -> Iterator[Move]:
        yield from self._shifts(FOUNDATION, CELL)
        for card in sorted(self.cells):
            yield from self._routes(card, CELL, FOUNDATION)

    def _objection(self, move: Move) -> str | None:
        if not isinstance(move, Shift):
            return self._foreign()
        if self._deal.autoplay and (due := self.automatic_moves()) and move not in due:
            return f"{due[0].card} goes to the foundation first, under autoplay"
        card, source, target = move
        if reason := self._route_objection(source, target):
            return reason
        if isinstance(source, int):
            column = self.columns[source]
            if not (column and column[-1] == card) and (reason := self._run_objection(card, source, target)):
                return reason
        elif source != CELL:
            return "nothing leaves the foundation" if source == FOUNDATION else self._foreign()
        elif card not in self.cells:
            return f"{card} is not in a cell"
        if target == CELL:
            return None if len(self.cells) < self._deal.free_cells else "no cell is free"
        return self._build_objection(card, target)

    def _run_objection(self, card: Card, source: int, target: Place) -> str | None:
        if reason := self._lift_objection(card, source, alone=not isinstance(target, int)):
            return reason
        assert isinstance(target, int)
        length, room = card.rank - self.columns[source][-1].rank + 1, self.capacity(target)
        return None if length <= room else f"the run has {length} cards, and there is room to move {room}"

    def _make(self, move: Move) -> None:
        assert isinstance(move, Shift)
        card, source, target = move
        run = (
            self._lift(card, source) if isinstance(source, int) else [self.cells.pop(self.cells.index(card))]
        )
        if isinstance(target, int):
            self.columns[target] += run
        elif target == CELL:
            self.cells.append(card)
        else:
            self.foundation[card.suit] += 1


def microsoft_draws(number: Any) -> Iterator[Any]:
    """The random numbers that shuffle a game: the C library's `rand`, seeded with the game's number.

    That has only 31 bits. FreeCell Pro, and fc-solve after it, vary its output to number 2**33 games.
    Being plain arithmetic, this also works on a numpy array of numbers.
    """
    state, is_second_range, is_third_range = number % 2**32, number >> 31 == 1, number >> 32
    mask, offset = 0x7FFF + 0x8000 * is_third_range, 0x8000 * is_second_range + is_third_range
    while True:
        state = (state * 214013 + 2531011) % 2**32
        yield (state >> 16 & mask) + offset


def microsoft_order(number: int) -> list[Card]:
    """Microsoft's game of this number, column after column."""
    cards, dealt, draws = sorted(PACK), [], microsoft_draws(number)
    while cards:
        chosen = next(draws) % len(cards)
        cards[chosen], cards[-1] = cards[-1], cards[chosen]
        dealt.append(cards.pop())
    return [card for column in range(8) for card in dealt[column::8]]


SPEC = GameSpec(
    title="FreeCell",
    position=FreeCell,
    layout=_LAYOUT,
    layout_for=lambda deal: _LAYOUT._replace(cells=deal.free_cells),
    piles=("foundation", "cells"),
    options={"autoplay": False, "free cells": CELLS},
    check=partial(check_runs, dealt=7, hint="only 7 cards are dealt"),
    shuffle=microsoft_order,
    last_number=2**33 - 1,
)
