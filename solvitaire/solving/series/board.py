"""What the searches have shown about one board of a series."""

from dataclasses import replace
from typing import NamedTuple

from solvitaire.engine.target import NO_LIMIT, NO_SCORE, Target
from solvitaire.rules import Deal, start
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.goals import BOARD_KINDS, CLEAR, Goal
from solvitaire.rules.move_codes import move_by_code
from solvitaire.solving.series.routes import Ending, Leg


class Question(NamedTuple):
    """Is there a line with this ending, worth so much or more, in so many moves or fewer?"""

    ending: Ending
    value: int
    max_moves: int


class BoardFacts:
    """The lines found bound the board's worth from below, and the questions refuted bound it from above."""

    def __init__(self, board: Deal, goal: Goal) -> None:
        self._counts = goal.kind not in BOARD_KINDS
        # With `and clear`, meeting the series' goal does not end the replay of a line.
        self.deal = replace(board, goal=replace(goal, and_clear=True) if self._counts else CLEAR)
        self._target = Target.of(self.deal)
        self._most = NO_LIMIT if self._target.scored else self._target.wanted.bit_count()
        self._lines: dict[Ending, list[Leg]] = {Ending.CLEAR: [], Ending.STOP: []}
        """For each ending, in rising order of both length and value."""
        if count_unknown(board):
            self._lines[Ending.REVEAL] = []
        self.refuted: list[Question] = []
        self.postponed: list[Question] = []
        """Those that a limit left open. They count as refuted until they are taken up again."""
        self.times_asked = 0
        self.add_line([])

    @property
    def has_unknown(self) -> bool:
        return Ending.REVEAL in self._lines

    def add_line(self, moves: list[int]) -> None:
        """Replays it by the rules, and keeps each of its beginnings that is of use. Raises IllegalMove."""
        position, value = start(self.deal), -1
        for length in range(len(moves) + 1):
            if length:
                position.play(move_by_code(moves[length - 1]))
            before, value = value, position.progress.done if self._counts else 0
            if position.won:
                self._keep(Leg(Ending.CLEAR, value, length, moves[:length]))
                return  # The next board is dealt before any `??` can be read.
            if value > before:
                self._keep(Leg(Ending.STOP, value, length, moves[:length]))
            if self.has_unknown and position.shows_unknown:
                self._keep(Leg(Ending.REVEAL, 0, length, moves[:length]))

    def _keep(self, new: Leg) -> None:
        lines = self._lines[new.ending]
        if not any(line.value >= new.value and line.length <= new.length for line in lines):
            lines[:] = [
                *(line for line in lines if line.length < new.length),
                new,
                *(line for line in lines if line.value > new.value),
            ]

    def lines(self, by_length: bool) -> list[Leg]:
        """Without `by_length`, only the most valuable with each ending."""
        return [line for lines in self._lines.values() for line in (lines if by_length else lines[-1:])]

    def answers(self, question: Question) -> list[Leg]:
        """A line that clears the board serves for one that stops, since it also saves a life."""
        clearing = self._lines[Ending.CLEAR] if question.ending is Ending.STOP else []
        return [
            line
            for line in self._lines[question.ending] + clearing
            if line.value >= question.value and line.length <= question.max_moves
        ]

    def best_value(self, ending: Ending, max_moves: int) -> int:
        """Of the lines found; -1 if there is none."""
        return max((line.value for line in self.answers(Question(ending, 0, max_moves))), default=-1)

    def hopes(self) -> list[Leg]:
        """Legs that no line can beat: each line is matched by one, in ending, value and length."""
        return [hope for ending in self._lines for hope in self._hopes(ending)]

    def _hopes(self, ending: Ending) -> list[Leg]:
        """The steps of the upper bound on value against length, from the longest lines down."""
        noes = [no for no in self.refuted + self.postponed if no.ending is ending]
        if ending is Ending.CLEAR:
            noes += [no for no in self.refuted if no.ending is Ending.STOP]
        hopes, value, longest = [], 0 if ending is Ending.REVEAL else self._most, NO_LIMIT
        for no in sorted(noes, key=lambda no: (-no.max_moves, no.value)):
            if no.value <= value:
                if no.max_moves < longest:
                    hopes.append(Leg(ending, value, no.max_moves + 1, longest=longest))
                value, longest = no.value - 1, no.max_moves
        return hopes if value < 0 else [*hopes, Leg(ending, value, 0, longest=longest)]

    def is_open(self, question: Question) -> bool:
        """Whether it is neither refuted nor postponed."""
        return any(
            hope.value >= question.value and hope.length <= question.max_moves
            for hope in self._hopes(question.ending)
        )

    def target(self, question: Question) -> Target:
        if question.ending is Ending.REVEAL:
            return Target(clear=False, reveal=True, max_moves=question.max_moves)
        target = replace(self._target, clear=question.ending is Ending.CLEAR, max_moves=question.max_moves)
        if not question.value:  # A search that counts nothing can prune more.
            return replace(target, goal="clear", wanted=0, count=0, score=NO_SCORE)
        return (
            replace(target, score=question.value) if target.scored else replace(target, count=question.value)
        )
