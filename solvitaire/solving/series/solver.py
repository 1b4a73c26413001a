"""Decides which boards of a series to clear and which to give up, searching only where that matters.

The lines found so far give the best route that is known. The upper bounds give the best that can be hoped
for. While that is better, one of its legs is not found yet, and a search either finds it or lowers the bound.
When the two agree, the known route is proved best.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from time import perf_counter

from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.portfolio import SLICE, Found
from solvitaire.engine.target import NO_LIMIT
from solvitaire.rules import Deal, IllegalMove, start
from solvitaire.rules.goals import BOARD_KINDS
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Verdict
from solvitaire.solving.answer import Answer
from solvitaire.solving.lines import Line, answer_with, best_found, replayed
from solvitaire.solving.series.board import BoardFacts, Question
from solvitaire.solving.series.routes import Ending, Leg, Route, routes
from solvitaire.solving.stage import Budget, Stages
from solvitaire.solving.watch import Watch

FIRST_ALLOWANCE, GROWTH = 16 * SLICE, 8
"""The nodes that one search may take in the first round, and the factor from each round to the next.

So one hard proof cannot hold up a goal that easier searches would meet.
"""
GROWTH_FOR_THE_MOST = 64
"""Under `best score` and `most` every proof is needed, so it pays to start few searches over."""

Merit = Callable[[Route], tuple[int, ...] | None]
"""Higher for a better route, and None for one that does not serve."""


class SeriesSolver:
    def __init__(self, deal: Deal, limits: Limits, watch: Watch, memory: Memory) -> None:
        self._deal, self._limits, self._watch = deal, limits, watch
        self._stages = Stages(limits, watch, memory)
        self._boards = [BoardFacts(board, deal.goal) for board in deal.single_boards()]
        self._max_moves = NO_LIMIT if deal.max_moves is None else deal.max_moves
        self._per_clear = int(deal.goal.kind in BOARD_KINDS)
        done, needed = start(deal).progress
        self._needed = None if needed is None else needed - done
        self._by_length = deal.max_moves is not None
        """Whether a route's length matters: under a limit on moves, and while shortening."""
        self._shortening = False
        self._limit_hit = ""
        self._budget = Budget.to_decide(limits)
        self._allowance, self._allowance_ran_out = FIRST_ALLOWANCE, False
        self._last_search_ended = perf_counter()

    def solve(self) -> Answer:
        return self._solve_open_ended() if self._deal.goal.open_ended else self._solve_fixed_goal()

    def _solve_fixed_goal(self) -> Answer:
        """Looks for a reveal before the goal has had all the time, so as to have a line to give."""
        budget = Budget.to_decide(self._limits)
        decided = self._optimise(self._goal_merit, budget.half(self._watch))
        reveal_is_best = not self._known(self._goal_merit) and self._optimise(self._reveal_merit, budget)
        decided = decided or self._optimise(self._goal_merit, budget)
        limit = self._limit_hit
        if route := self._known(self._goal_merit):
            first = replayed(self._deal, route.moves())
            self._watch.best_length = len(first.moves)
            line, optimal = self._shortened(first, self._goal_merit)
            moves_saved = len(first.moves) - len(line.moves)
            return answer_with(Verdict.SOLVED, line)._replace(optimal=optimal, moves_saved=moves_saved)
        if self._known(self._reveal_merit):
            if not decided:
                return self._reveal(f"{limit}, so the known cards may yet reach the goal")
            return self._reveal("" if reveal_is_best else f"{limit}, so another line may get further")
        if decided and reveal_is_best:
            return Answer(Verdict.UNSOLVABLE, score=self._deal.score)
        return Answer(Verdict.UNDECIDED, score=self._deal.score, message=limit)

    def _solve_open_ended(self) -> Answer:
        """Any `??` of a listed board may add to the value, so while one can be shown, that is the answer."""
        budget = Budget.to_maximise(self._limits)
        reveal_is_best = self._optimise(self._reveal_merit, budget.half(self._watch))
        optimal = not self._known(self._reveal_merit) and self._optimise(self._goal_merit, budget)
        reveal_is_best = reveal_is_best or self._optimise(self._reveal_merit, budget)
        limit = self._limit_hit
        if self._known(self._reveal_merit):
            return self._reveal("" if reveal_is_best else f"{limit}, so another line may get further")
        route = self._known(self._goal_merit)
        assert route, "making no move meets the goal"
        line = replayed(self._deal, route.moves())
        if not reveal_is_best:
            return answer_with(Verdict.SOLVED, line, f"{limit}, so an unseen card may yet be shown")
        return best_found(line, proved=optimal, stopped=self._watch.stopped)

    def _reveal(self, message: str) -> Answer:
        route = self._known(self._reveal_merit)
        assert route
        if route.legs[-1].ending is Ending.REVEAL:
            self._budget, self._allowance = Budget.to_decide(self._limits), FIRST_ALLOWANCE
            self._shorten_leg(self._boards[len(route.legs) - 1], route.legs[-1])
            route = self._known(self._reveal_merit) or route
        line, _ = self._shortened(replayed(self._deal, route.moves(), reveal=True), self._reveal_merit)
        if line.meets_goal:
            return answer_with(Verdict.SOLVED, line)
        return answer_with(Verdict.REVEAL, line, message)

    def _goal_merit(self, route: Route) -> tuple[int, ...] | None:
        if route.reveals is not None:
            return None
        if self._needed is None:
            return (route.value,)
        return (0,) if route.value >= self._needed else None

    def _reveal_merit(self, route: Route) -> tuple[int, ...] | None:
        """The most lives, then the first board with something to show, then the most progress."""
        if route.reveals is None or (self._needed is None and route.reveals == len(self._boards)):
            return None
        return route.lives, -route.reveals, route.value

    def _shortened(self, first: Line, merit: Merit) -> tuple[Line, bool]:
        """The shortest line found with the best known merit, and whether it is proved the shortest."""
        if not (first.moves and self._limits.improve):
            return first, not first.moves
        self._by_length = self._shortening = True
        best = self._known(merit)
        assert best
        reached = merit(best) or ()

        def brevity(route: Route) -> tuple[int, ...] | None:
            return (-route.length,) if (merit(route) or ()) >= reached else None

        proved = self._optimise(brevity, Budget.to_shorten(self._limits, self._watch))
        best = self._known(brevity) or best
        return replayed(self._deal, best.moves(), reveal=best.reveals is not None), proved

    def _optimise(self, merit: Merit, budget: Budget) -> bool:
        """Returns whether it is proved that no route has more merit than the best known one."""
        self._budget, self._allowance, self._allowance_ran_out = budget, FIRST_ALLOWANCE, True
        while True:
            for board in self._boards:
                board.postponed.clear()
            if not (hope := self._hope(merit)):
                return True
            if not self._allowance_ran_out:  # Then the memory did, and another round would end alike.
                return False
            self._allowance_ran_out = False
            if self._shortening and (known := self._known(merit)):
                for board, leg in zip(self._boards, known.legs, strict=False):
                    self._shorten_leg(board, leg)
                hope = self._hope(merit)
            while hope:
                if self._spent():
                    return False
                self._test(hope)
                hope = self._hope(merit)
            self._allowance *= GROWTH_FOR_THE_MOST if self._needed is None else GROWTH

    def _known(self, merit: Merit) -> Route | None:
        legs = (board.lines(self._by_length) for board in self._boards)
        return self._best(legs, merit, lambda route: (-route.length, route.lives))

    def _hope(self, merit: Merit) -> Route | None:
        """The best route that the bounds allow, if it is better than any that is known."""
        legs = (board.hopes() for board in self._boards)
        hope = self._best(legs, merit, lambda route: (route.lives, -len(route.legs), route.value))
        known = self._known(merit)
        return hope if hope and (not known or (merit(hope) or ()) > (merit(known) or ())) else None

    def _best(
        self, legs: Iterable[Sequence[Leg]], merit: Merit, tie_break: Callable[[Route], tuple[int, ...]]
    ) -> Route | None:
        every = routes(
            legs, self._deal.deals or 1, self._max_moves, per_clear=self._per_clear, by_length=self._by_length
        )
        return max(filter(merit, every), key=lambda route: (merit(route), tie_break(route)), default=None)

    def _test(self, route: Route) -> None:
        """Searches for one of a hoped-for route's missing legs, taking the boards in turn."""
        legs = list(zip(self._boards, route.legs, strict=False))
        board, leg = min(
            (pair for pair in legs if not self._is_found(*pair)), key=lambda pair: pair[0].times_asked
        )
        if board.answers(Question(leg.ending, leg.value, leg.longest)):
            self._ask(board, partial(self._shorter, board, leg.ending, leg.value, leg.length))
            return
        enough = leg.value
        if leg.ending is not Ending.STOP and board.best_value(leg.ending, leg.longest) < 0:
            enough = 0  # First whether there is such a line at all.
        elif self._needed is None and not self._by_length:
            # The best line of all usually clears the board if any does, and then one proof serves for both.
            if board.is_open(Question(Ending.STOP, board.best_value(Ending.STOP, NO_LIMIT) + 1, NO_LIMIT)):
                leg, enough = leg._replace(ending=Ending.STOP), NO_LIMIT
        elif self._needed is not None and route.reveals is None and not self._by_length:
            others = [other.best_value(hope.ending, NO_LIMIT) for other, hope in legs if other is not board]
            if min(others, default=0) >= 0:
                enough = min(enough, self._needed - sum(others))
        self._ask(board, partial(_more_valuable, board, leg, enough))

    def _is_found(self, board: BoardFacts, hope: Leg) -> bool:
        max_moves = hope.length if self._by_length else NO_LIMIT
        return bool(board.answers(Question(hope.ending, hope.value, max_moves)))

    def _shorten_leg(self, board: BoardFacts, leg: Leg) -> None:
        shorter = partial(self._shorter, board, leg.ending, leg.value, 0)
        if (question := shorter()) and board.is_open(question) and not self._spent():
            self._ask(board, shorter)

    def _shorter(self, board: BoardFacts, ending: Ending, value: int, enough: int) -> Question | None:
        """Asks for a shorter line than those found, unless one has only `enough` moves."""
        least = min(line.length for line in board.answers(Question(ending, value, NO_LIMIT)))
        return Question(ending, value, min(least - 1, self._max_moves)) if least > enough else None

    def _ask(self, board: BoardFacts, next_question: Callable[[], Question | None]) -> None:
        """One search, which goes on to the next, harder question after each line that it finds."""
        first = next_question()
        assert first
        question, target, watch = first, board.target(first), self._watch

        def take(found: Found) -> bool:
            nonlocal question
            board.add_line(found.codes())
            # A `??` that the clearing move would show is never seen, so that search simply goes on.
            if first.ending is not Ending.REVEAL and not board.answers(first):
                raise IllegalMove("its line falls short of the goal")
            if not (harder := next_question()):
                return False
            question = harder
            vars(target).update(vars(board.target(harder)))
            return True

        allowed = Budget(self._budget.seconds, min(self._budget.nodes, watch.nodes + self._allowance))
        stage = self._stages.run(board.deal, target, allowed, take)
        board.times_asked += 1
        self._last_search_ended = perf_counter()
        if stage.proved and not board.answers(question):  # One thread may finish as another finds a line.
            board.refuted.append(question)
        elif stage.limit_hit:
            board.postponed.append(question)
            if allowed.spent(watch):
                self._allowance_ran_out = True
            else:
                self._limit_hit = stage.limit_hit

    def _spent(self) -> bool:
        """Whether the budget is. The time between searches counts too."""
        now = perf_counter()
        self._watch.seconds += now - self._last_search_ended
        self._last_search_ended = now
        limit = self._budget.spent(self._watch)
        self._limit_hit = limit or self._limit_hit
        return bool(limit)


def _more_valuable(board: BoardFacts, hope: Leg, enough: int) -> Question | None:
    """Asks for a line that is worth more than those found, unless one is worth `enough`."""
    best = board.best_value(hope.ending, hope.longest)
    return Question(hope.ending, best + 1, hope.longest) if best < enough else None
