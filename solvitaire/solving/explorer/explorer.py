"""Look, plan, play, and again."""

from collections.abc import Callable, Iterable

from solvitaire import solving
from solvitaire.rules import Deal, Move
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.locating import Lost, locate
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.plans import Plan
from solvitaire.solving.explorer.solvers import Solve
from solvitaire.solving.explorer.table import NO_RESTART, Table
from solvitaire.solving.explorer.trail import Trail

MOST_IN_A_ROW, MOST_SURPRISES = 8, 300
"""How many steps may go wrong, in a row and in one run, before the table counts as out of order."""

_DEFAULTS = Limits()


class Explorer:
    """One game at one table. `deal` is its position now, with the goal and the limits to play for.

    To take up a game again, give the last explorer's `known` and `moves`.

    `limits` bound each search from the first position, on which the verdict rests. All others are short.
    """

    def __init__(
        self,
        table: Table,
        deal: Deal,
        solve: Solve = solving.solve,
        limits: Limits = _DEFAULTS,
        *,
        moves: Iterable[Move] = (),
    ) -> None:
        self._table, self._trail = table, Trail(deal, moves)
        self._solve, self._limits = solve, limits
        self._in_a_row = self._surprises = 0

    @property
    def known(self) -> Deal:
        """The first position, with every card seen so far."""
        return self._trail.known

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that stand on the table."""
        return tuple(self._trail.moves)

    @property
    def position(self) -> Deal:
        """Where the table should be, with every card seen so far."""
        return self._trail.here.as_deal()

    def run(self, on_plan: Callable[[Plan], None] = lambda _: None) -> Result:
        """Plays until the goal is met or no plan is left, and gives the result for `known`. Raises Lost.

        `on_plan` hears of each plan before it is played. After any exception, a new call goes on from
        wherever the table then is.
        """
        self.look()
        self._in_a_row = self._surprises = 0
        while isinstance(plan := self.plan(), Plan):
            on_plan(plan)
            if self.follow(plan) and plan.final:
                return Result(verdict=Verdict.SOLVED, moves=self.moves, score=self._trail.here.score)
        return plan

    def plan(self) -> Plan | Result:
        """What to do next, or the result if there is nothing to do. It does not touch the table."""
        return Planner(self._trail, self._table, self._solve, self._limits).plan()

    def follow(self, plan: Plan, *, most: int | None = None) -> bool:
        """Plays the plan, with a look after each step. False if the table went elsewhere. Raises Lost.

        With `most`, it stops after that many of the moves to make.
        """
        if plan.final:
            self._trail.to_win = self.moves[: len(self.moves) - len(plan.back_out)] + plan.moves
        if plan.restart:
            self._restart()
            if not self._obeyed():
                return False
        for _ in () if plan.restart else plan.back_out:
            self._table.undo()
            self._trail.undo()
            if not self._obeyed():
                return False
        for move in plan.moves[:most]:
            self._table.play(move)
            self._trail.play(move)
            if not self._obeyed():
                return False
        return True

    def look(self) -> bool:
        """Learns the cards in view, and returns whether the table is where it should be. Raises Lost."""
        before, sight = self._trail, self._table.look(self.position)
        found = locate(before, sight)
        if found is None:
            self._find_the_way()
            return False
        self._trail = found
        if found.here.shows_unknown:
            raise Lost("a card that should be in view cannot be read")
        return found.moves == before.moves

    def _obeyed(self) -> bool:
        expected = self.moves
        if self.look():
            self._in_a_row = 0
            return True
        only_added = self.moves[: len(expected)] == expected  # As when the table sends cards home by itself.
        self._in_a_row = 0 if only_added else self._in_a_row + 1
        self._surprises += 1
        if self._in_a_row > MOST_IN_A_ROW or self._surprises > MOST_SURPRISES:
            raise Lost("the table keeps doing something else than it is told")
        return False

    def _restart(self) -> None:
        self._table.restart()
        self._trail.restart()

    def _find_the_way(self) -> None:
        if self._table.restart_cost == NO_RESTART or not self._trail.moves:
            raise Lost("the table shows a position that does not follow from the moves made")
        self._restart()
        self.look()
