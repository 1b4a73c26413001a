"""The memory of a search: one block, divided among its tables and arrays, and kept for the next deal."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from solvitaire.engine.runtime import hash_table
from solvitaire.engine.runtime.hash_table import Table
from solvitaire.engine.runtime.jit import Array, Record, blank

SMALLEST = 1 << 19
"""No share is smaller: a table needs room for a few shards."""
CACHE_LINE = 64


class Memory:
    """A range of bytes. The system commits a page only when a search first writes to it.

    Each way of dividing it covers the same bytes, so only one of them may be in use at a time.
    """

    def __init__(self, block: Array, tables: list[Table]) -> None:
        self._block = block if len(block) >= SMALLEST else np.empty(SMALLEST, np.uint8)
        self._tables = tables
        self._shares: dict[tuple[int, ...], list[Memory]] = {}
        self._arrays: dict[tuple[np.dtype[np.generic], ...], list[Array]] = {}
        self._records: dict[np.dtype[np.void], Record] = {}
        self._table: Table | None = None

    def shares(self, *weights: int) -> list["Memory"]:
        """Parts in these proportions, for searches that run side by side."""
        if weights not in self._shares:
            ends = [len(self._block) * end // sum(weights) for end in np.cumsum(weights).tolist()]
            self._shares[weights] = [Memory(part, self._tables) for part in np.split(self._block, ends[:-1])]
        return self._shares[weights]

    def arrays(self, *layouts: np.dtype[np.generic]) -> list[Array]:
        """Arrays of one length, as long as will fit. They hold whatever was there before."""
        if layouts not in self._arrays:
            length = (len(self._block) - CACHE_LINE * len(layouts)) // sum(item.itemsize for item in layouts)
            self._arrays[layouts] = self._lay_out([(layout, length) for layout in layouts])
        return self._arrays[layouts]

    def record(self, layout: np.dtype[np.void]) -> Record:
        """A search's state, the same one each time. It is small, and kept beside the block."""
        if layout not in self._records:
            self._records[layout] = blank(layout)
        return self._records[layout]

    def table(self) -> Table:
        """An empty table that can grow to fill this memory."""
        hash_table.empty(table := self.used_table())
        return table

    def used_table(self) -> Table:
        """The same, as it was left, for a kernel that clears it."""
        if self._table is None:
            shards = (len(self._block) - 3 * CACHE_LINE) // hash_table.BYTES_A_SHARD
            directory = (np.dtype(np.int32), shards * hash_table.DIRECTORY_ENTRIES_A_SHARD)
            parts = self._lay_out([directory, (hash_table.LABEL, shards), (hash_table.SHARD, shards)])
            self._table = Table(blank(hash_table.HEAD), *parts)
            self._tables.append(self._table)
        return self._table

    def usage(self) -> tuple[int, float]:
        """The bytes that the tables of this deal have taken, and the share of their slots in use."""
        used, taken = map(sum, zip((0, 0), *map(hash_table.usage, self._tables), strict=True))
        return taken * hash_table.SLOT.itemsize, used / max(taken, 1)

    def reset_usage(self) -> None:
        for old in self._tables:
            old.head["shards"] = 0

    def _lay_out(self, wanted: list[tuple[np.dtype[np.generic], int]]) -> list[Array]:
        arrays, start = [], 0
        for layout, length in wanted:
            start += -(self._block.ctypes.data + start) % CACHE_LINE
            arrays.append(np.frombuffer(self._block, layout, length, start))
            start += length * layout.itemsize
        return arrays


_idle: list[tuple[int, Memory]] = []


@contextmanager
def borrowed(size: int) -> Iterator[Memory]:
    """A block that no other search of this process is using."""
    try:
        had, memory = _idle.pop()
    except IndexError:
        had = -1
    if had != size:
        memory = Memory(np.empty(size, np.uint8), [])
    memory.reset_usage()
    try:
        yield memory
    finally:
        _idle.append((size, memory))
