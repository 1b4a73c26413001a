"""Chooses the cheapest way to the goal, or else to a new card.

The shortest way to the next card is seldom a step towards a win. So the planner guesses all the unseen cards,
solves that deal, and follows its line until a card turns up. Only the verdict needs a complete search.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from solvitaire.rules import UNKNOWN, Deal, Goal, Move, Shift
from solvitaire.rules.cards import KING
from solvitaire.rules.moves import DRAW, FOUNDATION
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.knowledge import cards_of, guessed
from solvitaire.solving.explorer.plans import Plan, by_restarting, by_undoing
from solvitaire.solving.explorer.solvers import Solve
from solvitaire.solving.explorer.table import NO_RESTART, Costs
from solvitaire.solving.explorer.tactics import TACTICS
from solvitaire.solving.explorer.trail import Trail

OUT_OF_REACH = Goal("rank", 9, KING)
"""No pack has nine kings, so under this goal the solver answers with the way to a new card."""
REVEAL_NODES = 20_000

Search = Callable[[int], Plan | None]
"""Looks for a plan that keeps this many of the moves made."""


class Planner:
    """Makes one plan."""

    def __init__(self, trail: Trail, table: Costs, solve: Solve, limits: Limits) -> None:
        self._trail, self._table, self._solve, self._limits = trail, table, solve, limits
        self._tactics = TACTICS[trail.known.variant]
        self._here = len(trail.moves)
        self._dice = Random(limits.seed)

    def plan(self) -> Plan | Result:
        if plan := self._resume():
            return plan
        if self._trail.known.goal.open_ended:
            return self._for_the_best()
        if self._trail.here.goal_met and (plan := self._along(self._here, [])):
            return plan
        unseen = UNKNOWN in cards_of(self._trail.known)
        return (self._explore() if unseen else self._finish()) or self._from_the_start()

    def _resume(self) -> Plan | None:
        """The rest of a winning line, after the table has dropped a move or sent cards home by itself."""
        made, line = self._trail.moves, self._trail.to_win
        rest = list(by_undoing(made, line, final=True).moves)
        for move in made[len(line) - len(rest) :]:
            if move in rest:
                rest.remove(move)
            if isinstance(move, Shift) and move.target == FOUNDATION:
                rest = [later for later in rest if not (isinstance(later, Shift) and later.card == move.card)]
        plan = self._along(self._here, rest, won=True) if line else None
        return plan if plan and plan.final else None

    def _for_the_best(self) -> Plan | Result:
        """Any unseen card may raise the score, and so may another first move."""
        if UNKNOWN in cards_of(self._trail.known):
            if plan := self._turn_the_stock() or self._cheapest(self._reveal):
                return plan
            result = self._solve(replace(self._trail.known, goal=OUT_OF_REACH), self._limits)
            if result.moves and (plan := self._along(0, result.moves)):
                return plan
        return self._from_the_start()

    def _explore(self) -> Plan | None:
        tactics = self._tactics
        return (
            (self._win(self._here) if self._may_win_unseen() else None)
            or (self._turn_the_stock() if tactics.stock_first else None)
            or self._cheapest(self._reveal, tactics.bargain)
            or self._guess(self._here)
            or self._cheapest(self._reveal, tactics.salvage)
            or next(filter(None, map(self._guess, list(self._depths())[1:])), None)
            or self._cheapest(self._reveal)
        )

    def _finish(self) -> Plan | None:
        if self._must_restart(undos=0):
            return None
        if self._must_restart(undos=1):
            return self._win(self._here)
        return self._cheapest(self._win)

    def _from_the_start(self) -> Plan | Result:
        limits, polish = self._limits, self._tactics.polish
        if polish and not limits.improve and not self._trail.known.goal.open_ended:
            limits = replace(limits, improve=limits.time_limit, improve_nodes=polish)
        result = self._solve(self._trail.known, limits)
        found = result.verdict in (Verdict.SOLVED, Verdict.REVEAL)
        return (found and self._along(0, result.moves, won=result.verdict is Verdict.SOLVED)) or result

    def _may_win_unseen(self) -> bool:
        known = self._trail.known
        return not known.goal.needs_clear or not any(UNKNOWN in pile for pile in known.columns + known.rows)

    def _depths(self) -> Iterator[int]:
        """Ever further back, and at last the start."""
        back = 0
        while back < self._here:
            yield self._here - back
            back = 2 * back + 1
        yield 0

    def _cheapest(self, search: Search, ceiling: float = math.inf) -> Plan | None:
        best = None
        for depth in self._depths():
            way_back = min(self._here - depth, self._table.restart_cost + depth)
            if way_back < ceiling and (found := search(depth)) and self._cost(found) <= ceiling:
                best, ceiling = found, self._cost(found) - 1
                if found.final:
                    break
        return best

    def _cost(self, plan: Plan) -> float:
        return plan.cost(self._table.restart_cost)

    def _turn_the_stock(self) -> Plan | None:
        stock = self._trail.here.stock
        return self._along(self._here, [DRAW] * len(stock)) if UNKNOWN in stock else None

    def _win(self, depth: int) -> Plan | None:
        result = self._search(self._deal_at(depth), self._tactics.nodes, self._tactics.polish)
        return self._along(depth, result.moves) if result.verdict is Verdict.SOLVED else None

    def _reveal(self, depth: int) -> Plan | None:
        result = self._search(replace(self._deal_at(depth), goal=OUT_OF_REACH), REVEAL_NODES)
        return self._along(depth, result.moves) if result.moves else None

    def _guess(self, depth: int) -> Plan | None:
        tactics, deal = self._tactics, self._deal_at(depth)
        votes: Counter[Plan] = Counter()
        failures = 0
        while failures < tactics.guesses and votes.total() < tactics.votes:
            guess = guessed(deal, self._dice)
            moves = self._search(guess, tactics.nodes, tactics.shorten).moves if guess else ()
            if moves and (plan := self._along(depth, moves)):
                votes[plan] += 1
            else:
                failures += 1
        return max(votes, key=lambda plan: (votes[plan], -self._cost(plan)), default=None)

    def _deal_at(self, depth: int) -> Deal:
        return self._trail.positions[depth].as_deal()

    def _search(self, deal: Deal, nodes: int, shorten: int = 0) -> Result:
        improve = self._limits.time_limit if shorten else 0
        limits = replace(self._limits, nodes=nodes, improve=improve, improve_nodes=shorten, threads=1)
        result = self._solve(deal, limits)
        return result if len(result.moves) <= self._tactics.longest else Result(verdict=Verdict.UNDECIDED)

    def _along(self, depth: int, moves: Iterable[Move], *, won: bool = False) -> Plan | None:
        """The plan that follows a line from that depth, as far as the goal or the first new card.

        None if it comes to neither. Under `best score` and `most`, only a line known to have `won` is final.
        """
        position, line = self._trail.positions[depth].copy(), self._trail.moves[:depth]
        for move in moves:
            if position.shows_unknown or position.objection(move):
                won = False
                break
            position.play(move)
            line.append(move)
        final = position.goal_met and (won or not position.goal.open_ended)
        if not (final or position.shows_unknown):
            return None
        made = self._trail.moves
        undoing, anew = by_undoing(made, line, final=final), by_restarting(made, line, final=final)
        if final and self._must_restart(undos=len(undoing.back_out)):
            return anew
        return min(undoing, anew, key=self._cost)

    def _must_restart(self, *, undos: int) -> bool:
        """Whether a win after so many more undos would be worth less than a clean one."""
        table = self._table
        return table.undo_costs and table.restart_cost != NO_RESTART and (self._trail.undone or undos > 0)
