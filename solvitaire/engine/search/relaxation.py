"""A second search that runs ahead of another, on an easier game that is far smaller.

A board that is lost even there is lost. The scout remembers its answers, and many boards relax to the same
one, so most questions cost a single look at its table.
"""

from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface as rules
from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import NO_ROOM, Table, raise_standing
from solvitaire.engine.runtime.intrinsics import copy, mix
from solvitaire.engine.runtime.jit import Array, Record, blank, outlined, record
from solvitaire.engine.runtime.memory import Memory

LOST, WINNABLE = 1 << 30, (1 << 30) + 1
"""The marks in the table. A lower one is the number of the visit to a board that has no answer yet."""

STATE = record(
    out=np.int64,  # How many boards its line has; 0 when it has no question to answer.
    retired=np.int64,
    visits=np.int64,
    first_visit=np.int64,  # Of this question.
)
FRAME = record(
    key=np.int64,
    next=np.int64,
    end=np.int64,
    visit=np.int64,
    earliest=np.int64,  # The earliest visit to an open board that this one leads to.
    moves=(np.int64, (MAX_MOVES,)),
)


class Scout(NamedTuple):
    game: Record
    state: Record
    frames: Array
    boards: Array
    table: Table


def new_scout(memory: Memory, puzzle: Puzzle) -> Scout:
    """It plays in this puzzle's encoding. What it learns holds for any search, but it serves one only."""
    for_line, for_table = memory.shares(1, 15)
    frames, boards = for_line.arrays(FRAME, puzzle.start.dtype)
    return Scout(puzzle.game, blank(STATE), frames, boards, for_table.table())


def recall(scout: Scout | None) -> None:
    """For a search that starts: drops any question that the last one left open."""
    if scout:
        scout.state["out"] = 0


@outlined
def set_out(game: Record, scout: Scout, board: Record) -> bool:
    """Asks about a board, and returns whether it is already known to be lost."""
    state = scout.state
    state.out, state.first_visit = 0, state.visits + 1
    if state.retired:
        return False
    rules.relax(game, board, scout.game, scout.boards[0])
    return _look(scout) == LOST


@outlined
def advance(scout: Scout) -> bool:
    """Tries one move or takes one back, and returns whether that has shown the board to be lost."""
    state = scout.state
    frame = scout.frames[state.out - 1]
    if frame.next < frame.end:
        copy(scout.boards[state.out], scout.boards[state.out - 1])
        rules.play(scout.game, scout.boards[state.out], frame.moves[frame.next])
        frame.next += 1
        frame.earliest = min(frame.earliest, _look(scout))
        return False
    state.out -= 1
    # A board that leads back to an earlier one may yet be won from there.
    if frame.earliest >= frame.visit:
        raise_standing(scout.table, frame.key, LOST)
    else:
        parent = scout.frames[state.out - 1]
        parent.earliest = min(parent.earliest, frame.earliest)
    return not state.out


@outlined
def _look(scout: Scout) -> int:
    """Returns the mark of the board after the line's last, which joins the line if it is new."""
    game, state = scout.game, scout.state
    board, frame = scout.boards[state.out], scout.frames[state.out]
    key = mix(rules.key(game, board)) ^ rules.standing(game, board)
    mark = raise_standing(scout.table, key, 0)
    if mark == WINNABLE or rules.won(game, board):
        for depth in range(state.out):
            raise_standing(scout.table, scout.frames[depth].key, WINNABLE)
        state.out = 0
        return WINNABLE
    if mark >= state.first_visit:
        return mark
    state.visits += 1
    state.out += 1
    frame.key, frame.visit, frame.earliest = key, state.visits, state.visits
    frame.next, frame.end = 0, rules.moves(game, board, frame.moves)
    raise_standing(scout.table, key, state.visits)
    if (
        mark == NO_ROOM
        or frame.end >= INCOMPLETE
        or state.out == len(scout.frames)
        or state.visits + 1 == LOST
    ):
        state.out, state.retired = 0, True
    return state.visits
