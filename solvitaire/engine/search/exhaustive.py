"""A complete depth-first search that any number of threads can join, on one table, with work sharing.

The thread that first stores a position must search all its moves, unless it hands some over. So when every
stack is empty, every position has been searched.
"""

import threading

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.runtime.hash_table import Table
from solvitaire.engine.search.depth_first import Stack, lay_out
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import FINISHED, OUT_OF_ROOM, SLICE, Proof, Search, Step
from solvitaire.engine.search.relaxation import Relaxation, cancel_check
from solvitaire.engine.search.slices import Slices, slices

WAIT_FOR_WORK = 0.001
MOST_FRAMES_HANDED_OVER = 4096


class _Team:
    def __init__(self) -> None:
        self.change = threading.Condition()
        self.table: Table | None = None
        self.busy = 0
        self.idle: dict[int, Stack] = {}
        self.complete = True


def exhaustive(job: Job, encoded: EncodedDeal, relaxation: Relaxation | None = None) -> Search:
    """Every thread must pass the same encoding. The job's own memory holds only its stack."""
    team: _Team = job.shared.searches.setdefault("exhaustive", _Team())
    with team.change:
        begin = team.table is None
        team.table = team.table or job.shared.memory.used_table()
        search = lay_out(job.memory, encoded, team.table, relaxation)
        stack: Stack = search.parts
        if begin:
            team.busy = 1
        else:
            team.idle[id(stack)] = stack
    while True:
        if not begin:
            yield from _wait(team, stack)
        if not team.busy:
            return
        cancel_check(relaxation)
        status = yield from _sharing(team, stack, slices(job, search, begin=begin))
        begin = False
        job.shared.out_of_room |= status == OUT_OF_ROOM
        with team.change:
            team.busy -= 1
            team.complete &= status == FINISHED
            team.idle[id(stack)] = stack
            proved = team.complete and not team.busy
        if proved and encoded.sound:
            yield Proof("depth first")


def _wait(team: _Team, stack: Stack) -> Search:
    """Until this stack has been given work, or there is none left."""
    while True:
        with team.change:
            if team.change.wait_for(lambda: id(stack) not in team.idle or not team.busy, WAIT_FOR_WORK):
                return
        yield Step("waiting", None, 0)


def _sharing(team: _Team, stack: Stack, events: Slices) -> Slices:
    while True:
        try:
            event = next(events)
        except StopIteration as end:
            return int(end.value)
        yield event
        if team.idle and isinstance(event, Step) and event.nodes >= SLICE:
            with team.change:
                if team.idle and team.table:
                    team.table.head["shared"] = True
                    _hand_over(stack, team.idle.popitem()[1])
                    team.busy += 1
                    team.change.notify_all()


def _hand_over(giver: Stack, taker: Stack) -> None:
    """The taker gets the same line, with the untried moves of every other board on it."""
    ends = giver.frames["end"][
        : min(giver.state["depth"] + 1, len(taker.frames) - 1, MOST_FRAMES_HANDED_OVER)
    ]
    size = int(ends.searchsorted(len(taker.moves), "right"))
    moves = ends[size - 1] if size else 0
    taker.frames[:size], taker.boards[:size] = giver.frames[:size], giver.boards[:size]
    taker.moves[:moves] = giver.moves[:moves]
    for name in giver.state.dtype.names:
        taker.state[name] = giver.state[name]
    taker.state["depth"] = size - 1
    for stack, first in ((giver, 0), (taker, 1)):
        given_up = stack.frames[first:size:2]
        given_up["next"] = given_up["end"]
