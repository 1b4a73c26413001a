"""The sharded table of visited positions.

High bits of a key choose a shard through a directory, and low bits a slot in it. A table starts as one
shard, which fits the processor's cache. A shard that fills up splits in two by the next bit, and no
other is touched (extendible hashing). Whole keys are stored and nothing is ever evicted.
"""

from typing import NamedTuple

import numpy as np

from solvitaire.engine.runtime.intrinsics import copy, fence, lock, mix, prefetch, unlock, wipe
from solvitaire.engine.runtime.jit import Array, Record, inlined, kernel, outlined, record

SEEN, NEW, FULL = 0, 1, 2
ABSENT, NO_ROOM = -(1 << 40), -(1 << 41)
"""Below any dominance."""

SLOTS = 1 << 13
SPLIT_AT = SLOTS * 5 // 8
HIGH_BITS = 36

SLOT = record(key=np.int64, dominance=np.int32, used=np.int32)
SHARD = record(slots=(SLOT, (SLOTS,)))
LABEL = record(lock=np.int64, count=np.int64, mask=np.int64, prefix=np.int64)
"""A shard holds the keys whose high bits, under its mask, equal its prefix."""
HEAD = record(lock=np.int64, shared=np.int64, mask=np.int64, shards=np.int64)
"""Its lock is held for a split. Only a shared table takes locks to visit."""

SPARE, FIRST = 0, 1  # A splitting shard is copied to the spare one.
DIRECTORY_ENTRIES_A_SHARD = 4
BYTES_A_SHARD = SHARD.itemsize + LABEL.itemsize + 4 * DIRECTORY_ENTRIES_A_SHARD


class Table(NamedTuple):
    head: Record
    directory: Array
    labels: Array
    shards: Array


def usage(table: Table) -> tuple[int, int]:
    """The slots in use, and the slots that the table has taken."""
    labels = table.labels[FIRST : table.head["shards"]]
    return int(labels["count"].sum()), len(labels) * SLOTS


@kernel
def empty(table: Table) -> None:
    clear(table)


@inlined
def clear(table: Table) -> None:
    wipe(table.head)
    wipe(table.labels[FIRST])
    wipe(table.shards[FIRST])
    table.head.shards = FIRST + 1
    table.directory[0] = FIRST


@inlined
def prefetch_slot(table: Table, key: int) -> None:
    """Starts to fetch the key's slot from memory, ahead of a visit."""
    key = mix(key)
    prefetch(table.shards[_shard_of(table, key)].slots[key & SLOTS - 1])


@inlined
def visit(table: Table, key: int, dominance: int) -> int:
    """Notes a position. It is SEEN if it was noted before with as high a dominance."""
    before = raise_dominance(table, key, dominance)
    return FULL if before == NO_ROOM else NEW if dominance > before else SEEN


@inlined
def raise_dominance(table: Table, key: int, dominance: int) -> int:
    """Notes a position, and returns the highest dominance that it had before."""
    key = mix(key)
    while True:
        number = _locked_shard(table, key)
        label = table.labels[number]
        slot = _slot_of(table.shards[number], key)
        if slot.used:
            before = slot.dominance
            slot.dominance = max(slot.dominance, dominance)
        elif label.count < SPLIT_AT:
            slot.key, slot.dominance, slot.used = key, dominance, 1
            label.count += 1
            before = ABSENT
        elif _split(table, number):
            unlock(label)
            continue
        else:
            before = NO_ROOM
        unlock(label)
        return before


@inlined
def _shard_of(table: Table, key: int) -> int:
    return table.directory[key >> HIGH_BITS & table.head.mask]


@inlined
def _locked_shard(table: Table, key: int) -> int:
    """The key's shard, locked if threads share the table."""
    while True:
        if not table.head.shared:
            return _shard_of(table, key)
        mask = table.head.mask
        fence()
        number = table.directory[key >> HIGH_BITS & mask]
        label = table.labels[number]
        lock(label)
        if key >> HIGH_BITS & label.mask == label.prefix:
            return number
        unlock(label)  # It split while we waited.


@inlined
def _slot_of(shard: Record, key: int) -> Record:
    """The slot that holds the key, or else the free one where it belongs."""
    place = key
    while True:
        slot = shard.slots[place & SLOTS - 1]
        if not slot.used or slot.key == key:
            return slot
        place = (place & SLOTS - 1) + 1


@outlined
def _split(table: Table, number: int) -> bool:
    head, old = table.head, table.labels[number]
    lock(head)
    bit = old.mask + 1
    has_room = head.shards < len(table.shards) and 2 * bit <= len(table.directory)
    if has_room:
        if old.mask == head.mask:
            _double_directory(table)
        sibling = head.shards
        head.shards += 1
        new = table.labels[sibling]
        old.mask |= bit
        new.lock, new.mask, new.prefix = 1, old.mask, old.prefix | bit
        _redistribute(table, number, sibling, bit)
        fence()
        for entry in range(new.prefix, head.mask + 1, 2 * bit):
            table.directory[entry] = sibling
        unlock(new)
    unlock(head)
    return has_room


@inlined
def _double_directory(table: Table) -> None:
    size = table.head.mask + 1
    for entry in range(size):
        table.directory[size + entry] = table.directory[entry]
    fence()  # No thread may see the wider mask before the new entries.
    table.head.mask += size


@inlined
def _redistribute(table: Table, number: int, sibling: int, bit: int) -> None:
    spare = table.shards[SPARE]
    copy(spare, table.shards[number])
    wipe(table.shards[number])
    wipe(table.shards[sibling])
    table.labels[number].count = table.labels[sibling].count = 0
    for place in range(SLOTS):
        slot = spare.slots[place]
        if slot.used:
            half = sibling if slot.key >> HIGH_BITS & bit else number
            copy(_slot_of(table.shards[half], slot.key), slot)
            table.labels[half].count += 1
