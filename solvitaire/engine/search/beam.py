"""Beam search: move by move, only the most promising boards of each lane go on.

Each level has two stages. First every board offers its moves, and a queue for each lane keeps the best.
Then those are played, best first, until the lane is full of boards that were not seen before.
"""

from collections.abc import Generator, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.interface import INCOMPLETE, LANES, MAX_ESTIMATE, MAX_MOVES
from solvitaire.engine.runtime.hash_table import FULL, NEW, Table, clear, prefetch_slot, visit
from solvitaire.engine.runtime.intrinsics import copy, mix
from solvitaire.engine.runtime.jit import Array, Record, inlined, kernel, record
from solvitaire.engine.search.bucket_queue import (
    ENTRY,
    POOL,
    QUEUE,
    Entries,
    drop_worst,
    pop_best,
    push,
    release_all,
)
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.parent_links import LINK, ROOT, line_to
from solvitaire.engine.search.portfolio import (
    FINISHED,
    OUT_OF_ROOM,
    PAUSED,
    SLICE,
    WON,
    Found,
    Proof,
    Search,
    Step,
)
from solvitaire.engine.search.relaxation import Relaxation, begin_check, cancel_check, continue_check
from solvitaire.engine.search.slices import LaidOut, slices

BATCH = 8
"""Boards are made a few at a time, so that their table slots can be fetched together."""

NOTHING_DROPPED, TOO_NARROW, TOO_WIDE = range(3)
"""How a pass ended."""
STALLED = OUT_OF_ROOM + 1

STATE = record(
    width=np.int64,
    offers=np.int64,  # The most that a lane's queue holds.
    patience=np.int64,
    noise=np.int64,
    random_state=np.int64,
    window=np.int64,
    lane_patience=np.int64,
    top=np.int64,  # The highest lane of the window.
    incomplete=np.int64,
    level=np.int64,
    last_gain=np.int64,  # The level at which any lane last improved its lowest estimate.
    offering=np.int64,  # The next parent to offer its moves.
    first=np.int64,  # The parents are those from `first` up to `children` in `links`.
    children=np.int64,
    kept=np.int64,  # The children are those from `children` up to `kept`.
    lane=np.int64,  # The lane being filled,
    room=np.int64,  # and how many more it takes.
    waiting=np.int64,  # Boards of the batch that are made but not yet visited.
    batch=np.int64,
    pool=POOL,
    lowest=(np.int64, (LANES,)),
    last_gains=(np.int64, (LANES,)),
    keys=(np.int64, (BATCH,)),
    batch_links=(LINK, (BATCH,)),
    moves=(np.int64, (MAX_MOVES,)),
    queues=(QUEUE, (LANES,)),
)


class Beam(NamedTuple):
    state: Record
    entries: Array
    links: Array
    boards: Array
    """A ring, by place in `links`, with room for two levels."""
    made: Array


class Window(NamedTuple):
    """For lanes that a line goes through in turn, from the highest down: only a few are searched at a time.

    The window moves down when its highest lane has reached no new low for `patience` levels.
    """

    lanes: int
    patience: int


ALL_LANES = Window(LANES, 0)


def wider_beams(
    job: Job,
    encodings: Sequence[EncodedDeal],
    width: int,
    *,
    growth: float = 3,
    offers: float = 3,
    patience: int = 1000,
    noise: int = 4,
    window: Window = ALL_LANES,
    relaxation: Relaxation | None = None,
) -> Search:
    """Beams on each of a deal's encodings in turn, ever wider while the memory allows.

    All but the first have noise, so that no two are alike.
    """
    for attempt, encoded in enumerate(cycle(encodings)):
        ending = yield from beam(
            job,
            encoded,
            width,
            offers=offers,
            patience=patience + 2 * attempt,
            noise=noise if job.seed or attempt else 0,
            seed=attempt << 40,
            window=window,
            relaxation=relaxation,
        )
        if ending == NOTHING_DROPPED:
            return
        if ending == TOO_WIDE:
            growth, width = 1, width // 2 + 1
        width = ceil(width * growth)


def beam(
    job: Job,
    encoded: EncodedDeal,
    width: int,
    *,
    offers: float = 3,
    patience: int = 1000,
    noise: int = 0,
    seed: int = 0,
    window: Window = ALL_LANES,
    relaxation: Relaxation | None = None,
) -> Generator[Step | Found | Proof, None, int]:
    """One pass, which goes on after a win, under the harder target.

    Many moves lead to boards seen before, so a lane holds `offers` times its width in moves. The pass ends
    after `patience` levels in which no lane reached a new low. Up to `noise` is added to each estimate at
    random. A `relaxation` keeps lost boards from taking up room. A pass that never had to drop a move is a
    complete search.
    """
    for_made, for_entries, for_links, for_boards, for_table = job.memory.shares(0, 1, 4, 3, 8)
    state, (boards,) = job.memory.record(STATE), for_boards.arrays(encoded.start.dtype)
    ring = 1 << min((2 * LANES * width).bit_length(), len(boards).bit_length() - 1)
    made = for_made.arrays(encoded.start.dtype)[0]
    parts = Beam(state, for_entries.arrays(ENTRY)[0], for_links.arrays(LINK)[0], boards[:ring], made)
    settings = width, int(width * offers), patience, noise, seed + (job.seed << 20), *window
    cancel_check(relaxation)
    search = LaidOut(
        "beam", _search, encoded, parts, for_table.used_table(), relaxation, settings, line_to, parts.links
    )
    status = yield from slices(job, search)
    if status != FINISHED:
        return TOO_WIDE if status == OUT_OF_ROOM or width > ring else TOO_NARROW
    if encoded.sound:
        yield Proof("beam")
    return NOTHING_DROPPED


@inlined
def _begin(beam: Beam, start: Record, settings: tuple[int, ...]) -> None:
    state = beam.state
    state.width, state.offers, state.patience, state.noise, state.random_state = settings[:5]
    state.window, state.lane_patience, state.top = settings[5], settings[6], LANES - 1
    state.incomplete = state.level = state.last_gain = state.lane = 0
    state.offering = state.first = state.children = state.kept = ROOT
    state.room = state.waiting = state.batch = 1
    copy(beam.made[0], start)
    for lane in range(LANES):
        state.queues[lane].count, state.lowest[lane] = 0, MAX_ESTIMATE


@kernel
def _search(
    game: Record,
    start: Record,
    beam: Beam,
    table: Table,
    relaxation: Relaxation | None,
    settings: tuple[int, ...],
    begin: bool,
    report: Record,
) -> None:
    if begin:
        clear(table)
        _begin(beam, start, settings)
    state = beam.state
    entries = Entries(state.pool, beam.entries)
    status, nodes = PAUSED, 0
    while status == PAUSED and nodes < SLICE:
        if relaxation is not None and relaxation.state.depth:
            nodes += 1
            if continue_check(relaxation):
                state.kept, state.room = state.kept - 1, state.room + 1
        elif state.offering < state.children:
            nodes += _offer_moves(game, beam, entries)
        elif state.waiting:
            status = _keep_if_new(game, beam, table, relaxation)
        elif state.lane < LANES:
            nodes += _make_batch(game, beam, entries, table)
        elif state.kept == state.children:
            status = FINISHED
        elif state.level - state.last_gain > state.patience:
            status = STALLED
        else:
            _move_window(state)
            state.level += 1
            state.offering, state.first, state.children = state.children, state.children, state.kept
            state.lane, state.room = 0, state.width
            release_all(entries)
    last = max(state.kept - 1, ROOT)
    report.status, report.incomplete, report.last, report.nodes = status, state.incomplete, last, nodes
    report.depth = report.shallowest = _board(beam, last).length
    report.progress = (state.offering - state.first) / max(state.children - state.first, 1)


@inlined
def _board(beam: Beam, number: int) -> Record:
    return beam.boards[number & len(beam.boards) - 1]


@inlined
def _move_window(state: Record) -> None:
    """Past lanes that no board has reached. A stalled one is left only once the next has had a board."""
    while state.level and state.top >= state.window:
        stalled = state.level - state.last_gains[state.top] > state.lane_patience
        reached, next_reached = (
            state.lowest[state.top] < MAX_ESTIMATE,
            state.lowest[state.top - 1] < MAX_ESTIMATE,
        )
        if reached and not (stalled and next_reached):
            return
        state.top -= 1


@inlined
def _offer_moves(game: Record, beam: Beam, entries: Entries) -> int:
    state = beam.state
    parent = state.offering
    state.offering += 1
    board = _board(beam, parent)
    offered = interface.moves(game, board, state.moves)
    if offered >= INCOMPLETE:
        state.incomplete = True
        offered -= INCOMPLETE
    for place in range(offered):
        move = state.moves[place]
        lane = interface.lane(game, board, move)
        if state.level > 1 and not 0 <= state.top - lane < state.window:
            state.incomplete = True
            continue
        estimate = interface.estimate_after(game, board, move, beam.made[0])
        if state.noise:
            state.random_state += 1
            estimate += (mix(state.random_state) & 0xFFFF) * (state.noise + 1) >> 16
        queue = state.queues[lane]
        if queue.count >= state.offers:
            state.incomplete = True
            if estimate >= queue.worst:
                continue
            drop_worst(queue, entries)
        if not push(queue, entries, estimate, parent, move):
            state.incomplete = True
    return offered


@inlined
def _make_batch(game: Record, beam: Beam, entries: Entries, table: Table) -> int:
    """Plays the lane's next best moves, or goes on to the next lane. Returns how many it played."""
    state = beam.state
    queue = state.queues[state.lane]
    if not queue.count or not state.room:
        state.incomplete |= queue.count > 0
        queue.count = 0
        state.lane, state.room = state.lane + 1, state.width
        return 0
    played, made = min(BATCH, queue.count, state.room), 0
    for _ in range(played):
        entry = pop_best(queue, entries)
        board = beam.made[made]
        copy(board, _board(beam, entry.parent))
        interface.play(game, board, entry.move)
        if not interface.ruled_out(game, board):
            state.keys[made] = interface.key(game, board)
            prefetch_slot(table, state.keys[made])
            state.batch_links[made].parent, state.batch_links[made].move = entry.parent, entry.move
            made += 1
            if queue.best < state.lowest[state.lane]:
                state.lowest[state.lane], state.last_gain = queue.best, state.level
                state.last_gains[state.lane] = state.level
    state.waiting = state.batch = made
    return played


@inlined
def _keep_if_new(game: Record, beam: Beam, table: Table, relaxation: Relaxation | None) -> int:
    state = beam.state
    place = state.batch - state.waiting
    state.waiting -= 1
    board = beam.made[place]
    key = state.keys[place] if state.level else interface.key(game, board)
    outcome = visit(table, key, interface.dominance(game, board))
    if outcome == FULL or state.kept == len(beam.links):
        return OUT_OF_ROOM
    if outcome != NEW:
        return PAUSED
    if state.kept - state.first == len(beam.boards):
        state.incomplete = True
        return PAUSED
    if relaxation is not None and begin_check(game, relaxation, board):
        return PAUSED
    copy(_board(beam, state.kept), board)
    copy(beam.links[state.kept], state.batch_links[place])
    state.kept += 1
    state.room -= 1
    return WON if interface.won(game, board) else PAUSED
