"""Pruning by relaxation: a second depth-first search, on an easier game that is far smaller.

A board that is lost even there is lost. Answers are kept in a table, and many boards relax to the same one,
so most checks cost one look-up. Cycles are handled with low-links, as in Tarjan's algorithm.
"""

from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import NO_ROOM, Table, raise_dominance
from solvitaire.engine.runtime.intrinsics import copy, mix
from solvitaire.engine.runtime.jit import Array, Record, blank, outlined, record
from solvitaire.engine.runtime.memory import Memory

LOST, WINNABLE = 1 << 30, (1 << 30) + 1
"""The marks in the table. A lower one is the number of the visit to a board that has no answer yet."""

STATE = record(
    depth=np.int64,  # How many boards its line has; 0 when no check is in progress.
    disabled=np.int64,
    visits=np.int64,
    first_visit=np.int64,  # Of this check.
)
FRAME = record(
    key=np.int64,
    next=np.int64,
    end=np.int64,
    visit=np.int64,
    earliest=np.int64,  # The earliest visit to an open board that this one leads to.
    moves=(np.int64, (MAX_MOVES,)),
)


class Relaxation(NamedTuple):
    game: Record
    state: Record
    frames: Array
    boards: Array
    table: Table


def new_relaxation(memory: Memory, encoded: EncodedDeal) -> Relaxation:
    """Its answers hold for any search of the deal, but it can serve only one at a time."""
    for_line, for_table = memory.shares(1, 15)
    frames, boards = for_line.arrays(FRAME, encoded.start.dtype)
    return Relaxation(encoded.game, blank(STATE), frames, boards, for_table.table())


def cancel_check(relaxation: Relaxation | None) -> None:
    """For a search that starts: drops any check that the last one left unfinished."""
    if relaxation:
        relaxation.state["depth"] = 0


@outlined
def begin_check(game: Record, relaxation: Relaxation, board: Record) -> bool:
    """Starts to check a board, and returns whether it is already known to be lost."""
    state = relaxation.state
    state.depth, state.first_visit = 0, state.visits + 1
    if state.disabled:
        return False
    interface.relax(game, board, relaxation.game, relaxation.boards[0])
    return _enter(relaxation) == LOST


@outlined
def continue_check(relaxation: Relaxation) -> bool:
    """Tries one move or takes one back, and returns whether that has shown the board to be lost."""
    state = relaxation.state
    frame = relaxation.frames[state.depth - 1]
    if frame.next < frame.end:
        copy(relaxation.boards[state.depth], relaxation.boards[state.depth - 1])
        interface.play(relaxation.game, relaxation.boards[state.depth], frame.moves[frame.next])
        frame.next += 1
        frame.earliest = min(frame.earliest, _enter(relaxation))
        return False
    state.depth -= 1
    # A board that leads back to an earlier one may yet be won from there.
    if frame.earliest >= frame.visit:
        raise_dominance(relaxation.table, frame.key, LOST)
    else:
        parent = relaxation.frames[state.depth - 1]
        parent.earliest = min(parent.earliest, frame.earliest)
    return not state.depth


@outlined
def _enter(relaxation: Relaxation) -> int:
    """Returns the mark of the board after the line's last, which joins the line if it is new."""
    game, state = relaxation.game, relaxation.state
    board, frame = relaxation.boards[state.depth], relaxation.frames[state.depth]
    key = mix(interface.key(game, board)) ^ interface.dominance(game, board)
    mark = raise_dominance(relaxation.table, key, 0)
    if mark == WINNABLE or interface.won(game, board):
        for depth in range(state.depth):
            raise_dominance(relaxation.table, relaxation.frames[depth].key, WINNABLE)
        state.depth = 0
        return WINNABLE
    if mark >= state.first_visit:
        return mark
    state.visits += 1
    state.depth += 1
    frame.key, frame.visit, frame.earliest = key, state.visits, state.visits
    frame.next, frame.end = 0, interface.moves(game, board, frame.moves)
    raise_dominance(relaxation.table, key, state.visits)
    if (
        mark == NO_ROOM
        or frame.end >= INCOMPLETE
        or state.depth == len(relaxation.frames)
        or state.visits + 1 == LOST
    ):
        state.depth, state.disabled = 0, True
    return state.visits
