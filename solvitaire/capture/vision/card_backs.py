"""Counts the face-down cards of the columns, whatever their design, by autocorrelation."""

from functools import lru_cache, partial
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import span

MAX_BACKS = 6
MAX_STEP = span(0.65)
"""Some programs space their backs as widely as their faces."""

_SAMPLE_WIDTH = 8
_SHIFT = 2
"""A strip is looked at this many pixels lower, since its first rows are tinted by the table."""

_MIN_CORRELATION, _TOLERANCE = 0.6, 0.2
"""The least correlation for a period, and how far below the best one a shorter period may score."""

_WEAK_CORRELATION = 0.2
"""Enough for a period that the other columns have too."""

_CLEAR_LEAD = 0.35
"""Another period overrules theirs if it scores this much more."""

_STRONG_CORRELATION = 0.9

_SINGLE = {1: _MIN_CORRELATION - 0.1}
"""The score of one back, which cannot repeat."""

_ENOUGH_STRIPS = 5
"""Fewer heights may have a common step by chance."""

_MOST_KLONDIKE_STRIPS = 6


class Strip(NamedTuple):
    box: Box
    """From the top of the first back to the top of the card on the last."""
    is_long: bool
    """Whether the column is so long that a program may have squeezed it."""


def count_backs(grey: Array, strips: list[Strip], most: int) -> list[int | None]:
    """None where a strip's own look and the spacing of the table's other backs cannot be reconciled.

    The game deals no column more than `most`.
    """
    scores = [_scores(_sampled(grey, strip.box)) for strip in strips]
    counts = list(map(_likeliest, scores))
    spaced = [(strip, count) for strip, count in zip(strips, counts, strict=True) if count > 1]
    if len(spaced) < len(strips) / 3 and (by_heights := _by_heights(strips, most)):
        return list(by_heights)
    if not spaced:  # Then each is one back, unless it is much taller than another.
        least = min((strip.box.height for strip in strips if strip.box.height >= span(0.05)), default=span(1))
        return [1 if strip.box.height < 1.6 * least else None for strip in strips]
    steps = (strip.box.height / count for strip, count in spaced)
    step = max(steps, key=lambda step: sum(map(partial(_support, step), strips, scores)))
    is_usual = not all(strip.is_long for strip, _ in spaced)
    return [_reconciled(*each, step, is_usual) for each in zip(strips, scores, counts, strict=True)]


def _by_heights(strips: list[Strip], most: int) -> list[int]:
    """Thin backs may show only their plain borders, so one step is fitted to all the heights."""
    if not most or len(strips) < _ENOUGH_STRIPS:
        return []
    heights = np.array([strip.box.height for strip in strips])
    counts = np.rint(np.outer(range(1, most + 1), heights / heights.max())).clip(1)
    steps = heights.sum() / counts.sum(axis=1)
    errors = abs(heights - counts * steps[:, None])
    best = errors.mean(axis=1).round(3).argmin()  # Of a step and its half, the first.
    # Two heights fit several steps, but only Spider has so many columns, and its pack checks the counts.
    is_clear = len(set(counts[best])) > 2 or len(strips) > _MOST_KLONDIKE_STRIPS
    fits = span(0.035) < steps[best] < span(0.1) and errors[best].max() < 0.2 * steps[best]
    return list(map(int, counts[best])) if is_clear and fits else []


def _count_at(step: float, strip: Strip) -> tuple[int, bool]:
    """How many backs the strip holds at this spacing, and whether that is nearly a whole number."""
    count = max(1, round(strip.box.height / step))
    return count, abs(strip.box.height - count * step) < 1.5 + 0.2 * step


def _support(step: float, strip: Strip, scores: dict[int, float]) -> float:
    count, fits = _count_at(step, strip)
    return fits * (scores | _SINGLE).get(count, 0)


def _reconciled(strip: Strip, scores: dict[int, float], own: int, step: float, is_usual: bool) -> int | None:
    """`is_usual` is false if the table's step may come from squeezed columns alone."""
    if strip.box.height < min(0.6 * step, span(0.06)):
        return 0 if strip.box.height < step / 3 else None  # It may be only the outline of the first face.
    if strip.box.height < 0.6 * step and not strip.is_long:
        return None  # It is not squeezed, so the step may be two backs.
    (expected, fits), scores = _count_at(step, strip), scores | _SINGLE
    if not fits and step < span(0.1) and is_usual and not strip.is_long:
        return None  # Between thin backs, a few pixels' error in a corner is half a card.
    lead = scores[own] - scores.get(expected, 0)
    may_be_squeezed = expected < own and (strip.is_long or (scores[own] > _STRONG_CORRELATION and not fits))
    if expected == own or (may_be_squeezed and lead > _CLEAR_LEAD):
        # A pattern that repeats within each back looks like twice as many, squeezed.
        return None if fits and own == 2 * expected else own
    if own > 1 and lead > 0.1 and abs(strip.box.height - own * step) < 0.75 * step:
        return None  # Its height lies between two counts.
    if fits and (expected == 1 or (scores.get(expected, 0) > _WEAK_CORRELATION and lead < _CLEAR_LEAD)):
        return expected
    return None if is_usual or (own == 1 and (fits or strip.box.height > span(0.22))) else own


def _sampled(grey: Array, box: Box) -> bytes:
    inner = Box(box.x + span(0.12), box.y + _SHIFT, span(0.76), box.height).of(grey)
    return cv2.resize(inner, (_SAMPLE_WIDTH, len(inner)), interpolation=cv2.INTER_AREA).tobytes()


@lru_cache(maxsize=256)  # In a game, the same strips come back picture after picture.
def _scores(sampled: bytes) -> dict[int, float]:
    """For each count from 2, how well the strip repeats that often."""
    rows = np.frombuffer(sampled, np.uint8).reshape(-1, _SAMPLE_WIDTH).astype(np.float32)
    if len(inner := rows[1:-3]):  # The face's white may show at the end, and would drown a dark back's lines.
        rows = rows.clip(inner.min(axis=0), inner.max(axis=0))
    rows = cv2.GaussianBlur(rows, (1, 7), 0.8).astype(np.float32)
    rows -= rows.mean(axis=0)
    # Either end of the strip may be a pixel or two out.
    return {
        count: max(
            _pair_correlation(rows, count) - 0.1,
            *(_correlation(rows, (len(rows) + off) / count) for off in range(-2, 3)),
        )
        for count in range(2, min(MAX_BACKS, len(rows) // span(0.035)) + 1)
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
