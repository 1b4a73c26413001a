"""The game of `mode msft`: another program has the cards, and the explorer plays them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from solvitaire.rules import Deal, IllegalMove, Move, replay
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.explorer import Explorer, Plan, Table
from solvitaire.store.row import Row
from solvitaire.ui.console.game import CommandError, Game
from solvitaire.ui.console.searches import Searches


class ExploredGame(Game):
    """Its methods raise OutOfSync, and whatever the table raises."""

    def __init__(self, table: Table, deal: Deal, searches: Searches, moves: tuple[Move, ...] = ()) -> None:
        super().__init__(deal, searches, moves)
        self._table = table
        self._explorer = Explorer(table, deal, searches.solve, searches.limits, moves=moves)

    def solve(self) -> Row:
        """Turns up cards until a solution is known, and undoes back to where that solution branches off."""
        with self._synchronised() as explorer:
            while isinstance(plan := explorer.plan(), Plan):
                if explorer.follow(plan, most=0 if plan.final else None) and plan.final:
                    self.line = explorer.moves + plan.moves
                    score = replay(explorer.known, self.line).score
                    plan = Result(verdict=Verdict.SOLVED, moves=self.line, score=score)
                    break
        return self._searches.keep(self.deal, plan)

    def play(self, move: Move) -> None:
        is_next = self.upcoming[:1] == (move,)
        with self._synchronised() as explorer:
            if reason := replay(explorer.known, explorer.moves).objection(move):
                raise IllegalMove(reason)
            as_expected = explorer.follow(Plan(moves=(move,)))
        if (
            is_next and not as_expected and not self.upcoming
        ):  # The program made another move, so solve again.
            self.solve()

    def back(self, count: int) -> None:
        with self._synchronised() as explorer:
            if count > len(explorer.moves) - explorer.board_start:
                raise CommandError("the game on the screen cannot go back to an earlier board")
            explorer.follow(Plan(back_out=explorer.moves[::-1][:count]))

    def with_options(self, options: dict[str, Any]) -> Game:
        return ExploredGame(self._table, self.deal.with_options(**options), self._searches, self.made)

    @contextmanager
    def _synchronised(self) -> Iterator[Explorer]:
        """Reads the screen first, as the player may have moved, and then copies the explorer's state."""
        explorer = self._explorer
        try:
            explorer.look()
            yield explorer
        finally:
            self.deal, made = explorer.known, explorer.moves
            self.position = replay(self.deal, made)
            if self.line[: len(made)] != made:
                self.line = made
