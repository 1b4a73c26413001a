"""Depth-first search, with or without a limit of credit."""

from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import FULL, NEW, Table, clear, visit
from solvitaire.engine.runtime.intrinsics import copy, mix, wipe
from solvitaire.engine.runtime.jit import Array, Record, inlined, kernel, outlined, record
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import (
    FINISHED,
    OUT_OF_ROOM,
    PAUSED,
    SLICE,
    WON,
    Proof,
    Search,
)
from solvitaire.engine.search.relaxation import Relaxation, begin_check, cancel_check, continue_check
from solvitaire.engine.search.slices import LaidOut, slices

FRAME = record(next=np.int64, end=np.int64, credit=np.int64, move=np.int64)
"""One board of the line: its untried moves in the stack of moves, its credit, and the move that led to it."""
STATE = record(
    depth=np.int64, uses_credit=np.int64, incomplete=np.int64, noise=np.int64, random_state=np.int64
)

MOVES_A_FRAME = np.dtype((np.int64, 8))

Settings = tuple[int, int, int, int]
"""The nodes in a slice, the noise, the seed and the credit."""


class Stack(NamedTuple):
    state: Record
    frames: Array
    boards: Array
    moves: Array


def depth_first(
    job: Job,
    encoded: EncodedDeal,
    *,
    noise: int = 0,
    seed: int = 0,
    credit: int = 0,
    relaxation: Relaxation | None = None,
    slice_size: int = SLICE,
) -> Search:
    """Searches on a table of its own.

    With `noise`, that many moves in 256 swap places with an earlier one. With `credit`, each move costs some,
    the cheapest go first, and a line is dropped when it runs out. With a `relaxation`, no board is searched
    that is lost even in the easier game.
    """
    for_stack, for_table = job.memory.shares(1, 7)
    settings = slice_size, noise, seed + (job.seed << 20), credit
    search = lay_out(for_stack, encoded, for_table.used_table(), relaxation, settings)
    if (yield from slices(job, search)) == FINISHED and encoded.sound:
        yield Proof("depth first")


def lay_out(
    memory: Memory,
    encoded: EncodedDeal,
    table: Table,
    relaxation: Relaxation | None,
    settings: Settings = (SLICE, 0, 0, 0),
) -> LaidOut:
    """Its parts are a `Stack` in this memory."""
    frames, boards, moves = memory.arrays(FRAME, encoded.start.dtype, MOVES_A_FRAME)
    stack = Stack(memory.record(STATE), frames, boards, moves.reshape(-1))
    cancel_check(relaxation)
    name = "credit" if settings[-1] else "depth first"
    return LaidOut(name, _search, encoded, stack, table, relaxation, settings, _line_to, frames)


@kernel
def _line_to(frames: Array, depth: int, line: Array) -> int:
    for made in range(min(depth, len(line))):
        line[made] = frames[made + 1].move
    return depth


@inlined
def _begin(stack: Stack, start: Record, settings: Settings) -> None:
    state, root = stack.state, stack.frames[0]
    wipe(root)
    _, state.noise, state.random_state, root.credit = settings
    state.depth, state.uses_credit, state.incomplete = -1, root.credit > 0, False
    copy(stack.boards[0], start)


@kernel
def _search(
    game: Record,
    start: Record,
    stack: Stack,
    table: Table,
    relaxation: Relaxation | None,
    settings: Settings,
    begin: bool,
    report: Record,
) -> None:
    if begin:
        clear(table)
        _begin(stack, start, settings)
    state, frames, boards = stack.state, stack.frames, stack.boards
    depth = shallowest = state.depth
    status, nodes = PAUSED, 0
    while status == PAUSED and nodes < settings[0]:
        if relaxation is not None and relaxation.state.depth:
            nodes += 1
            if continue_check(relaxation):
                frames[depth].end = frames[depth].next
            continue
        if begin:
            begin = False
        elif depth < 0:
            status = FINISHED
            break
        elif frames[depth].next == frames[depth].end:
            depth -= 1
            shallowest = min(shallowest, depth)
            continue
        elif not _try_next_move(game, stack, depth):
            continue
        nodes += 1
        board = boards[depth + 1]
        if interface.ruled_out(game, board):
            continue
        outcome = _visit(game, table, board, frames[depth + 1].credit, state.uses_credit)
        if outcome == FULL:
            status = OUT_OF_ROOM
        elif outcome == NEW:
            if relaxation is not None and begin_check(game, relaxation, board):
                continue
            depth += 1
            _list_moves(game, stack, depth)
            if relaxation is not None and frames[depth].next == frames[depth].end:
                relaxation.state.depth = 0  # With no moves to prune, the check can stop.
            if interface.won(game, board):
                status = WON
    state.depth = depth
    report.status, report.incomplete, report.nodes = status, state.incomplete, nodes
    report.last = report.depth = max(depth, 0)
    report.shallowest, report.base_credit = max(shallowest, 0), frames[0].credit
    report.credit_left = frames[report.depth].credit


@inlined
def _try_next_move(game: Record, stack: Stack, depth: int) -> bool:
    """Sets up the next frame and its board, unless the move costs too much."""
    frame, after = stack.frames[depth], stack.frames[depth + 1]
    move = stack.moves[frame.next]
    frame.next += 1
    after.move, after.next, after.credit = move, frame.end, 0
    if stack.state.uses_credit:
        after.credit = frame.credit - interface.credit_cost(game, stack.boards[depth], move)
        if after.credit < 0:
            stack.state.incomplete, frame.next = True, frame.end  # The rest cost no less.
            return False
    copy(stack.boards[depth + 1], stack.boards[depth])
    interface.play(game, stack.boards[depth + 1], move)
    return True


@inlined
def _visit(game: Record, table: Table, board: Record, credit: int, uses_credit: bool) -> int:
    key, dominance = interface.key(game, board), interface.dominance(game, board)
    if uses_credit:  # A layout met again with more credit left must be searched again.
        key, dominance = mix(key) ^ dominance, credit
    return visit(table, key, dominance)


@inlined
def _list_moves(game: Record, stack: Stack, depth: int) -> None:
    state, frame = stack.state, stack.frames[depth]
    count = INCOMPLETE
    if depth + 1 < len(stack.frames) and frame.next + 2 * MAX_MOVES <= len(stack.moves):
        count = interface.moves(game, stack.boards[depth], stack.moves[frame.next :])
    if count >= INCOMPLETE:
        state.incomplete = True
        count -= INCOMPLETE
    frame.end = frame.next + count
    if state.noise:
        for place in range(1, count):
            state.random_state += 1
            roll = mix(state.random_state)
            if roll & 255 < state.noise:
                this, other = frame.next + place, frame.next + (roll >> 8 & 0xFFFF) % place
                stack.moves[this], stack.moves[other] = stack.moves[other], stack.moves[this]
    if state.uses_credit:
        _cheapest_first(
            game, stack.boards[depth], stack.moves[frame.next : frame.end], stack.moves[frame.end :]
        )


@outlined
def _cheapest_first(game: Record, board: Record, moves: Array, spare: Array) -> None:
    for place in range(len(moves)):
        spare[place] = interface.credit_cost(game, board, moves[place]) * MAX_MOVES + place
    interface.sort_moves(spare, len(moves), 0)
    for place in range(len(moves)):
        spare[place] = moves[spare[place] % MAX_MOVES]
    for place in range(len(moves)):
        moves[place] = spare[place]
