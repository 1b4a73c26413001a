"""Moves that wait to be played, in order of their estimates: a list for each estimate, newest first."""

from typing import NamedTuple

import numpy as np

from solvitaire.engine.interface import MAX_ESTIMATE
from solvitaire.engine.runtime.jit import Array, Record, inlined, record

NONE = -1

ENTRY = record(move=np.int64, parent=np.int32, next=np.int32)
QUEUE = record(count=np.int64, best=np.int64, worst=np.int64, heads=(np.int32, (MAX_ESTIMATE + 1,)))
"""Only the heads from `best` to `worst` mean anything, so an empty queue needs no clearing."""
POOL = record(used=np.int64, free=np.int64)


class Entries(NamedTuple):
    """The entries of one queue or several."""

    pool: Record
    items: Array


@inlined
def release_all(entries: Entries) -> None:
    entries.pool.used, entries.pool.free = 0, NONE


@inlined
def push(queue: Record, entries: Entries, estimate: int, parent: int, move: int) -> bool:
    """Returns whether there was room."""
    pool = entries.pool
    number = pool.free
    if number != NONE:
        pool.free = entries.items[number].next
    elif pool.used < len(entries.items):
        number = pool.used
        pool.used += 1
    else:
        return False
    estimate = max(0, min(estimate, MAX_ESTIMATE))
    _reach(queue, estimate)
    entry = entries.items[number]
    entry.move, entry.parent, entry.next = move, parent, queue.heads[estimate]
    queue.heads[estimate] = number
    queue.count += 1
    return True


@inlined
def pop_best(queue: Record, entries: Entries) -> Record:
    """The entry holds until the next push."""
    while queue.heads[queue.best] == NONE:
        queue.best += 1
    return _pop(queue, entries, queue.best)


@inlined
def drop_worst(queue: Record, entries: Entries) -> None:
    _pop(queue, entries, queue.worst)
    while queue.heads[queue.worst] == NONE and queue.worst > queue.best:
        queue.worst -= 1


@inlined
def _reach(queue: Record, estimate: int) -> None:
    if not queue.count:
        queue.best = queue.worst = estimate
        queue.heads[estimate] = NONE
    while queue.best > estimate:
        queue.best -= 1
        queue.heads[queue.best] = NONE
    while queue.worst < estimate:
        queue.worst += 1
        queue.heads[queue.worst] = NONE


@inlined
def _pop(queue: Record, entries: Entries, estimate: int) -> Record:
    number = queue.heads[estimate]
    entry = entries.items[number]
    queue.heads[estimate] = entry.next
    entry.next, entries.pool.free = entries.pool.free, number
    queue.count -= 1
    return entry
