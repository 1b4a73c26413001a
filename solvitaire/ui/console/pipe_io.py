"""Console input and output for another program: plain lines, the last beginning with `ok` or `error`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from solvitaire.formats.text import MAX_LINE, one_line
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import Deal, Move, Position
from solvitaire.solving import Watch


class Step(NamedTuple):
    before: Position
    move: Move
    after: Position


class PipeIO:
    def commands(self) -> Iterator[str]:
        """The input lines. One that is too long is cut to `MAX_LINE + 1` characters, to be refused."""
        # Not `open_text`, whose decoder waits for three bytes: a first empty line would get no answer.
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stream:
            while rest := (line := stream.readline(MAX_LINE + 1)):
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(MAX_LINE)
                yield line.removesuffix("\n")

    def say(self, text: str) -> None:
        print(text, flush=True)

    def done(self, text: str) -> None:
        self.say(f"ok: {one_line(text)}" if text else "ok")

    def failed(self, cause: str) -> None:
        self.say(f"error: {one_line(cause)}")

    def notice(self, text: str) -> None:
        """A message that is not part of an answer."""
        print(one_line(text), file=sys.stderr, flush=True)

    def board(self, deal: Deal, *, hide: bool = True) -> None:
        """With the suits that its moves are printed in, even if they were made up."""
        self.say(draw_board(replace(deal, ranks_only=False), hide=hide).plain)

    def changed(self, position: Position) -> None:
        """Called when the cards have moved. A program is sent no board unless it says `show`."""

    def playing(self, steps: Iterable[Step], *, paced: bool) -> None:
        """Prints the moves, which iterating `steps` makes. `paced` asks for a pause after each."""
        for step in steps:
            self.listing(step.before, [step.move])

    def listing(self, position: Position, moves: Sequence[Move]) -> None:
        """Prints the moves that follow this position. A program gets each in the notation of files."""
        for number, move in enumerate(moves, position.moves_made + 1):
            self.say(numbered(number, move))

    def searching(self, watch: Watch) -> AbstractContextManager[object]:
        return nullcontext()


def numbered(number: int, move: Move) -> str:
    return f"{number:3}. {move}"
