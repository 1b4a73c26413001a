"""The stages of a solve: look for an unseen card, decide, then shorten. The checker replays every line."""

import math
import struct
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solvitaire.engine.check.lines import check_line
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.portfolio import SLICE, Found
from solvitaire.engine.search.slices import HeadStart
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules import Deal, IllegalMove, replay
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import unpack_line
from solvitaire.rules.results import Verdict
from solvitaire.solving.answer import Answer
from solvitaire.solving.stage import Budget, Stage
from solvitaire.solving.watch import Watch

NODES_TO_SHORTEN_A_REVEAL = 8 * SLICE


class Line(NamedTuple):
    """Moves that the checker has replayed, and where they end."""

    moves: list[int]
    """Their codes."""
    score: int
    value: int
    """What they are worth under `best score` and `most`."""
    meets_goal: bool


class Solver:
    def __init__(
        self, deal: Deal, limits: Limits, watch: Watch, memory: Memory, head_start: HeadStart | None
    ) -> None:
        self._head_start = head_start
        self._deal, self._limits, self._watch, self._memory = deal, limits, watch, memory
        self._plan = plan_for(deal.variant.game)
        self._max_moves = NO_LIMIT if deal.max_moves is None else deal.max_moves
        self._budget = Budget(limits.time_limit, math.inf if limits.nodes is None else limits.nodes)
        self._best: Line | None = None
        """The best line found that meets the goal."""
        self._reveal: Line | None = None
        """The shortest line found that shows a `??`."""
        self._nothing_to_reveal = bool(head_start) or not count_unknown(deal)
        """Whether it is proved that no line shows one."""
        self._limit_hit = ""
        """The limit that ended the last stage, if one did."""
        self._lent = 0
        """How many lent threads have given their memory to the complete search."""

    def solve(self) -> Answer:
        if not self._nothing_to_reveal:
            self._find_short_reveal()
        return self._solve_open_ended() if self._deal.goal.open_ended else self._solve_fixed_goal()

    def _solve_fixed_goal(self) -> Answer:
        proved = not self._best and self._decide()
        limit = self._limit_hit
        if not self._best:
            self._find_any_reveal(self._budget)
        if not self._best and self._reveal:
            message = "" if proved else f"{limit}, so the known cards may yet reach the goal"
            return _result(Verdict.REVEAL, self._reveal, message)
        if not self._best:
            return self._without_a_line(proved, limit)
        first_length = len(self._best.moves)
        optimal = not first_length or self._shorten(self._best)
        moves_saved = first_length - len(self._best.moves)
        return _result(Verdict.SOLVED, self._best)._replace(optimal=optimal, moves_saved=moves_saved)

    def _solve_open_ended(self) -> Answer:
        """Any unseen card may add to the value, so while one can be shown the answer is to show it."""
        proved = not self._reveal and self._maximise()
        limit = self._limit_hit
        self._find_any_reveal(self._budget)
        if self._reveal:
            return _result(Verdict.REVEAL, self._reveal)
        if not self._best:
            return self._without_a_line(proved, limit)
        if not self._nothing_to_reveal:
            message = f"{self._limit_hit}, so an unseen card may yet be shown"
            return _result(Verdict.SOLVED, self._best, message)
        return _result(Verdict.SOLVED, self._best)._replace(optimal=proved)

    def _without_a_line(self, proved: bool, limit: str) -> Answer:
        """The search for the goal ended with a proof that there is no line, or else at this limit."""
        if proved and self._nothing_to_reveal:
            return Answer(Verdict.UNSOLVABLE, score=self._deal.score)
        return Answer(Verdict.UNDECIDED, score=self._deal.score, message=limit or self._limit_hit)

    def _decide(self) -> bool:
        """Looks for a first line, and returns whether there is proved to be none.

        A deal is far easier to decide without its limit on moves, and often that settles it.
        """
        target = Target.of(self._deal)

        def take(found: Found) -> bool:
            line = _replayed(self._deal, found, obey_max_moves=target.limited)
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
            self._keep(_replayed(self._deal, found))
            if self._best and target.scored:
                target.score = self._best.value + 1
            elif self._best:
                target.count = self._best.value + 1
            return True

        limits = self._limits
        budget = Budget(limits.time_limit + limits.improve, self._budget.nodes + (limits.improve_nodes or 0))
        return self._search(target, budget, take).proved

    def _shorten(self, first: Line) -> bool:
        """Returns whether it is proved that no line is shorter than the best one."""
        limits, watch = self._limits, self._watch
        if not limits.improve:
            return False
        target = replace(Target.of(self._deal), max_moves=len(first.moves) - 1, to_beat=first.moves)

        def take(found: Found) -> bool:
            line = _replayed(self._deal, found)
            self._keep(line)
            target.to_beat = min(target.to_beat, line.moves, key=len)
            target.max_moves = len(target.to_beat) - 1
            return True

        nodes = math.inf if limits.improve_nodes is None else watch.nodes + limits.improve_nodes
        return self._search(target, Budget(watch.seconds + limits.improve, nodes), take).proved

    def _find_short_reveal(self) -> None:
        """Leaves at least half of the time for the goal."""
        target = Target(clear=False, reveal=True, max_moves=min(self._max_moves, NO_LIMIT - 1))

        def take(found: Found) -> bool:
            target.max_moves = min(target.max_moves, len(self._keep_reveal(found).moves) - 1)
            return target.max_moves > 0 and not self._best

        nodes = self._watch.nodes + NODES_TO_SHORTEN_A_REVEAL
        proved = self._search(target, self._half_budget()._replace(nodes=nodes), take).proved
        self._nothing_to_reveal = proved and not (self._reveal or self._best)
        if not self._best:
            self._find_any_reveal(self._half_budget())

    def _find_any_reveal(self, budget: Budget) -> None:
        """Does nothing if one is found already, or proved not to exist."""
        if self._reveal or self._nothing_to_reveal:
            return

        def take(found: Found) -> bool:
            self._keep_reveal(found)
            return False

        target = Target(clear=False, reveal=True, max_moves=self._max_moves)
        self._nothing_to_reveal = self._search(target, budget, take).proved

    def _keep_reveal(self, found: Found) -> Line:
        """A line that meets the goal on its way to the `??` ends there, and is kept as a solution."""
        line = _replayed(self._deal, found, reveal=True)
        if line.meets_goal and not self._deal.goal.open_ended:
            self._keep(line)
        elif not self._reveal or len(line.moves) < len(self._reveal.moves):
            self._reveal = line
        return line

    def _search(self, target: Target, budget: Budget, on_found: Callable[[Found], bool]) -> Stage:
        limits = self._limits
        search = self._plan.search_for(limits.strategy, target)
        head_start, self._head_start = self._head_start, None
        while True:
            stage = Stage(
                self._deal,
                target,
                search,
                on_found,
                limits=limits,
                budget=budget,
                memory=self._memory,
                watch=self._watch,
                lent=self._lent,
            ).run(head_start)
            self._limit_hit, head_start = stage.limit_hit, None
            if not stage.outgrown:
                return stage
            self._lent = self._watch.extra_threads

    def _half_budget(self) -> Budget:
        return Budget(
            (self._watch.seconds + self._budget.seconds) / 2, (self._watch.nodes + self._budget.nodes) / 2
        )

    def _keep(self, line: Line) -> None:
        best = self._best
        is_better = not best or (line.value, -len(line.moves)) > (best.value, -len(best.moves))
        if is_better and len(line.moves) <= self._max_moves:
            self._best, self._watch.best_length = line, len(line.moves)


def _replayed(deal: Deal, found: Found, *, reveal: bool = False, obey_max_moves: bool = True) -> Line:
    """Checks a kernel's line, as far as the goal or, with `reveal`, the first `??` shown.

    Raises IllegalMove if the line breaks a rule or falls short.
    """
    codes = found.codes()
    line = _packed(codes)
    outcome, meets_goal = check_line(deal, line, reveal=reveal, obey_max_moves=obey_max_moves), not reveal
    if (
        reveal
        and not deal.goal.open_ended
        and (on_the_way := check_line(deal, line[: 2 * outcome.length])).holds
    ):
        outcome, meets_goal = on_the_way, True
    if outcome.holds:
        return Line(codes[: outcome.length], outcome.score, outcome.value, meets_goal)
    if not outcome.legal:  # The rules say why.
        replay(
            deal if obey_max_moves else replace(deal, max_moves=None),
            unpack_line(line[: 2 * outcome.length + 2]),
        )
        raise IllegalMove(f"the checker refuses move {outcome.length + 1}, which the rules allow")
    raise IllegalMove("its line shows no unseen card" if reveal else "its line falls short of the goal")


def _packed(codes: list[int]) -> bytes:
    return struct.pack(f"<{len(codes)}H", *codes)


def _result(verdict: Verdict, line: Line, message: str = "") -> Answer:
    value = line.value if verdict is Verdict.SOLVED else 0
    return Answer(verdict, _packed(line.moves), score=line.score, value=value, message=message)
