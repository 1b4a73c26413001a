"""The stages of a solve: look for an unseen card, decide, then shorten. The checker replays every line."""

from collections.abc import Callable
from dataclasses import replace

from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.portfolio import SLICE, Found
from solvitaire.engine.search.slices import HeadStart
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules import Deal
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Verdict
from solvitaire.solving.answer import Answer
from solvitaire.solving.lines import Line, answer_with, best_found, replayed
from solvitaire.solving.stage import Budget, Stage, Stages
from solvitaire.solving.watch import Watch

NODES_TO_SHORTEN_A_REVEAL = 8 * SLICE


class Solver:
    def __init__(
        self, deal: Deal, limits: Limits, watch: Watch, memory: Memory, head_start: HeadStart | None
    ) -> None:
        self._stages = Stages(limits, watch, memory, head_start)
        self._deal, self._limits, self._watch = deal, limits, watch
        self._max_moves = NO_LIMIT if deal.max_moves is None else deal.max_moves
        self._budget = Budget.to_decide(limits)
        self._best: Line | None = None
        """The best line found that meets the goal."""
        self._reveal: Line | None = None
        """The shortest line found that shows a `??`."""
        self._nothing_to_reveal = bool(head_start) or not count_unknown(deal)
        """Whether it is proved that no line shows one."""
        self._limit_hit = ""
        """The limit that ended the last stage, if one did."""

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
            return answer_with(Verdict.REVEAL, self._reveal, message)
        if not self._best:
            return self._without_a_line(proved, limit)
        first_length = len(self._best.moves)
        optimal = not first_length or self._shorten(self._best)
        moves_saved = first_length - len(self._best.moves)
        return answer_with(Verdict.SOLVED, self._best)._replace(optimal=optimal, moves_saved=moves_saved)

    def _solve_open_ended(self) -> Answer:
        """Any unseen card may add to the value, so while one can be shown the answer is to show it."""
        proved = not self._reveal and self._maximise()
        limit = self._limit_hit
        self._find_any_reveal(self._budget)
        if self._reveal:
            return answer_with(Verdict.REVEAL, self._reveal)
        if not self._best:
            return self._without_a_line(proved, limit)
        if not self._nothing_to_reveal:
            message = f"{self._limit_hit}, so an unseen card may yet be shown"
            return answer_with(Verdict.SOLVED, self._best, message)
        return best_found(self._best, proved=proved, stopped=self._watch.stopped)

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
            line = replayed(self._deal, found.codes(), obey_max_moves=target.limited)
            self._keep(line)
            target.to_beat = line.moves
            return False

        if self._max_moves == NO_LIMIT:
            return self._search(target, self._budget, take).proved
        if self._search(target, self._budget.half(self._watch), take).proved:
            return True
        target.max_moves = self._max_moves
        return not self._best and self._search(target, self._budget, take).proved

    def _maximise(self) -> bool:
        """Returns whether it is proved that no line is worth more than the best one."""
        target = replace(Target.of(self._deal), max_moves=self._max_moves)

        def take(found: Found) -> bool:
            self._keep(replayed(self._deal, found.codes()))
            if self._best and target.scored:
                target.score = self._best.value + 1
            elif self._best:
                target.count = self._best.value + 1
            return True

        return self._search(target, Budget.to_maximise(self._limits), take).proved

    def _shorten(self, first: Line) -> bool:
        """Returns whether it is proved that no line is shorter than the best one."""
        if not self._limits.improve:
            return False
        target = replace(Target.of(self._deal), max_moves=len(first.moves) - 1, to_beat=first.moves)

        def take(found: Found) -> bool:
            line = replayed(self._deal, found.codes())
            self._keep(line)
            target.to_beat = min(target.to_beat, line.moves, key=len)
            target.max_moves = len(target.to_beat) - 1
            return True

        return self._search(target, Budget.to_shorten(self._limits, self._watch), take).proved

    def _find_short_reveal(self) -> None:
        """Leaves at least half of the time for the goal."""
        target = Target(clear=False, reveal=True, max_moves=min(self._max_moves, NO_LIMIT - 1))

        def take(found: Found) -> bool:
            target.max_moves = min(target.max_moves, len(self._keep_reveal(found).moves) - 1)
            return target.max_moves > 0 and not self._best

        nodes = self._watch.nodes + NODES_TO_SHORTEN_A_REVEAL
        proved = self._search(target, self._budget.half(self._watch)._replace(nodes=nodes), take).proved
        self._nothing_to_reveal = proved and not (self._reveal or self._best)
        if not self._best:
            self._find_any_reveal(self._budget.half(self._watch))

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
        line = replayed(self._deal, found.codes(), reveal=True)
        if line.meets_goal and not self._deal.goal.open_ended:
            self._keep(line)
        elif not self._reveal or len(line.moves) < len(self._reveal.moves):
            self._reveal = line
        return line

    def _search(self, target: Target, budget: Budget, on_found: Callable[[Found], bool]) -> Stage:
        stage = self._stages.run(self._deal, target, budget, on_found)
        self._limit_hit = stage.limit_hit
        return stage

    def _keep(self, line: Line) -> None:
        best = self._best
        is_better = not best or (line.value, -len(line.moves)) > (best.value, -len(best.moves))
        if is_better and len(line.moves) <= self._max_moves:
            self._best, self._watch.best_length = line, len(line.moves)
