"""A deal in one of its game's encodings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.runtime.intrinsics import copy, wipe
from solvitaire.engine.runtime.jit import Array, Record, blank, kernel

USUAL_LINE = 1024
"""The moves that there is room for at first. A longer line takes a second call."""


class EncodedDeal(NamedTuple):
    game: Record
    start: Record
    deal: Record
    """The DEAL that it came from."""
    template: Record
    """The game record before any card was read. It serves every deal with the same options."""
    sound: bool = True
    """Whether every pruning rule in use is proved for this target, so that finding nothing is a proof."""
    opening: Sequence[int] = ()
    """The codes of the real moves that lead from the deal to `start`."""

    def decode(self, line: Sequence[int]) -> list[int]:
        """The codes of a line's real moves, which may run on past the goal."""
        arguments = self.game, self.start, blank(self.start.dtype), self.deal, np.asarray(line, np.int64)
        codes = np.empty(USUAL_LINE, np.uint16)
        if (count := decode_line(*arguments, codes)) > len(codes):
            decode_line(*arguments, codes := np.empty(count, np.uint16))
        return [*self.opening, *codes[:count].tolist()]


@kernel
def encode_deal(template: Record, game: Record, start: Record, deal: Record) -> None:
    copy(game, template)
    wipe(start)
    interface.encode(game, start, deal)


@kernel
def decode_line(game: Record, start: Record, board: Record, deal: Record, line: Array, codes: Array) -> int:
    copy(board, start)
    return interface.decode(game, board, deal, line, codes)
