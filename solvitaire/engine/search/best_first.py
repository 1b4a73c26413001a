"""Best-first search. A move waits in the queue with its estimate, and is played only when its turn comes."""

from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import FULL, NEW, Table, clear, visit
from solvitaire.engine.runtime.intrinsics import copy, mix
from solvitaire.engine.runtime.jit import Array, Record, inlined, kernel, record
from solvitaire.engine.search.bucket_queue import ENTRY, POOL, QUEUE, Entries, pop_best, push, release_all
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.parent_links import LINK, ROOT, line_to
from solvitaire.engine.search.portfolio import (
    FINISHED,
    OUT_OF_ROOM,
    PAUSED,
    SLICE,
    WON,
    Proof,
    Search,
)
from solvitaire.engine.search.slices import LaidOut, slices

STATE = record(
    kept=np.int64,
    incomplete=np.int64,
    noise=np.int64,
    random_state=np.int64,
    pool=POOL,
    queue=QUEUE,
    moves=(np.int64, (MAX_MOVES,)),
)


class Frontier(NamedTuple):
    state: Record
    entries: Array
    links: Array
    boards: Array


def best_first(job: Job, encoded: EncodedDeal, *, noise: int = 0, seed: int = 0) -> Search:
    """Up to `noise` is added to each estimate at random.

    With an estimate of the whole length that is never too high, this is A*.
    """
    for_entries, for_boards, for_table = job.memory.shares(1, 2, 1)
    parts = Frontier(
        job.memory.record(STATE), *for_entries.arrays(ENTRY), *for_boards.arrays(LINK, encoded.start.dtype)
    )
    settings = noise, seed + (job.seed << 20)
    search = LaidOut(
        "best first", _search, encoded, parts, for_table.used_table(), None, settings, line_to, parts.links
    )
    if (yield from slices(job, search)) == FINISHED and encoded.sound:
        yield Proof("best first")


@inlined
def _begin(frontier: Frontier, start: Record, settings: tuple[int, int]) -> None:
    state = frontier.state
    state.noise, state.random_state = settings
    state.kept, state.incomplete, state.queue.count = -1, False, 0
    release_all(Entries(state.pool, frontier.entries))
    copy(frontier.boards[ROOT], start)


@kernel
def _search(
    game: Record,
    start: Record,
    frontier: Frontier,
    table: Table,
    relaxation: None,
    settings: tuple[int, int],
    begin: bool,
    report: Record,
) -> None:
    if begin:
        clear(table)
        _begin(frontier, start, settings)
    state, boards = frontier.state, frontier.boards
    entries = Entries(state.pool, frontier.entries)
    status, nodes = PAUSED, 0
    while status == PAUSED and nodes < SLICE:
        if state.kept < 0:
            state.kept = ROOT
        elif not state.queue.count:
            status = FINISHED
            break
        else:
            entry = pop_best(state.queue, entries)
            link = frontier.links[state.kept]
            link.parent, link.move = entry.parent, entry.move
            copy(boards[state.kept], boards[entry.parent])
            interface.play(game, boards[state.kept], entry.move)
        nodes += 1
        board = boards[state.kept]
        if interface.ruled_out(game, board):
            continue
        outcome = visit(table, interface.key(game, board), interface.dominance(game, board))
        if outcome == FULL or state.kept + 2 >= len(boards):
            status = OUT_OF_ROOM
        elif outcome == NEW:
            nodes += _offer_moves(game, frontier, entries)
            state.kept += 1
            if interface.won(game, board):
                status = WON
    last = max(state.kept - 1, ROOT)
    report.status, report.incomplete, report.last, report.nodes = status, state.incomplete, last, nodes
    report.depth = report.shallowest = boards[last].length
    report.progress = (last + 1) / len(boards)


@inlined
def _offer_moves(game: Record, frontier: Frontier, entries: Entries) -> int:
    state = frontier.state
    board, scratch = frontier.boards[state.kept], frontier.boards[state.kept + 1]
    count = interface.moves(game, board, state.moves)
    if count >= INCOMPLETE:
        state.incomplete = True
        count -= INCOMPLETE
    for place in range(count - 1, -1, -1):  # Among equals the newest comes out first.
        move = state.moves[place]
        estimate = interface.estimate_after(game, board, move, scratch)
        if state.noise:
            state.random_state += 1
            estimate += (mix(state.random_state) & 0xFFFF) * (state.noise + 1) >> 16
        if not push(state.queue, entries, estimate, state.kept, move):
            state.incomplete = True
    return count
