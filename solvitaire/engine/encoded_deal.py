"""A deal in one of its game's encodings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.runtime.intrinsics import copy
from solvitaire.engine.runtime.jit import Array, Record, kernel
from solvitaire.rules.moves import Move


class EncodedDeal(NamedTuple):
    game: Record
    start: Record
    decode: Callable[["EncodedDeal", Sequence[int]], list[Move]]
    """Turns a line of encoded moves into real ones, which may run on past the goal."""
    sound: bool = True
    """Whether every pruning rule in use is proved for this target, so that finding nothing is a proof."""

    def boards(self, line: Sequence[int]) -> Array:
        """The start, and the board after each move."""
        boards = np.empty(len(line) + 1, self.start.dtype)
        _follow(self.game, self.start, np.array(line, np.int64), boards)
        return boards


@kernel
def _follow(game: Record, start: Record, line: Array, boards: Array) -> None:
    copy(boards[0], start)
    for made, move in enumerate(line):
        copy(boards[made + 1], boards[made])
        interface.play(game, boards[made + 1], move)
