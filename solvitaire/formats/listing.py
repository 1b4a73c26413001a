"""A line of moves in words that a person can follow, and the reader of those words.

Each instruction begins with the move in its usual notation, so the notes after it can be dropped.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvitaire.formats.ranks_only import format_in_ranks, rank_name, read_in_ranks
from solvitaire.formats.text import Line
from solvitaire.rules import UNKNOWN, Card, Deal, Move, Position, Shift, start
from solvitaire.rules.columns import ColumnPosition
from solvitaire.rules.games.freecell import FreeCell
from solvitaire.rules.moves import DEAL, DRAW

PROGRESS_STEPS = 10
"""Points and cards change too often to note each time, so they are noted at each tenth of the way."""

_NUMBER = r"(\d{1,5})(?:-(\d{1,5}))?\. "
_NEXT_COLUMN = re.compile(r"(?<=\S) {2,}(?=\d{1,5}(?:-\d{1,5})?\. )")
_MOVE = r"(?:draw|recycle|deal|remove|take)(?:[ ,]|$)|\w{1,3} \w{1,2}>"
_INSTRUCTION = re.compile(rf"{_NUMBER}((?:{_MOVE}).*)")
_BARE_MOVE = re.compile(
    r"\d+[.)]\s+|(?:draw|recycle|deal)\s*(?:#|$)|remove |take |\S{1,4}\s+\w{1,2}\s*>", re.IGNORECASE
)
"""A move that is no instruction. A file with one is a list that someone typed, and must be read strictly."""
_NOTES = re.compile(r" (?:\d+ times|showing|emptying|dealing|giving|onto|into|\(automatic\)|\[)")


class Instruction(NamedTuple):
    first: int
    last: int
    """The numbers of its moves, which differ only for a group of draws."""
    text: str
    after: Position
    new_cards: bool
    """Whether it brings a new board, or deals a row in Spider."""

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


def instructions(position: Position, moves: Sequence[Move]) -> Iterator[Instruction]:
    """For legal moves from this position, which is not changed."""
    positions = [position]
    for move in moves:
        positions.append(positions[-1].copy())
        positions[-1].play(move)
    in_ranks, automatic = position.as_deal().ranks_only, _automatic(positions, moves)
    draws_to_waste, scale = position.variant.has("waste"), positions[-1].progress.done
    first = 0
    for index, move in enumerate(moves):
        if draws_to_waste and move == DRAW and tuple(moves[index + 1 : index + 2]) == (DRAW,):
            continue
        before, after = positions[first], positions[index + 1]
        text = format_in_ranks(before, move) if in_ranks else str(move)
        text += f" {index + 1 - first} times" * (index > first) + _note(before, move, after, in_ranks)
        text += " (automatic)" * (index in automatic)
        if _step(after, scale) != _step(before, scale):
            text += f" [{progress_text(after)}]"
        new_cards = after.board_number > before.board_number or (move == DRAW and not draws_to_waste)
        yield Instruction(before.moves_made + 1, after.moves_made, text, after, new_cards)
        first = index + 1


def progress_text(position: Position) -> str:
    """Such as `3 of 12 aces` or `score 900 of 2,400`."""
    goal, (done, needed) = position.goal, position.progress
    amount = f"{done:,}" if needed is None else f"{done:,} of {needed:,}"
    if goal.kind == "card":
        return f"{goal.card} {'cleared' if done else 'not cleared yet'}"
    if "score" in goal.kind:
        return f"score {amount}"
    noun = "cards" if goal.kind == "clear" else str(goal).split()[1]
    return f"{noun}: {amount}" if needed is None else f"{amount} {noun}"


def series_status(position: Position) -> str:
    """Such as `board 2, 3 of 12 aces, 2 deals left counting this one`."""
    lives = "the last deal" if position.deals == 1 else f"{position.deals} deals left counting this one"
    return f"board {position.board_number}, {progress_text(position)}, {lives}"


def _note(before: Position, move: Move, after: Position, in_ranks: bool) -> str:
    """The card or the gap that a move lands on, or the card that a draw shows."""

    def name(card: Card) -> str:
        return rank_name(card) if in_ranks else str(card)

    if isinstance(move, Shift) and isinstance(move.target, int):
        assert isinstance(before, ColumnPosition)
        column = before.columns[move.target]
        return f" onto {name(column[-1])}" if column else " into the gap"
    if move == DEAL:
        return ", giving up this board"
    if move != DRAW:
        return ""
    if not before.variant.has("waste"):
        return ", dealing a row"
    shown = after.stock[:1] if before.variant.spec.layout.stock_face_up else after.waste[-1:]
    if not shown:
        return ", emptying the stock"
    return "" if shown[0] == UNKNOWN else f", showing {name(shown[0])}"


def _automatic(positions: list[Position], moves: Sequence[Move]) -> set[int]:
    """The moves that a program with autoplay makes by itself. None of a line that it would break."""
    due = [position.automatic_moves() if isinstance(position, FreeCell) else [] for position in positions]
    marked = {index for index in range(len(moves)) if due[index]}
    return marked if all(moves[index] in due[index] for index in marked) else set()


def _step(position: Position, scale: int) -> int:
    """It changes when progress is worth noting. `scale` stands in for what an open-ended goal needs."""
    done, needed = position.progress
    if position.goal.kind in ("clear", "cards", "most cards", "score", "best score"):
        return done * PROGRESS_STEPS // max(needed or scale, 1)
    return done


def read_listing(lines: list[Line], deal: Deal | None) -> list[Line] | None:
    """Printed instructions as a solution file's lines, without the boards and messages around them.

    None unless their numbers run from 1 with no gap. Moves in ranks alone can be read only with the deal.
    """
    found = [
        (int(match[1]), int(match[2] or match[1]), number, match[3])
        for number, line in lines
        for cell in _NEXT_COLUMN.split(line.partition("#")[0])
        if (match := _INSTRUCTION.fullmatch(cell))
    ]
    moves: list[Line] = []
    for first, last, number, text in sorted(found):
        if first != len(moves) + 1 or last < first:
            return None
        moves += [(number, _NOTES.split(text, maxsplit=1)[0].rstrip(", "))] * (last - first + 1)
    listed = {number for _, _, number, _ in found}
    if not moves or any(_BARE_MOVE.match(line) for number, line in lines if number not in listed):
        return None
    header = [(number, line) for number, line in lines if number < found[0][2] and ":" in line]
    return header + (list(_with_suits(moves, deal)) if deal and deal.ranks_only else moves)


def _with_suits(moves: list[Line], deal: Deal) -> Iterator[Line]:
    """From the first that is no legal move in ranks, they stay as they are."""
    position = start(deal)
    for index, (number, text) in enumerate(moves):
        if not (move := read_in_ranks(position, text)):
            yield from moves[index:]
            return
        position.play(move)
        yield number, str(move)
