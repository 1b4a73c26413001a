"""The interface through which the explorer reads a game and makes moves in it."""

import math
from typing import NamedTuple, Protocol

from solvitaire.rules import Deal, Move
from solvitaire.solving.explorer.known_cards import is_opening

NO_RESTART = math.inf
RESTART_COST = 5
"""A restart needs a confirmation and a pause, which take about as long as this many moves."""


class UndoCosts(Protocol):
    """What undoing and restarting cost."""

    @property
    def undo_costs(self) -> bool:
        """Whether undoing costs score or moves. If so, the winning line is played after a restart."""

    @property
    def restart_cost(self) -> float:
        """How many moves a restart is worth. `NO_RESTART` unless it leads to the explorer's first deal."""


class AssumedCosts(NamedTuple):
    """The costs in a program that a person plays, and of which only the deal is known."""

    undo_costs: bool
    restart_cost: float

    @classmethod
    def of(cls, deal: Deal) -> "AssumedCosts":
        every_move_counts = deal.max_moves is not None or "score" in deal.goal.kind
        return cls(every_move_counts, RESTART_COST if is_opening(deal) else NO_RESTART)


class Table(UndoCosts, Protocol):
    """A move or an undo may silently fail, or do too much: the explorer looks after each one.

    Whatever a method raises passes through the explorer, which can then be run again.
    """

    def look(self, expected: Deal) -> Deal:
        """The position now, with `??` for any card that is not in view. Its counters and goal are ignored.

        `expected` is where the table should be. A table takes from it whatever it cannot tell, such as the
        number of cards in the stock.
        """

    def play(self, move: Move) -> None: ...

    def undo(self) -> None:
        """Takes back one move."""

    def restart(self) -> None:
        """Takes back every move, and restores the score and the count of moves."""
