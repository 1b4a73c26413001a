"""A complete depth-first search that any number of threads can join, on one table.

Whoever first notes a position in the table answers for all its moves, unless it hands some over. So when
every stack is empty, every position has been searched.
"""

import threading

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.runtime.hash_table import Table
from solvitaire.engine.search.depth_first import Stack, Walk, new_stack, walk
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import SLICE, Proof, Step, Track
from solvitaire.engine.search.relaxation import Scout

WAIT_FOR_WORK = 0.001
MOST_FRAMES_HANDED_OVER = 4096


class _Crew:
    def __init__(self) -> None:
        self.change = threading.Condition()
        self.table: Table | None = None
        self.busy = 0
        self.idle: dict[int, Stack] = {}
        self.complete = True


def exhaustive(job: Job, puzzle: Puzzle, scout: Scout | None = None) -> Track:
    """Every thread must bring the same puzzle. The job's own memory holds only its stack."""
    crew: _Crew = job.common.searches.setdefault("exhaustive", _Crew())
    stack = new_stack(job.memory, puzzle)
    with crew.change:
        if crew.table is None:
            crew.table, crew.busy = job.common.memory.table(), 1
        else:
            crew.idle[id(stack)] = stack
    while True:
        yield from _wait(crew, stack)
        if not crew.busy:
            return
        complete = yield from _sharing(crew, stack, walk(job.aim, puzzle, stack, crew.table, scout))
        with crew.change:
            crew.busy -= 1
            crew.complete &= complete
            crew.idle[id(stack)] = stack
            proved = crew.complete and not crew.busy
        if proved and puzzle.sound:
            yield Proof("depth first")


def _wait(crew: _Crew, stack: Stack) -> Track:
    """Until this stack has been given work, or there is none left."""
    while True:
        with crew.change:
            if crew.change.wait_for(lambda: id(stack) not in crew.idle or not crew.busy, WAIT_FOR_WORK):
                return
        yield Step("waiting", None, 0)


def _sharing(crew: _Crew, stack: Stack, events: Walk) -> Walk:
    while True:
        try:
            event = next(events)
        except StopIteration as end:
            return bool(end.value)
        yield event
        if crew.idle and isinstance(event, Step) and event.nodes >= SLICE:
            with crew.change:
                if crew.idle and crew.table:
                    crew.table.head["shared"] = True
                    _hand_over(stack, crew.idle.popitem()[1])
                    crew.busy += 1
                    crew.change.notify_all()


def _hand_over(giver: Stack, taker: Stack) -> None:
    """The taker gets the same line, with the untried moves of every other board on it."""
    ends = giver.frames["end"][: min(giver.walk["depth"] + 1, len(taker.frames) - 1, MOST_FRAMES_HANDED_OVER)]
    size = int(ends.searchsorted(len(taker.moves), "right"))
    moves = ends[size - 1] if size else 0
    taker.frames[:size], taker.boards[:size] = giver.frames[:size], giver.boards[:size]
    taker.moves[:moves] = giver.moves[:moves]
    taker.walk["depth"] = size - 1
    for stack, first in ((giver, 0), (taker, 1)):
        given_up = stack.frames[first:size:2]
        given_up["next"] = given_up["end"]
