"""What Pyramid and TriPeaks share: rows of cards, each covered by two of the next row."""

from typing import Any

from solvitaire.rules.cards import UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.position import Position


class RowPosition(Position):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self._left_cover = deal.variant.spec.layout.left_cover
        self.rows = [list(row) for row in deal.rows]
        self._places = {card: (r, i) for r, row in enumerate(self.rows) for i, card in enumerate(row) if card}
        self._places.pop(UNKNOWN, None)
        self._left = sum(len(row) - row.count(None) for row in self.rows)

    @property
    def won(self) -> bool:
        return not self._left

    def uncovered(self) -> list[Card]:
        """The cards of the rows that nothing lies on, from the top row down."""
        return [
            card
            for r, row in enumerate(self.rows)
            for i, card in enumerate(row)
            if card and self.is_open(r, i)
        ]

    def is_open(self, row: int, place: int) -> bool:
        """Whether nothing lies on this place of a row. Both count from 0."""
        if row == len(self._left_cover):
            return True
        left = self._left_cover[row][place]
        return not any(self.rows[row + 1][left : left + 2])

    def _is_uncovered(self, card: Card) -> bool:
        return card in self._places and self.is_open(*self._places[card])

    def _cards_left(self) -> int:
        return self._left

    def _clear(self, card: Card) -> int:
        """Takes a card out of the rows, and returns the row that it was in."""
        row, place = self._places.pop(card)
        self.rows[row][place] = None
        self._left -= 1
        return row

    def _layout(self) -> dict[str, Any]:
        return {"rows": tuple(map(tuple, self.rows))}
