"""How each kept board was reached, for searches that follow many lines at once."""

import numpy as np

from solvitaire.engine.runtime.jit import Array, kernel, record

LINK = record(move=np.int64, parent=np.int64)
ROOT = 0


@kernel
def line_to(links: Array, last: int, line: Array) -> int:
    """Writes the line if it fits, and returns its length."""
    length, link = 0, last
    while link != ROOT:
        length, link = length + 1, links[link].parent
    if length <= len(line):
        for place in range(length - 1, -1, -1):
            line[place], last = links[last].move, links[last].parent
    return length
