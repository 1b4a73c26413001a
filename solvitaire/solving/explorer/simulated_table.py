"""A `Table` in memory for tests and benchmarks, which hides the cards that a real game hides."""

from dataclasses import replace

from solvitaire.rules import UNKNOWN, Card, Deal, IllegalMove, Move, start
from solvitaire.rules.rows import RowPosition
from solvitaire.solving.explorer.table_protocol import RESTART_COST


class SimulatedTable:
    """It shows one board at a time. An illegal move, or a return to a board, raises IllegalMove."""

    def __init__(self, deal: Deal, *, undo_costs: bool = False, restart_cost: float = RESTART_COST) -> None:
        self.undo_costs, self.restart_cost = undo_costs, restart_cost
        self.plays = self.undos = self.restarts = 0
        self.charged = 0
        """The undos that have cost something since the last restart."""
        self._positions = [start(deal)]

    @property
    def goal_met(self) -> bool:
        return self._positions[-1].goal_met

    @property
    def table_moves(self) -> float:
        """The cost of all plays, undos and restarts, in moves."""
        return self.plays + self.undos + (self.restarts and self.restarts * self.restart_cost)

    def look(self, expected: Deal | None = None) -> Deal:
        position = self._positions[-1]
        deal, layout = position.as_deal(), position.variant.spec.layout
        rows = deal.rows
        if layout.covered_face_down:
            assert isinstance(position, RowPosition)
            rows = tuple(
                tuple(card and (card if position.is_open(r, i) else UNKNOWN) for i, card in enumerate(row))
                for r, row in enumerate(rows)
            )
        shown_stock = deal.stock[: layout.stock_face_up]
        return replace(
            deal,
            columns=tuple(map(_hide_first, deal.columns, deal.face_down)),
            rows=rows,
            later_boards=(),
            stock=shown_stock + (UNKNOWN,) * (len(deal.stock) - len(shown_stock)),
            waste=_hide_first(deal.waste, len(deal.waste) - (deal.variant.number or 1)),
        )

    def play(self, move: Move) -> None:
        position = self._positions[-1].copy()
        position.play(move)
        self._positions.append(position)
        self.plays += 1

    def undo(self) -> None:
        if len(self._positions) > 1:
            self._keep(len(self._positions) - 1)
        self.undos += 1
        self.charged += self.undo_costs

    def restart(self) -> None:
        self._keep(1)
        self.restarts += 1
        self.charged = 0

    def _keep(self, count: int) -> None:
        if self._positions[count - 1].board_number < self._positions[-1].board_number:
            raise IllegalMove("that board is gone")
        del self._positions[count:]


def _hide_first(pile: tuple[Card, ...], count: int) -> tuple[Card, ...]:
    return tuple(UNKNOWN if place < count else card for place, card in enumerate(pile))
