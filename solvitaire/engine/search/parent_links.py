"""How each kept board was reached, for searches that follow many lines at once."""

import numpy as np

from solvitaire.engine.runtime.jit import Array, kernel, record

LINK = record(move=np.int64, parent=np.int64)
ROOT = 0


def line_to(links: Array, end: int) -> list[int]:
    line = np.empty(_follow_back(links, end, _NO_ROOM), np.int64)
    _follow_back(links, end, line)
    moves: list[int] = line[::-1].tolist()
    return moves


_NO_ROOM = np.empty(0, np.int64)


@kernel
def _follow_back(links: Array, end: int, line: Array) -> int:
    """Writes as much of the line as fits, last move first, and returns its length."""
    length = 0
    while end != ROOT:
        if length < len(line):
            line[length] = links[end].move
        end = links[end].parent
        length += 1
    return length
