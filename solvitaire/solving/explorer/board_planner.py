"""Chooses the cheapest way to the goal of one board, or else to a new card.

The shortest way to the next card is seldom a step towards a win. So the planner guesses all the unseen cards
(determinization), solves that deal, and follows its line until a card turns up. Only the verdict needs a
complete search. A "depth" is a number of moves from the start of the history.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from solvitaire.rules import UNKNOWN, Deal, Goal, Shift
from solvitaire.rules.cards import KING
from solvitaire.rules.moves import DRAW, FOUNDATION
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.goal_check import why_impossible
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of, randomly_filled
from solvitaire.solving.explorer.plan import Plan, by_undoing
from solvitaire.solving.explorer.routes import Routes
from solvitaire.solving.explorer.table_protocol import UndoCosts
from solvitaire.solving.explorer.tuning import full_limits, tuning_for
from solvitaire.solving.service import Solve

REVEAL_ONLY = Goal("rank", 9, KING)
"""No pack has nine kings, so under this goal the solver answers with the way to a new card."""
REVEAL_NODES = 20_000

Search = Callable[[int], Plan | None]
"""Looks for a plan that branches off at this depth."""


class BoardPlanner:
    """Plans for a history that is no series, and does not change it."""

    def __init__(self, history: History, table: UndoCosts, solve: Solve, limits: Limits) -> None:
        self._history, self._solve, self._limits = history, solve, limits
        self._routes = Routes(history, table)
        self._tuning = tuning_for(history.known.variant)
        self._depth = len(history.moves)
        self._rng = Random(limits.seed)

    def plan(self) -> Plan | Result:
        if reason := why_impossible(self._history.known):
            return Result(verdict=Verdict.UNSOLVABLE, score=self._history.known.score, message=reason)
        if plan := self._resume():
            return plan
        if self._history.known.goal.open_ended:
            return self.reveal() or self._full_search()  # Any unseen card may add to the value.
        if self._history.position.goal_met and (plan := self._routes.plan_for(self._depth, [])):
            return plan
        unseen = UNKNOWN in cards_of(self._history.known)
        return (self._explore() if unseen else self._finish()) or self._full_search()

    def reveal(self) -> Plan | None:
        """The way to a new card, whatever the goal. None once every card that can be seen has been."""
        if UNKNOWN not in cards_of(self._history.known):
            return None
        if plan := self._draw_whole_stock() or self._cheapest(self._reveal):
            return plan
        result = self._solve(replace(self._history.known, goal=REVEAL_ONLY), self._limits)
        return self._routes.plan_for(0, result.moves) if result.moves else None

    def win_from_here(self) -> Plan | None:
        """A way to the goal with the known cards and no undo, if a brief search finds one."""
        return self._win(self._depth)

    def _resume(self) -> Plan | None:
        """The rest of a winning line, after the table has dropped a move or sent cards home by itself."""
        made, line = self._history.moves, self._history.winning_line
        rest = list(by_undoing(made, line, final=True).moves)
        for move in made[len(line) - len(rest) :]:
            if move in rest:
                rest.remove(move)
            if isinstance(move, Shift) and move.target == FOUNDATION:
                rest = [later for later in rest if not (isinstance(later, Shift) and later.card == move.card)]
        plan = self._routes.plan_for(self._depth, rest, won=True) if line else None
        return plan if plan and plan.final else None

    def _explore(self) -> Plan | None:
        """While cards are unseen: the first of these ways that gives a plan."""
        tuning = self._tuning
        return (
            (self._win(self._depth) if self._may_win_unseen() else None)
            or (self._draw_whole_stock() if tuning.stock_first else None)
            or self._cheapest(self._reveal, tuning.reveal_before_guessing)
            or self._guess(self._depth)
            or self._cheapest(self._reveal, tuning.reveal_before_undoing)
            or next(filter(None, map(self._guess, list(self._backtrack_depths())[1:])), None)
            or self._cheapest(self._reveal)
        )

    def _finish(self) -> Plan | None:
        """Once every card is known: a win that keeps some of the moves made, if one is allowed."""
        if self._routes.must_restart(undos=0):
            return None
        if self._routes.must_restart(undos=1):
            return self._win(self._depth)
        return self._cheapest(self._win)

    def _full_search(self) -> Plan | Result:
        known = self._history.known
        result = self._solve(known, full_limits(self._limits, known))
        found = result.verdict in (Verdict.SOLVED, Verdict.REVEAL)
        won = result.verdict is Verdict.SOLVED
        return (found and self._routes.plan_for(0, result.moves, won=won)) or result

    def _may_win_unseen(self) -> bool:
        """Whether the goal might be met without turning up another card."""
        known = self._history.known
        return not known.goal.needs_clear or not any(UNKNOWN in pile for pile in known.columns + known.rows)

    def _backtrack_depths(self) -> Iterator[int]:
        """The depths 0, 1, 3, 7, ... moves back, and then the start."""
        back = 0
        while back < self._depth:
            yield self._depth - back
            back = 2 * back + 1
        yield 0

    def _cheapest(self, search: Search, ceiling: float = math.inf) -> Plan | None:
        """The cheapest plan that the search finds at any depth, if it costs no more than `ceiling`."""
        best = None
        for depth in self._backtrack_depths():
            way_back = min(self._depth - depth, self._routes.restart_cost + depth)
            if way_back < ceiling and (found := search(depth)) and self._routes.cost(found) <= ceiling:
                best, ceiling = found, self._routes.cost(found) - 1
                if found.final:
                    break
        return best

    def _draw_whole_stock(self) -> Plan | None:
        stock = self._history.position.stock
        return self._routes.plan_for(self._depth, [DRAW] * len(stock)) if UNKNOWN in stock else None

    def _win(self, depth: int) -> Plan | None:
        result = self._search(self._deal_at(depth), self._tuning.nodes, self._tuning.improve_nodes)
        return self._routes.plan_for(depth, result.moves) if result.verdict is Verdict.SOLVED else None

    def _reveal(self, depth: int) -> Plan | None:
        result = self._search(replace(self._deal_at(depth), goal=REVEAL_ONLY), REVEAL_NODES)
        return self._routes.plan_for(depth, result.moves) if result.moves else None

    def _guess(self, depth: int) -> Plan | None:
        """Solves random guesses at the unseen cards, and returns the plan that most of them lead to."""
        tuning, deal = self._tuning, self._deal_at(depth)
        votes: Counter[Plan] = Counter()
        failures = 0
        while failures < tuning.max_failed_guesses and votes.total() < tuning.votes:
            guess = randomly_filled(deal, self._rng)
            moves = self._search(guess, tuning.nodes, tuning.guess_improve_nodes).moves if guess else ()
            if moves and (plan := self._routes.plan_for(depth, moves)):
                votes[plan] += 1
            else:
                failures += 1
        return max(votes, key=lambda plan: (votes[plan], -self._routes.cost(plan)), default=None)

    def _deal_at(self, depth: int) -> Deal:
        return self._history.positions[depth].as_deal()

    def _search(self, deal: Deal, nodes: int, improve_nodes: int = 0) -> Result:
        improve = self._limits.time_limit if improve_nodes else 0
        limits = replace(self._limits, nodes=nodes, improve=improve, improve_nodes=improve_nodes, threads=1)
        result = self._solve(replace(deal, clock=None) if deal.clock else deal, limits)
        return result if len(result.moves) <= self._tuning.max_length else Result(verdict=Verdict.UNDECIDED)
