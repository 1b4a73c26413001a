"""What Pyramid and TriPeaks share: rows of cards, each covered by two of the next row, and series."""

from typing import Any

from solvitaire.rules.cards import UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.deal_fields import Board
from solvitaire.rules.moves import DEAL, IllegalMove, Move
from solvitaire.rules.position import Position
from solvitaire.rules.validity import InvalidDeal, check_board


class RowPosition(Position):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self._left_cover = deal.variant.spec.layout.left_cover
        self._later_boards = deal.later_boards
        self._lay_out(deal.board)

    def _lay_out(self, board: Board) -> None:
        self.rows, self.stock, self.waste = (
            [list(row) for row in board.rows],
            list(board.stock),
            list(board.waste),
        )
        self._places = {card: (r, i) for r, row in enumerate(self.rows) for i, card in enumerate(row) if card}
        self._places.pop(UNKNOWN, None)
        self._left = sum(len(row) - row.count(None) for row in self.rows)

    @property
    def won(self) -> bool:
        return not self._left

    def play(self, move: Move) -> None:
        if move != DEAL:
            super().play(move)
            if self.deals and not self._left:
                self.boards_cleared += 1
                self._next_board()
            return
        if reason := self.objection(move):
            raise IllegalMove(reason)
        assert self.deals
        self.deals -= 1
        self.moves_made += 1
        self._next_board()

    def name_board(self, board: Board) -> None:
        """Lets play go on while `awaits_board`. The board may hold `??`. Raises InvalidDeal."""
        if not self.awaits_board:
            raise InvalidDeal("the board on the table is listed already")
        check_board(self.variant, board)
        self._lay_out(board)
        self.awaits_board = False

    def _next_board(self) -> None:
        self.awaits_board = not self._later_boards
        self._lay_out(Board.unseen(self.variant) if self.awaits_board else self._later_boards[0])
        self._later_boards = self._later_boards[1:]
        self.board_number += 1
        self.redeals = self.variant.redeals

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
        return {"rows": tuple(map(tuple, self.rows)), "deals": self.deals, "later_boards": self._later_boards}
