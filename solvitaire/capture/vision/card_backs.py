"""Counts the face-down cards of the columns, whatever their design, by autocorrelation."""

from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import span

_MAX_BACKS = 6
_SAMPLE_WIDTH = 8
_SHIFT = 2
"""A strip is looked at this many pixels lower, since its first rows are tinted by the table."""

_MIN_CORRELATION, _TOLERANCE = 0.6, 0.2
"""The least correlation for a period, and how far below the best one a shorter period may score."""

_WEAK_CORRELATION, _CLEAR_LEAD = 0.2, 0.35
"""The period of the other columns needs only the first, unless another scores the second more."""


class Strip(NamedTuple):
    box: Box
    """From the top of the first back to the top of the card on the last."""
    is_long: bool
    """Whether the column is so long that a program may have squeezed it."""


def count_backs(grey: Array, strips: list[Strip]) -> list[int | None]:
    """None where a strip's own look and the spacing of the table's other backs cannot be reconciled."""
    scores = [_scores(_sampled(grey, strip.box)) for strip in strips]
    counts = list(map(_likeliest, scores))
    spaced = [(strip, count) for strip, count in zip(strips, counts, strict=True) if count > 1]
    if not spaced:  # Then each is one back, unless it is much taller than another.
        least = min((strip.box.height for strip in strips if strip.box.height >= span(0.05)), default=span(1))
        return [1 if strip.box.height < 1.6 * least else None for strip in strips]
    step = median_low(strip.box.height / count for strip, count in spaced for _ in range(count))
    is_usual = not all(strip.is_long for strip, _ in spaced)
    return [_reconciled(*each, step, is_usual) for each in zip(strips, scores, counts, strict=True)]


def _reconciled(strip: Strip, scores: dict[int, float], own: int, step: float, is_usual: bool) -> int | None:
    """`is_usual` is false if the table's step may come from squeezed columns alone."""
    if strip.box.height < min(step / 2, span(0.06)):
        return 0  # It is only the outline of the first face.
    expected = max(1, round(strip.box.height / step))
    fits = abs(strip.box.height - expected * step) < 1.5 + 0.2 * step
    scores = scores | {1: _MIN_CORRELATION - 0.1}
    lead = scores[own] - scores.get(expected, 0)
    if expected == own or (expected < own and strip.is_long and lead > _CLEAR_LEAD):
        return own
    if fits and (expected == 1 or (scores.get(expected, 0) > _WEAK_CORRELATION and lead < _CLEAR_LEAD)):
        return expected
    return None if is_usual or (own == 1 and strip.box.height > span(0.22)) else own


def _sampled(grey: Array, box: Box) -> bytes:
    inner = Box(box.x + span(0.12), box.y + _SHIFT, span(0.76), box.height).of(grey)
    return cv2.resize(inner, (_SAMPLE_WIDTH, len(inner)), interpolation=cv2.INTER_AREA).tobytes()


@lru_cache(maxsize=256)  # In a game, the same strips come back picture after picture.
def _scores(sampled: bytes) -> dict[int, float]:
    """For each count from 2, how well the strip repeats that often."""
    rows = cv2.GaussianBlur(
        np.frombuffer(sampled, np.uint8).reshape(-1, _SAMPLE_WIDTH).astype(np.float32), (1, 7), 0.8
    )
    rows -= rows.mean(axis=0)
    # Either end of the strip may be a pixel or two out.
    return {
        count: max(
            _pair_correlation(rows, count) - 0.1,
            *(_correlation(rows, (len(rows) + off) / count) for off in range(-2, 3)),
        )
        for count in range(2, min(_MAX_BACKS, len(rows) // span(0.035)) + 1)
    }


def _likeliest(scores: dict[int, float]) -> int:
    if max(scores.values(), default=0) < _MIN_CORRELATION:
        return 1
    best = max(scores, key=scores.__getitem__)
    # Six backs also repeat as two or three, so take the shortest period that scores about as well.
    least = max(_MIN_CORRELATION - 0.1, scores[best] - _TOLERANCE)
    return max(count for count in scores if not count % best and scores[count] >= least)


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
