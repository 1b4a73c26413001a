"""Depth-first search, with or without a limit of credit."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface as rules
from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import FULL, NEW, Table, visit
from solvitaire.engine.runtime.intrinsics import copy, mix, wipe
from solvitaire.engine.runtime.jit import Array, Record, blank, inlined, kernel, outlined, record
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import (
    FINISHED,
    OUT_OF_ROOM,
    PAUSED,
    SLICE,
    WON,
    Found,
    Proof,
    Step,
    Track,
)
from solvitaire.engine.search.relaxation import Scout, advance, recall, set_out
from solvitaire.engine.target import Aim

FRAME = record(next=np.int64, end=np.int64, credit=np.int64, move=np.int64)
"""One board of the line: its untried moves in the stack of moves, its credit, and the move that led to it."""
WALK = record(depth=np.int64, rationed=np.int64, incomplete=np.int64, noise=np.int64, dice=np.int64)

MOVES_A_FRAME = np.dtype((np.int64, 8))
UNSTARTED = -2

Walk = Generator[Step | Found, None, bool]


class Stack(NamedTuple):
    walk: Record
    frames: Array
    boards: Array
    moves: Array


def depth_first(
    job: Job, puzzle: Puzzle, *, noise: int = 0, seed: int = 0, credit: int = 0, scout: Scout | None = None
) -> Track:
    """Searches on a table of its own.

    With `noise`, that many moves in 256 jump the queue. With `credit`, each move costs some, the cheapest
    go first, and a line is dropped when it runs out. With a `scout`, no board is searched that is lost even
    when relaxed.
    """
    for_stack, for_table = job.memory.shares(1, 7)
    stack = new_stack(for_stack, puzzle, noise=noise, seed=seed + (job.seed << 20), credit=credit)
    if (yield from walk(job.aim, puzzle, stack, for_table.table(), scout)) and puzzle.sound:
        yield Proof("depth first")


def new_stack(memory: Memory, puzzle: Puzzle, *, noise: int = 0, seed: int = 0, credit: int = 0) -> Stack:
    frames, boards, moves = memory.arrays(FRAME, puzzle.start.dtype, MOVES_A_FRAME)
    stack = Stack(blank(WALK), frames, boards, moves.reshape(-1))
    _begin(stack, puzzle.start, noise, seed, credit)
    return stack


def walk(aim: Aim, puzzle: Puzzle, stack: Stack, table: Table, scout: Scout | None = None) -> Walk:
    """Works through a stack, and returns whether every line on it was followed to its end."""
    credit = int(stack.frames[0]["credit"])
    recall(scout)
    while True:
        puzzle.game["aim"] = aim.packed()
        status, nodes, depth, shallowest, left = _search(puzzle.game, stack, table, scout)
        yield Step("credit" if credit else "depth first", puzzle, nodes, depth, shallowest, 0.0, credit, left)
        if status == WON:
            yield Found(puzzle, stack.frames["move"][1 : depth + 1].tolist())
        elif status != PAUSED:
            return status == FINISHED and not stack.walk["incomplete"]


@kernel
def _begin(stack: Stack, start: Record, noise: int, seed: int, credit: int) -> None:
    walk, root = stack.walk, stack.frames[0]
    walk.depth, walk.rationed, walk.noise, walk.dice = UNSTARTED, credit > 0, noise, seed
    wipe(root)
    root.credit = credit
    copy(stack.boards[0], start)


@kernel
def _search(game: Record, stack: Stack, table: Table, scout: Scout | None) -> tuple[int, int, int, int, int]:
    walk, frames, boards = stack.walk, stack.frames, stack.boards
    starting = walk.depth == UNSTARTED
    depth = shallowest = -1 if starting else walk.depth
    status, nodes = PAUSED, 0
    while status == PAUSED and nodes < SLICE:
        if scout is not None and scout.state.out:
            nodes += 1
            if advance(scout):
                frames[depth].end = frames[depth].next
            continue
        if starting:
            starting = False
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
        if rules.ruled_out(game, board):
            continue
        outcome = _visit(game, table, board, frames[depth + 1].credit, walk.rationed)
        if outcome == FULL:
            status = OUT_OF_ROOM
        elif outcome == NEW:
            if scout is not None and set_out(game, scout, board):
                continue
            depth += 1
            _list_moves(game, stack, depth)
            if rules.won(game, board):
                status = WON
    walk.depth = depth
    return status, nodes, max(depth, 0), max(shallowest, 0), frames[max(depth, 0)].credit


@inlined
def _try_next_move(game: Record, stack: Stack, depth: int) -> bool:
    """Sets up the next frame and its board, unless the move costs too much."""
    frame, after = stack.frames[depth], stack.frames[depth + 1]
    move = stack.moves[frame.next]
    frame.next += 1
    after.move, after.next, after.credit = move, frame.end, 0
    if stack.walk.rationed:
        after.credit = frame.credit - rules.credit_cost(game, stack.boards[depth], move)
        if after.credit < 0:
            stack.walk.incomplete, frame.next = True, frame.end  # The rest cost no less.
            return False
    copy(stack.boards[depth + 1], stack.boards[depth])
    rules.play(game, stack.boards[depth + 1], move)
    return True


@inlined
def _visit(game: Record, table: Table, board: Record, credit: int, rationed: bool) -> int:
    key, standing = rules.key(game, board), rules.standing(game, board)
    if rationed:  # A layout met again with more credit left must be searched again.
        key, standing = mix(key) ^ standing, credit
    return visit(table, key, standing)


@inlined
def _list_moves(game: Record, stack: Stack, depth: int) -> None:
    walk, frame = stack.walk, stack.frames[depth]
    count = INCOMPLETE
    if depth + 1 < len(stack.frames) and frame.next + 2 * MAX_MOVES <= len(stack.moves):
        count = rules.moves(game, stack.boards[depth], stack.moves[frame.next :])
    if count >= INCOMPLETE:
        walk.incomplete = True
        count -= INCOMPLETE
    frame.end = frame.next + count
    if walk.noise:
        for place in range(1, count):
            walk.dice += 1
            throw = mix(walk.dice)
            if throw & 255 < walk.noise:
                this, other = frame.next + place, frame.next + (throw >> 8 & 0xFFFF) % place
                stack.moves[this], stack.moves[other] = stack.moves[other], stack.moves[this]
    if walk.rationed:
        _cheapest_first(
            game, stack.boards[depth], stack.moves[frame.next : frame.end], stack.moves[frame.end :]
        )


@outlined
def _cheapest_first(game: Record, board: Record, moves: Array, spare: Array) -> None:
    for place in range(len(moves)):
        spare[place] = rules.credit_cost(game, board, moves[place]) * MAX_MOVES + place
    rules.sort_moves(spare, len(moves), 0)
    for place in range(len(moves)):
        spare[place] = moves[spare[place] % MAX_MOVES]
    for place in range(len(moves)):
        moves[place] = spare[place]
