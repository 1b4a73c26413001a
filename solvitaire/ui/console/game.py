"""The console's current game: a deal, a line of moves, and how many of them have been made."""

from dataclasses import replace
from typing import Any

from solvitaire.rules import Deal, Move, replay
from solvitaire.rules.results import Result, Verdict, unsearched
from solvitaire.solving.autoplay import with_autoplay
from solvitaire.store.row import Row
from solvitaire.ui.console.searches import Searches


class CommandError(ValueError):
    """The command cannot be carried out. The message is for the player."""


class Game:
    """A game that is played in memory."""

    def __init__(self, deal: Deal, searches: Searches, moves: tuple[Move, ...] = ()) -> None:
        """Raises IllegalMove."""
        self.deal, self._searches = deal, searches
        self.position = replay(deal, moves)
        self.line = moves
        """The moves made, and then the upcoming ones."""
        self._solver_result: Result | None = None
        """Kept while `line` is exactly the solver's line from the start."""

    @property
    def made(self) -> tuple[Move, ...]:
        return self.line[: self.position.moves_made]

    @property
    def upcoming(self) -> tuple[Move, ...]:
        return self.line[self.position.moves_made :]

    def solve(self) -> Row:
        """Replaces the upcoming moves with a solution from this position."""
        row = self._searches.answer(deal := self.position.as_deal())
        if (result := row.result()).verdict not in (Verdict.UNDECIDED, Verdict.ERROR):
            result = replace(result, moves=with_autoplay(deal, result.moves))  # A stored line may be older.
            row.set_result(deal, result)
            self._solver_result = None if self.made else result
            self.line = self.made + result.moves
        return row

    def load(self, line: tuple[Move, ...]) -> None:
        """Goes back to the start, with these as the upcoming moves. Raises IllegalMove."""
        replay(self.deal, line)
        self.back(len(self.made))
        self.line, self._solver_result = line, None

    def play(self, move: Move) -> None:
        """Any move but the next upcoming one drops the upcoming moves. Raises IllegalMove."""
        made, expected = self.made, self.upcoming[:1]
        self.position.play(move)
        if expected != (move,):
            self.line, self._solver_result = (*made, move), None

    def back(self, count: int) -> None:
        """The moves taken back become upcoming moves."""
        self.position = replay(self.deal, self.made[: len(self.made) - count])

    def with_options(self, options: dict[str, Any]) -> "Game":
        """The same game with these fields of `Deal` changed. Raises InvalidDeal or IllegalMove."""
        return Game(self.deal.with_options(**options), self._searches, self.made)

    def result(self) -> Result:
        """The line as a result, for a solution file."""
        if self._solver_result:
            return self._solver_result
        if self.line and (result := unsearched(replay(self.deal, self.line), self.line)):
            return result
        raise CommandError("there is no solution yet; say 'solve' first")
