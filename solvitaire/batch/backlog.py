"""Cuts the inputs of a run into chunks, reading no further ahead than it must."""

import time
from collections import deque
from collections.abc import Iterable

from solvitaire.batch.chunks import Chunk, Entry, ListChunk, NumberChunk

Input = Entry | NumberChunk

READ_SECONDS = 0.02
"""A chunk waits no longer than this to be filled, once it has a deal."""


class Backlog:
    """The deals that no process holds."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        self._unread = iter(inputs)
        self._waiting: deque[Chunk] = deque()

    def take(self, most: int) -> Chunk | None:
        """None if there are no deals left."""
        chunk = self._waiting.popleft() if self._waiting else self._read(most)
        if chunk and chunk.size > most:
            self.put_back(chunk[most:])
            return chunk[:most]
        return chunk

    def put_back(self, *chunks: Chunk) -> None:
        """They will be taken next, in this order."""
        self._waiting.extendleft(chunk for chunk in reversed(chunks) if chunk.size)

    def _read(self, most: int) -> Chunk | None:
        entries: list[Entry] = []
        deadline = time.monotonic() + READ_SECONDS
        for item in self._unread:
            if isinstance(item, NumberChunk):
                if not entries:
                    return item
                self.put_back(item)
                break
            entries.append(item)
            if len(entries) == most or time.monotonic() > deadline:
                break
        return ListChunk(entries) if entries else None
