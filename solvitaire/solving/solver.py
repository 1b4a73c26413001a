"""The stages of a solve: decide first, shorten after, and let the rules judge every line."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.memory import Memory, borrowed
from solvitaire.engine.search.portfolio import SLICE, Found
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules import Deal, IllegalMove, Move, start
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.limits import Limits, Watch
from solvitaire.solving.memory import default_memory
from solvitaire.solving.stage import Budget, Stage

NODES_TO_SHORTEN_A_REVEAL = 8 * SLICE


class Line(NamedTuple):
    moves: tuple[Move, ...]
    score: int
    value: int


def solve(deal: Deal, limits: Limits, watch: Watch) -> Result:
    watch.nodes, watch.seconds, watch.best_length = 0, 0.0, None
    with borrowed(limits.memory or default_memory()) as memory:
        try:
            result = _Solver(deal, limits, watch, memory).solve()
        except IllegalMove as error:
            result = Result(
                verdict=Verdict.ERROR, message=f"a fault in the solver, please report it: {error}"
            )
    return replace(result, nodes=watch.nodes, seconds=watch.seconds)


class _Solver:
    def __init__(self, deal: Deal, limits: Limits, watch: Watch, memory: Memory) -> None:
        self._deal, self._limits, self._watch, self._memory = deal, limits, watch, memory
        self._plan = plan_for(deal.variant.game)
        self._max_moves = NO_LIMIT if deal.max_moves is None else deal.max_moves
        self._budget = Budget(limits.time_limit, math.inf if limits.nodes is None else limits.nodes)
        self._best: Line | None = None

    def solve(self) -> Result:
        reveal, nothing_to_reveal = self._reveal() if count_unknown(self._deal) else (None, True)
        proved = self._maximise() if self._deal.goal.open_ended else self._decide()
        if self._best:
            return self._solution(proved)
        if reveal:
            return Result(verdict=Verdict.REVEAL, moves=reveal.moves, score=reveal.score)
        if proved and nothing_to_reveal:
            return Result(verdict=Verdict.UNSOLVABLE, score=self._deal.score)
        return Result(verdict=Verdict.UNDECIDED, score=self._deal.score, message=self._why_undecided())

    def _decide(self) -> bool:
        """Looks for a first line, and returns whether there is proved to be none.

        A deal is far easier to decide without its limit on moves, and often that settles it.
        """
        target = Target.of(self._deal)

        def take(found: Found) -> bool:
            line = self._judged(found)
            self._keep(line)
            target.to_beat = line.moves
            return False

        if self._max_moves == NO_LIMIT:
            return self._search(target, self._budget, take).proved
        if self._search(target, self._half_budget(), take).proved:
            return True
        target.max_moves = self._max_moves
        return not self._best and self._search(target, self._budget, take).proved

    def _maximise(self) -> bool:
        """Returns whether it is proved that no line is worth more than the best one."""
        target = replace(Target.of(self._deal), max_moves=self._max_moves)

        def take(found: Found) -> bool:
            self._keep(self._judged(found))
            if self._best and target.scored:
                target.score = self._best.value + 1
            elif self._best:
                target.count = self._best.value + 1
            return True

        limits = self._limits
        budget = Budget(limits.time_limit + limits.improve, self._budget.nodes + (limits.improve_nodes or 0))
        return self._search(target, budget, take).proved

    def _solution(self, proved: bool) -> Result:
        assert self._best
        first_length = len(self._best.moves)
        optimal = proved if self._deal.goal.open_ended else not first_length or self._shorten(self._best)
        moves, score, _ = self._best
        saved = first_length - len(moves)
        return Result(verdict=Verdict.SOLVED, moves=moves, score=score, optimal=optimal, moves_saved=saved)

    def _shorten(self, first: Line) -> bool:
        """Returns whether it is proved that no line is shorter than the best one."""
        limits, watch = self._limits, self._watch
        if not limits.improve:
            return False
        target = replace(Target.of(self._deal), max_moves=len(first.moves) - 1, to_beat=first.moves)

        def take(found: Found) -> bool:
            line = self._judged(found)
            self._keep(line)
            target.to_beat = min(target.to_beat, line.moves, key=len)
            target.max_moves = len(target.to_beat) - 1
            return True

        nodes = math.inf if limits.improve_nodes is None else watch.nodes + limits.improve_nodes
        return self._search(target, Budget(watch.seconds + limits.improve, nodes), take).proved

    def _reveal(self) -> tuple[Line | None, bool]:
        """A short line that shows a `??`, and whether there is proved to be none."""
        target = Target(clear=False, reveal=True, max_moves=min(self._max_moves, NO_LIMIT - 1))
        lines: list[Line] = []

        def take(found: Found) -> bool:
            lines.append(self._judged(found, reveal=True))
            target.max_moves = min(target.max_moves, len(lines[-1].moves) - 1)
            return target.max_moves > 0

        nodes = self._watch.nodes + NODES_TO_SHORTEN_A_REVEAL
        proved = self._search(target, self._half_budget()._replace(nodes=nodes), take).proved
        if not lines and not proved:
            target.max_moves = self._max_moves
            proved = self._search(target, self._half_budget(), lambda found: take(found) and False).proved
        return min(lines, key=lambda line: len(line.moves), default=None), proved and not lines

    def _search(self, target: Target, budget: Budget, on_found: Callable[[Found], bool]) -> Stage:
        plan, limits = self._plan, self._limits
        tracks = (
            plan.credit if limits.strategy == "credit" else plan.shorten if target.limited else plan.decide
        )
        return Stage(
            self._deal,
            target,
            tracks,
            on_found,
            limits=limits,
            budget=budget,
            memory=self._memory,
            watch=self._watch,
        ).run()

    def _half_budget(self) -> Budget:
        return Budget(
            (self._watch.seconds + self._budget.seconds) / 2, (self._watch.nodes + self._budget.nodes) / 2
        )

    def _judged(self, found: Found, *, reveal: bool = False) -> Line:
        """Replays a line by the rules, as far as the goal."""
        deal = self._deal if self._deal.max_moves is None else replace(self._deal, max_moves=None)
        position, moves = start(deal), found.moves()
        stops_early = reveal or not (deal.goal.needs_clear or deal.goal.open_ended)
        for move in moves:
            if stops_early and (position.shows_unknown if reveal else position.goal_met):
                break
            position.play(move)
        if not (position.shows_unknown if reveal else position.goal_met):
            raise IllegalMove("its line falls short of the goal")
        return Line(tuple(moves[: position.moves_made]), position.score, position.goal_value)

    def _keep(self, line: Line) -> None:
        best = self._best
        is_better = not best or (line.value, -len(line.moves)) > (best.value, -len(best.moves))
        if is_better and len(line.moves) <= self._max_moves:
            self._best, self._watch.best_length = line, len(line.moves)

    def _why_undecided(self) -> str:
        if self._watch.stopped:
            return "stopped"
        if self._watch.nodes >= self._budget.nodes:
            return "the node budget ran out"
        return (
            "the time limit came first"
            if self._watch.seconds >= self._budget.seconds
            else "the memory ran out"
        )
