"""The explorer's main loop: read the table, make a plan, play it, and repeat."""

from collections import Counter
from collections.abc import Callable, Iterable

from solvitaire import solving
from solvitaire.rules import UNKNOWN, Deal, Move, replay
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.plan import Plan
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.resync import OutOfSync, locate
from solvitaire.solving.explorer.table_protocol import NO_RESTART, Table
from solvitaire.solving.service import Solve

MAX_SURPRISES_IN_A_ROW, MAX_SURPRISES_AT_ONE_STEP, MAX_SURPRISES = 8, 5, 100
"""How often the table may surprise the explorer in one run, before it gives up."""
MAX_AUTOPLAYS = 300
"""After how many steps of one run the table may add moves of its own, which is no surprise."""

_DEFAULTS = Limits()


class Explorer:
    """Plays one game or series. `deal` is its position now, with the goal and the limits to play for.

    To resume a game, give the last explorer's `known` and `moves`.

    `limits` bound the complete search from the first position, which gives the verdict. The other
    searches have the small node budgets of `Tuning`.

    `on_surprise` is called whenever a step goes wrong, with what happened and the number of surprises so far.
    """

    def __init__(
        self,
        table: Table,
        deal: Deal,
        solve: Solve = solving.solve,
        limits: Limits = _DEFAULTS,
        *,
        moves: Iterable[Move] = (),
        on_surprise: Callable[[str, int], None] = lambda what, count: None,
    ) -> None:
        self._table, self._history = table, History(deal, moves)
        self._solve, self._limits, self._on_surprise = solve, limits, on_surprise
        self._surprises: Counter[tuple[Move, ...]] = Counter()
        """By the moves that should have stood."""
        self._surprises_in_a_row = self._autoplays = 0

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
        self._surprises, self._surprises_in_a_row, self._autoplays = Counter(), 0, 0
        while isinstance(plan := self.plan(), Plan):
            on_plan(plan)
            if self.follow(plan) and plan.final:
                return Result(verdict=Verdict.SOLVED, moves=self.moves, score=self._history.position.score)
        return plan

    def plan(self) -> Plan | Result:
        """What to do next, or the result if there is nothing to do. It does not touch the table."""
        return Planner(self._history, self._table, self._solve, self._limits).plan()

    def leaves_board(self, plan: Plan) -> bool:
        """Whether the plan goes on to another board of a series, which cannot be undone."""
        return replay(self.known, self._line_after(plan)).board_number > self._history.board_number

    def follow(self, plan: Plan, *, most: int | None = None) -> bool:
        """Plays the plan, and reads the table after each step. False if it shows another position.

        With `most`, it stops after that many of the plan's moves. Raises OutOfSync.
        """
        if plan.final:
            self._history.winning_line = self._line_after(plan)
        if plan.restart:
            self._restart()
            if not self._check_step("a restart", back=True):
                return False
        for _ in () if plan.restart else plan.back_out:
            self._table.undo()
            self._history.undo()
            if not self._check_step("an undo", back=True):
                return False
        for move in plan.moves[:most]:
            self._table.play(move)
            self._history.play(move)
            if not self._check_step(str(move)):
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
        position = found.position
        over = position.awaits_board or (position.goal_met and not position.goal.open_ended)
        if position.shows_unknown and not over:  # The end of a game may cover the card that was turned last.
            raise OutOfSync("a card that should be in view cannot be read")
        return found.moves == before.moves

    def _line_after(self, plan: Plan) -> tuple[Move, ...]:
        return self.moves[: len(self.moves) - len(plan.back_out)] + plan.moves

    def _check_step(self, step: str, *, back: bool = False) -> bool:
        """Whether the table did as it was told. Raises OutOfSync after too many surprises."""
        expected, seen = self.moves, self._history.seen
        as_told = self.look()
        if changed := _changed_card(seen, self._history.seen):
            self._surprised(expected, f"after {step}, {changed}")
        elif self.moves[: len(expected)] != expected or (back and not as_told):
            self._surprised(expected, f"{step} did not lead where it should")
        else:
            self._surprises_in_a_row = 0
            self._autoplays += not as_told
            if self._autoplays > MAX_AUTOPLAYS:
                raise OutOfSync("the table keeps making moves of its own")
            return as_told
        return False

    def _surprised(self, expected: tuple[Move, ...], what: str) -> None:
        self._surprises[expected] += 1
        self._surprises_in_a_row += 1
        self._on_surprise(what, self._surprises.total())
        if (
            self._surprises_in_a_row > MAX_SURPRISES_IN_A_ROW
            or self._surprises[expected] > MAX_SURPRISES_AT_ONE_STEP
            or self._surprises.total() > MAX_SURPRISES
        ):
            raise OutOfSync(f"the table keeps doing something else than it is told: {what}")

    def _restart(self) -> None:
        self._table.restart()
        self._history.restart()

    def _recover_by_restart(self) -> None:
        if self._table.restart_cost == NO_RESTART or not self._history.moves or self._history.board_start:
            raise OutOfSync("the table shows a position that does not follow from the moves made")
        self._restart()
        self.look()


def _changed_card(before: Deal, after: Deal) -> str | None:
    """Names a card that had been read as another."""
    pairs = zip(cards_of(before), cards_of(after), strict=False) if after is not before else ()
    return next((f"{old} turned out to be {new}" for old, new in pairs if old not in (UNKNOWN, new)), None)
