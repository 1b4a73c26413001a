"""The explorer's main loop: read the table, make a plan, play it, and repeat."""

from collections.abc import Callable, Iterable

from solvitaire import solving
from solvitaire.rules import Deal, Move
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.plan import Plan
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.resync import OutOfSync, locate
from solvitaire.solving.explorer.table_protocol import NO_RESTART, Table
from solvitaire.solving.service import Solve

MAX_MISMATCHES_IN_A_ROW, MAX_MISMATCHES = 8, 300
"""How many steps may go wrong, in a row and in one run, before the explorer gives up."""

_DEFAULTS = Limits()


class Explorer:
    """Plays one game or series. `deal` is its position now, with the goal and the limits to play for.

    To resume a game, give the last explorer's `known` and `moves`.

    `limits` bound the complete search from the first position, which gives the verdict. The other
    searches have the small node budgets of `Tuning`.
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
        self._table, self._history = table, History(deal, moves)
        self._solve, self._limits = solve, limits
        self._mismatches_in_a_row = self._mismatches = 0

    @property
    def known(self) -> Deal:
        """The first position, with every card seen so far."""
        return self._history.known

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made and not undone."""
        return tuple(self._history.moves)

    @property
    def board_start(self) -> int:
        """How many of them were made on earlier boards of a series, and so cannot be undone."""
        return self._history.board_start

    @property
    def position(self) -> Deal:
        """Where the table should be, with every card seen so far."""
        return self._history.position.as_deal()

    def run(self, on_plan: Callable[[Plan], None] = lambda _: None) -> Result:
        """Plays until the goal is met or no plan is left. Returns the result for `known`. Raises OutOfSync.

        `on_plan` is called with each plan before it is played. After any exception, a new call goes on from
        wherever the table then is.
        """
        self.look()
        self._mismatches_in_a_row = self._mismatches = 0
        while isinstance(plan := self.plan(), Plan):
            on_plan(plan)
            if self.follow(plan) and plan.final:
                return Result(verdict=Verdict.SOLVED, moves=self.moves, score=self._history.position.score)
        return plan

    def plan(self) -> Plan | Result:
        """What to do next, or the result if there is nothing to do. It does not touch the table."""
        return Planner(self._history, self._table, self._solve, self._limits).plan()

    def follow(self, plan: Plan, *, most: int | None = None) -> bool:
        """Plays the plan, and reads the table after each step. False if it shows another position.

        With `most`, it stops after that many of the plan's moves. Raises OutOfSync.
        """
        if plan.final:
            self._history.winning_line = self.moves[: len(self.moves) - len(plan.back_out)] + plan.moves
        if plan.restart:
            self._restart()
            if not self._check_step():
                return False
        for _ in () if plan.restart else plan.back_out:
            self._table.undo()
            self._history.undo()
            if not self._check_step():
                return False
        for move in plan.moves[:most]:
            self._table.play(move)
            self._history.play(move)
            if not self._check_step():
                return False
        return True

    def look(self) -> bool:
        """Records the cards in view, and returns whether the position is as expected. Raises OutOfSync."""
        before, observed = self._history, self._table.look(self.position)
        found = locate(before, observed)
        if found is None:
            self._recover_by_restart()
            return False
        self._history = found
        if found.position.shows_unknown and not found.position.awaits_board:
            raise OutOfSync("a card that should be in view cannot be read")
        return found.moves == before.moves

    def _check_step(self) -> bool:
        """Whether the table did as it was told. Raises OutOfSync after too many mismatches."""
        expected = self.moves
        if self.look():
            self._mismatches_in_a_row = 0
            return True
        only_added = self.moves[: len(expected)] == expected  # Autoplay is no failed step.
        self._mismatches_in_a_row = 0 if only_added else self._mismatches_in_a_row + 1
        self._mismatches += 1
        if self._mismatches_in_a_row > MAX_MISMATCHES_IN_A_ROW or self._mismatches > MAX_MISMATCHES:
            raise OutOfSync("the table keeps doing something else than it is told")
        return False

    def _restart(self) -> None:
        self._table.restart()
        self._history.restart()

    def _recover_by_restart(self) -> None:
        if self._table.restart_cost == NO_RESTART or not self._history.moves or self._history.board_start:
            raise OutOfSync("the table shows a position that does not follow from the moves made")
        self._restart()
        self.look()
