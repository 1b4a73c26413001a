"""A line of moves as `solve`, the console and `--interactive` show it to a person."""

from collections.abc import Sequence

from rich.text import Text

from solvitaire.formats.listing import Instruction, instructions, series_status
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import Move, Position

MIN_HEIGHT = 10
"""Lines. A shorter list is not worth a second column."""


def move_list(position: Position, moves: Sequence[Move], width: int = 0) -> Text:
    """The instructions, with the board again wherever new cards are dealt.

    They run down as many columns as fit in `width`, to keep the board in sight.
    """
    steps = list(instructions(position, moves))
    digits = max([3, *(len(step.label) for step in steps)])
    parts, cells = [], []
    for step in steps:
        cells.append(f"{step.label:>{digits}}. {step.text}")
        if step.new_cards and (step is not steps[-1] or _is_worth_drawing(step.after)):
            parts += [_in_columns(cells, width), _board(step)]
            cells = []
    return Text("\n\n").join([*parts, _in_columns(cells, width)] if cells else parts)


def board_heading(position: Position) -> str:
    return f"Now {series_status(position)}."


def _is_worth_drawing(end: Position) -> bool:
    return not (end.goal_met or end.shows_unknown)


def _board(step: Instruction) -> Text:
    heading = board_heading(step.after) if step.after.deals else f"After move {step.last}:"
    return Text.assemble((heading, "bold"), "\n\n", draw_board(step.after.as_deal(), hide=True))


def _in_columns(cells: list[str], width: int) -> Text:
    """Each column is as wide as its own longest cell."""
    least = max(MIN_HEIGHT, sum(map(len, cells)) // max(width, 1))
    for height in range(min(least, len(cells)), len(cells) + 1):
        widths = [max(map(len, cells[top : top + height])) + 2 for top in range(0, len(cells), height)]
        if sum(widths) <= width:
            break
    rows = ("".join(map(str.ljust, cells[row::height], widths)).rstrip() for row in range(height))
    return Text("\n".join(rows))
