"""Counting overlapping backs, whatever their design: they are all alike, so their strip repeats."""

from functools import lru_cache

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array
from solvitaire.capture.vision.scaling import span

_MOST = 6
_ACROSS = 8
_ALIKE, _NEARLY = 0.6, 0.2
"""Correlations: the least for a repeat, and how far below the best one a finer repeat may fall."""


def count_backs(strip: Array) -> int:
    """`strip` is grey, and runs from the top of the first back to the top of the card on the last."""
    inner = strip[:, span(0.12) : -span(0.12)]
    middle = cv2.resize(inner, (_ACROSS, len(strip)), interpolation=cv2.INTER_AREA)
    return _count(middle.tobytes())


@lru_cache(maxsize=256)  # In a game, the same strips come back picture after picture.
def _count(middle: bytes) -> int:
    rows = cv2.GaussianBlur(
        np.frombuffer(middle, np.uint8).reshape(-1, _ACROSS).astype(np.float32), (1, 7), 1
    )
    rows -= rows.mean(axis=0)
    # Either end of the strip may be a pixel or two out.
    scores = {
        count: max(_repeat(rows, (len(rows) + slip) / count) for slip in range(-3, 3))
        for count in range(2, min(_MOST, len(rows) // span(0.04)) + 1)
    }
    if max(scores.values(), default=0) < _ALIKE:
        return 1
    best = max(scores, key=scores.__getitem__)
    # Six backs also repeat as two or three, and about as well; a pattern within one back repeats less well.
    least = max(_ALIKE, scores[best] - _NEARLY)
    finer = [count for count in scores if not count % best]
    return max(count for count in finer if max(scores[count], _uneven(rows, count)) >= least)


def _uneven(rows: Array, count: int) -> float:
    """Like `_repeat`, but each back may be a little out: a program draws them on whole pixels."""
    step = len(rows) / count
    pairs = (rows[round(back * step) : round((back + 2) * step)] for back in range(count - 1))
    return float(np.mean([max(_repeat(pair, step + slip) for slip in (-1, 0, 1)) for pair in pairs]))


def _repeat(rows: Array, step: float) -> float:
    """How alike the rows are to those a step below them."""
    whole, part = int(step), step % 1
    below = (1 - part) * rows[whole:-1] + part * rows[whole + 1 :]
    above = rows[: len(below)]
    return float(2 * (above * below).sum() / ((above**2).sum() + (below**2).sum() + 1))
