"""The game in hand: a line of moves, and how far along it the cards are."""

from dataclasses import replace
from typing import Any

from solvitaire.batch.runner import Outcome
from solvitaire.rules import Deal, Move, replay
from solvitaire.rules.results import Result, Verdict, checked
from solvitaire.ui.console.searches import Searches


class Refusal(ValueError):
    """The command cannot be carried out. The message is for the player."""


class Game:
    """Played in memory."""

    def __init__(self, deal: Deal, searches: Searches, moves: tuple[Move, ...] = ()) -> None:
        """Raises IllegalMove."""
        self.deal, self._searches = deal, searches
        self.position = replay(deal, moves)
        self.line = moves
        """The moves made, and then those to come."""
        self._found: Result | None = None
        """The solver's result, while `line` is all its own."""

    @property
    def made(self) -> tuple[Move, ...]:
        return self.line[: self.position.moves_made]

    @property
    def to_come(self) -> tuple[Move, ...]:
        return self.line[self.position.moves_made :]

    def solve(self) -> Outcome:
        """Finds the moves to come."""
        outcome = self._searches.answer(self.position.as_deal())
        if outcome.result.verdict not in (Verdict.UNDECIDED, Verdict.ERROR):
            self._found = None if self.made else outcome.result
            self.line = self.made + outcome.result.moves
        return outcome

    def load(self, line: tuple[Move, ...]) -> None:
        """Goes back to the start, with these moves to come. Raises IllegalMove."""
        replay(self.deal, line)
        self.back(len(self.made))
        self.line, self._found = line, None

    def play(self, move: Move) -> None:
        """Any move but the next of the line ends the line there. Raises IllegalMove."""
        made, expected = self.made, self.to_come[:1]
        self.position.play(move)
        if expected != (move,):
            self.line, self._found = (*made, move), None

    def back(self, count: int) -> None:
        """The moves taken back are to come again."""
        self.position = replay(self.deal, self.made[: len(self.made) - count])

    def under(self, terms: dict[str, Any]) -> "Game":
        """The same cards and moves under another goal or limit. Raises InvalidDeal or IllegalMove."""
        return Game(replace(self.deal, **terms), self._searches, self.made)

    def result(self) -> Result:
        """What a solution file says of the line."""
        if self._found:
            return self._found
        for verdict in (Verdict.SOLVED, Verdict.REVEAL):
            if self.line and (result := checked(self.deal, Result(verdict=verdict, moves=self.line))):
                return result
        raise Refusal("there is no solution yet; say 'solve' first")
