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
from solvitaire.engine.runtime.jit import Array, Record, blank, inlined, outlined, record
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


class Level(NamedTuple):
    """One easier game, and its search."""

    game: Record
    state: Record
    frames: Array
    boards: Array
    table: Table


class Relaxation(NamedTuple):
    state: Record
    """That of the outer level."""
    outer: Level
    inner: Level
    has_inner: bool


def new_relaxation(memory: Memory, encoded: EncodedDeal, inner: Relaxation | None = None) -> Relaxation:
    """Its answers hold for any search of the deal, but it can serve only one at a time.

    An `inner` relaxation, to a still easier game, prunes this one's search in turn.
    """
    for_line, for_table = memory.shares(1, 15)
    frames, boards = for_line.arrays(FRAME, encoded.start.dtype)
    level = Level(encoded.game, blank(STATE), frames, boards, for_table.table())
    return Relaxation(level.state, level, inner.outer if inner else level, inner is not None)


def cancel_check(relaxation: Relaxation | None) -> None:
    """For a search that starts: drops any check that the last one left unfinished."""
    if relaxation:
        relaxation.state["depth"] = 0


@inlined
def begin_check(game: Record, relaxation: Relaxation, board: Record) -> bool:
    """Starts to check a board, and returns whether it is already known to be lost."""
    lost = _begin(game, relaxation.outer, board)
    _begin_inner_check(relaxation)
    return lost


@inlined
def continue_check(relaxation: Relaxation) -> bool:
    """Tries one move or takes one back, and returns whether that has shown the board to be lost."""
    outer, depth = relaxation.outer, relaxation.state.depth
    if relaxation.has_inner and relaxation.inner.state.depth:
        if _continue(relaxation.inner):
            outer.frames[depth - 1].end = 0
        return False
    lost = _continue(outer)
    if outer.state.depth > depth:
        _begin_inner_check(relaxation)
    return lost


@inlined
def _begin_inner_check(relaxation: Relaxation) -> None:
    """Of the board that has just joined the outer line, if any. Once it is shown lost, it has no moves."""
    if relaxation.has_inner:
        outer, last = relaxation.outer, relaxation.state.depth - 1
        relaxation.inner.state.depth = 0
        if last >= 0 and outer.frames[last].end and _begin(outer.game, relaxation.inner, outer.boards[last]):
            outer.frames[last].end = 0


@outlined
def _begin(game: Record, level: Level, board: Record) -> bool:
    state = level.state
    state.depth, state.first_visit = 0, state.visits + 1
    if state.disabled:
        return False
    interface.relax(game, board, level.game, level.boards[0])
    return _enter(level) == LOST


@outlined
def _continue(level: Level) -> bool:
    state = level.state
    frame = level.frames[state.depth - 1]
    if frame.next < frame.end:
        copy(level.boards[state.depth], level.boards[state.depth - 1])
        interface.play(level.game, level.boards[state.depth], frame.moves[frame.next])
        frame.next += 1
        frame.earliest = min(frame.earliest, _enter(level))
        return False
    state.depth -= 1
    # A board that leads back to an earlier one may yet be won from there.
    if frame.earliest >= frame.visit:
        raise_dominance(level.table, frame.key, LOST)
    else:
        parent = level.frames[state.depth - 1]
        parent.earliest = min(parent.earliest, frame.earliest)
    return not state.depth


@outlined
def _enter(level: Level) -> int:
    """Returns the mark of the board after the line's last, which joins the line if it is new."""
    game, state = level.game, level.state
    board, frame = level.boards[state.depth], level.frames[state.depth]
    key = mix(interface.key(game, board)) ^ interface.dominance(game, board)
    mark = raise_dominance(level.table, key, 0)
    if mark == WINNABLE or interface.won(game, board):
        for depth in range(state.depth):
            raise_dominance(level.table, level.frames[depth].key, WINNABLE)
        state.depth = 0
        return WINNABLE
    if mark >= state.first_visit:
        return mark
    state.visits += 1
    state.depth += 1
    frame.key, frame.visit, frame.earliest = key, state.visits, state.visits
    frame.next, frame.end = 0, interface.moves(game, board, frame.moves)
    raise_dominance(level.table, key, state.visits)
    if (
        mark == NO_ROOM
        or frame.end >= INCOMPLETE
        or state.depth == len(level.frames)
        or state.visits + 1 == LOST
    ):
        state.depth, state.disabled = 0, True
    return state.visits
