"""Makes the explorer's next plan, and takes a series one board at a time.

Leaving a board cannot be undone. So the board is first explored as a game of its own, towards an aim that
suits the goal. Where no line could do better than one that reaches the aim, that line is played. Otherwise
every card that can be seen is turned up, and the solver chooses how to leave the board.
"""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from solvitaire.rules import CLEAR, UNKNOWN, Deal, Goal, Move, replay
from solvitaire.rules.goals import MAX_NUMBER, Kind
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.board_planner import BoardPlanner
from solvitaire.solving.explorer.goal_check import most_to_clear, why_impossible
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.plan import Plan
from solvitaire.solving.explorer.routes import Routes
from solvitaire.solving.explorer.table_protocol import AssumedCosts, UndoCosts
from solvitaire.solving.explorer.tuning import full_limits
from solvitaire.solving.service import Solve

_COUNTED: dict[Kind, Kind] = {
    "best score": "score",
    "most": "rank",
    "most cards": "cards",
    "most boards": "boards",
}
"""For each open-ended goal, the goal that counts the same thing."""


class Planner(NamedTuple):
    """Makes the next plan for a history, which it does not change."""

    history: History
    table: UndoCosts
    solve: Solve
    limits: Limits

    def plan(self) -> Plan | Result:
        return (_SeriesPlanner if self.history.known.is_series else BoardPlanner)(*self).plan()


class _SeriesPlanner:
    def __init__(self, history: History, table: UndoCosts, solve: Solve, limits: Limits) -> None:
        self._history, self._solve, self._limits = history, solve, limits
        self._routes, self._undo_costs = Routes(history, table), table.undo_costs
        self._start, self._depth = history.board_start, len(history.moves)
        self._deal = history.positions[self._start].as_deal()
        """As this board began, with what was left of the goal."""
        self._known_boards = tuple(takewhile(lambda board: not board.has_unknown, self._deal.later_boards))

    def plan(self) -> Plan | Result:
        position = self._history.position
        if position.goal_met and (position.awaits_board or not position.goal.open_ended):
            return self._routes.plan_for(self._depth, [], won=True) or Plan(final=True)
        if position.awaits_board:
            return self._given_up("the moves or the boards have run out")
        if aim := self._sufficient_aim():
            plan = self._in_series(self._on_this_board(aim, clean=True).plan())
        else:
            plan = self._explore() if self._deal.board.has_unknown else None
        return plan or self._in_series(self._on_this_board(CLEAR).reveal()) or self._best_line()

    def _sufficient_aim(self) -> Goal | None:
        """A goal for this board alone, such that no line does better than any line that meets it."""
        deal, goal = self._deal, self._deal.goal
        if goal == Goal("boards", 1):
            return None if deal.max_moves is not None and deal.deals != 1 else CLEAR
        if goal.kind in ("rank", "card", "cards") and not why_impossible(self._alone(goal)):
            return goal
        if goal.open_ended or goal.kind == "score" or deal.max_moves is not None:
            return None
        if goal.kind in ("boards", "card") or deal.layout.waste:  # Where play is onto it, only rows count.
            return CLEAR
        if goal.kind == "rank":
            return replace(goal, count=most_to_clear(self._alone(goal)), and_clear=True)
        return None

    def _explore(self) -> Plan | None:
        """Meets the goal if the known cards do; else turns up the rows' cards by playing to clear them."""
        goal = self._deal.goal
        if goal.kind == "score" and (plan := self._in_series(self._on_this_board(goal).win_from_here())):
            return plan
        if not any(UNKNOWN in row for row in self._deal.rows):
            return None
        found = self._on_this_board(CLEAR).plan()
        return self._in_series(found) if isinstance(found, Plan) and not found.final else None

    def _alone(self, goal: Goal) -> Deal:
        return replace(self._deal, goal=goal, deals=None, later_boards=())

    def _on_this_board(self, aim: Goal, *, clean: bool = False) -> BoardPlanner:
        """With `clean`, its final line is the one to be played, so it must mind what undoing costs."""
        history = History(self._alone(aim), self._history.moves[self._start :])
        history.undone = self._history.undone
        costs = AssumedCosts(clean and self._undo_costs, self._routes.restart_cost)
        return BoardPlanner(history, costs, self._solve, self._limits)

    def _in_series(self, plan: Plan | Result | None) -> Plan | None:
        """A plan for this board alone, as one for the series. None if it clears the board by the way."""
        if not isinstance(plan, Plan):
            return None
        line = [*self._history.moves[self._start : self._depth - len(plan.back_out)], *plan.moves]
        if not plan.final and replay(self._alone(CLEAR), line).won:
            return None
        return self._routes.plan_for(self._start, line)

    def _best_line(self) -> Plan | Result:
        """The solver's line from the board's start, unless one from here is as good and quicker to play."""
        best = self._search(self._start)
        plan = self._routes.plan_for(self._start, best.moves, won=best.verdict is Verdict.SOLVED)
        if not plan or best.verdict not in (Verdict.SOLVED, Verdict.REVEAL):
            if best.verdict is Verdict.UNSOLVABLE and self._start:
                # Other play on the earlier boards has not been ruled out, so this proves nothing of the deal.
                return self._given_up(f"the goal cannot be met from board {self._history.board_number}")
            return replace(best, moves=(), score=self._history.known.score)
        if plan.back_out and (here := self._search(self._depth)).verdict is best.verdict:
            ours, theirs = self._standing(self._depth, here.moves), self._standing(self._start, best.moves)
            other = self._routes.plan_for(self._depth, here.moves, won=here.verdict is Verdict.SOLVED)
            if other and all(mine >= rival for mine, rival in zip(ours, theirs, strict=True)):
                return min(plan, other, key=self._routes.cost)
        return plan

    def _search(self, depth: int) -> Result:
        """Searches the boards that are known in full, and takes any others to be unlisted."""
        deal = replace(self._history.positions[depth].as_deal(), later_boards=self._known_boards)
        goal = deal.goal
        if goal.open_ended and self._known_boards != self._deal.later_boards:
            # More boards are to come, which an open-ended goal would ignore.
            onwards = replace(deal, goal=replace(goal, kind=_COUNTED[goal.kind], count=MAX_NUMBER))
            if (result := self._solve(onwards, self._limits)).verdict is Verdict.REVEAL:
                return result
        return self._solve(deal, full_limits(self._limits, deal))

    def _standing(self, depth: int, moves: tuple[Move, ...]) -> tuple[int, ...]:
        """The progress, lives and moves that are left after this line. Once the goal is met, none matters."""
        end = replay(self._history.known, (*self._history.moves[:depth], *moves))
        if end.goal_met and not end.goal.open_ended:
            return MAX_NUMBER, MAX_NUMBER, MAX_NUMBER
        return end.progress.done, end.deals or 0, end.moves_left or 0

    def _given_up(self, why: str) -> Result:
        return Result(verdict=Verdict.UNDECIDED, score=self._history.known.score, message=why)
