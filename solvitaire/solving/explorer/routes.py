"""Turns a line into the plan that takes the table there: by undoing, or by restarting."""

from collections.abc import Iterable

from solvitaire.rules import Move
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.plan import Plan, by_restarting, by_undoing
from solvitaire.solving.explorer.table_protocol import NO_RESTART, UndoCosts


class Routes:
    def __init__(self, history: History, table: UndoCosts) -> None:
        self._history, self._undo_costs = history, table.undo_costs
        self.restart_cost = NO_RESTART if history.board_start else table.restart_cost
        """A restart leads to the first board of a series, so it is of no use on a later one."""

    def cost(self, plan: Plan) -> float:
        return plan.cost(self.restart_cost)

    def plan_for(self, depth: int, moves: Iterable[Move], *, won: bool = False) -> Plan | None:
        """The plan that follows a line from that depth, as far as the goal or the first new card.

        None if it comes to neither, nor to another board. Under `best score` and `most`, only a line known
        to have `won` is final.
        """
        history = self._history
        position, line = history.positions[depth].copy(), history.moves[:depth]
        for move in moves:
            if position.shows_unknown or position.objection(move):
                won = False
                break
            position.play(move)
            line.append(move)
        final = position.goal_met and (won or not position.goal.open_ended)
        for_good = final or position.board_number > history.position.board_number
        if not (for_good or position.shows_unknown):
            return None
        made = history.moves
        undoing, restarting = by_undoing(made, line, final=final), by_restarting(made, line, final=final)
        if for_good and self.must_restart(undos=len(undoing.back_out)):
            return restarting
        return min(undoing, restarting, key=self.cost)

    def must_restart(self, *, undos: int) -> bool:
        """Whether to restart, because past undos or these further ones would cost score or moves."""
        return self._undo_costs and self.restart_cost != NO_RESTART and (self._history.undone or undos > 0)
