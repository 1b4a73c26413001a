"""Counts the face-down cards of a column, whatever their design, by the autocorrelation of their strip."""

from functools import lru_cache

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array
from solvitaire.capture.vision.scaling import span

_MAX_BACKS = 6
_SAMPLE_WIDTH = 8
_MIN_CORRELATION, _TOLERANCE = 0.6, 0.2
"""The least correlation for a period, and how far below the best one a shorter period may score."""


def count_backs(strip: Array) -> int:
    """`strip` is grey, and runs from the top of the first back to the top of the card on the last."""
    inner = strip[:, span(0.12) : -span(0.12)]
    middle = cv2.resize(inner, (_SAMPLE_WIDTH, len(strip)), interpolation=cv2.INTER_AREA)
    return _count(middle.tobytes())


@lru_cache(maxsize=256)  # In a game, the same strips come back picture after picture.
def _count(middle: bytes) -> int:
    rows = cv2.GaussianBlur(
        np.frombuffer(middle, np.uint8).reshape(-1, _SAMPLE_WIDTH).astype(np.float32), (1, 7), 1
    )
    rows -= rows.mean(axis=0)
    # Either end of the strip may be a pixel or two out.
    scores = {
        count: max(_correlation(rows, (len(rows) + off) / count) for off in range(-3, 3))
        for count in range(2, min(_MAX_BACKS, len(rows) // span(0.04)) + 1)
    }
    if max(scores.values(), default=0) < _MIN_CORRELATION:
        return 1
    best = max(scores, key=scores.__getitem__)
    # Six backs also repeat as two or three, so take the shortest period that scores about as well.
    least = max(_MIN_CORRELATION, scores[best] - _TOLERANCE)
    finer = [count for count in scores if not count % best]
    return max(count for count in finer if max(scores[count], _pair_correlation(rows, count)) >= least)


def _pair_correlation(rows: Array, count: int) -> float:
    """The mean over neighbouring backs, each of which may be a pixel out, as positions are rounded."""
    step = len(rows) / count
    pairs = (rows[round(back * step) : round((back + 2) * step)] for back in range(count - 1))
    return float(np.mean([max(_correlation(pair, step + off) for off in (-1, 0, 1)) for pair in pairs]))


def _correlation(rows: Array, step: float) -> float:
    """The correlation of the rows with those `step` below them, interpolated between pixels."""
    whole, part = int(step), step % 1
    below = (1 - part) * rows[whole:-1] + part * rows[whole + 1 :]
    above = rows[: len(below)]
    return float(2 * (above * below).sum() / ((above**2).sum() + (below**2).sum() + 1))
