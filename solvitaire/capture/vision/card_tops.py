"""Reads the top of a card. One network looks at all of it, and another closely at its rank and its suit."""

from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np
from scipy.special import log_softmax

from solvitaire.capture.vision.networks import Classifier, Layer
from solvitaire.capture.vision.pictures import Array, Box, Picture, cut
from solvitaire.capture.vision.scaling import WIDTH, span
from solvitaire.rules.cards import KING, SUITS

FACE, BACK, PLACE, NOTHING = _KINDS = range(4)
"""What a top left corner can belong to. `PLACE` is an empty place."""

TOPS = Classifier(
    Path(__file__).with_name("tops.npz"),
    size=(96, 64),
    layers=(
        Layer(24, size=4, stride=2),
        Layer(48, stride=2),
        Layer(64, stride=2),
        Layer(64),
        Layer(96, stride=2),
        Layer(96),
        Layer(128, stride=2),
    ),
    outputs=(len(_KINDS), KING + 1, len(SUITS), 2, 4, 4),
)
"""Gives the fields of `Top`, with lengths in `UNIT` pixels."""

UNIT = span(0.1)

GLYPHS = Classifier(
    Path(__file__).with_name("glyphs.npz"),
    size=(32, 32),
    layers=(
        Layer(32, size=4, stride=2),
        Layer(64, stride=2),
        Layer(64),
        Layer(96, stride=2),
        Layer(96, stride=2),
    ),
    outputs=(KING + 1, len(SUITS)),
)
"""Names a rank or a suit that fills its picture."""

_RANK_WEIGHTS, _SUIT_WEIGHTS = (0.3, 1.0), (1.0, 0.35)
"""Of the two networks' log probabilities. The first also sees the pips, which show the suit large."""

_MARGIN = span(0.06)
TOP = Box(-_MARGIN, -_MARGIN, span(1.04), span(0.7))
"""What is read of a card, from its corner."""

_HIDDEN = 128
"""The grey that stands for a covered part."""

_FANNED = span(0.55)
"""A card of which no greater width shows is in a fan."""

_BATCH, _CACHE_SIZE = 8, 600


class Top(NamedTuple):
    """The first three are log probabilities. The rest are measured from the corner that was given."""

    kinds: Array
    ranks: Array
    """From the ace, and last any other letter."""
    suits: Array
    shift: Array
    """The way to the true corner."""
    rank_box: Array
    suit_box: Array
    """Of the small suit by the rank."""


def cut_top(scaled: Picture, shown: Box) -> Picture:
    """The top of a card, given the part of it that shows."""
    top = cut(scaled, TOP._replace(x=shown.x + TOP.x, y=shown.y + TOP.y))
    top[_MARGIN + shown.height :] = _HIDDEN
    if shown.width < span(0.9):
        top[:, _MARGIN + shown.width :] = _HIDDEN
    if foot := fanned_foot(shown):
        top[:, -foot.width :] = cut(scaled, foot)
    return top


def fanned_foot(shown: Box) -> Box | None:
    """In large print, a fanned card shows its suit at its foot. `cut_top` copies that to its right edge."""
    if shown.width > _FANNED or shown.height <= WIDTH:
        return None
    width = min(shown.width, TOP.right - _FANNED)
    return Box(shown.x, shown.bottom - TOP.height, width, TOP.height)


def top_input(top: Picture) -> Picture:
    return cv2.resize(top, TOPS.size, interpolation=cv2.INTER_AREA)


def glyph_input(top: Picture, box: Array) -> Picture:
    """The box with a margin, since it may be a little out. A narrow glyph is widened only part of the way."""
    width, height = box[2:].clip(span(0.04))
    across, down = (np.array([width**0.7 * height**0.3, height]) * 1.25 + 4) / GLYPHS.size
    x, y = box[:2] + box[2:] / 2 + _MARGIN - 0.5 - (np.array(GLYPHS.size) - 1) / 2 * (across, down)
    mapping, flags = np.array([[across, 0, x], [0, down, y]]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(top, mapping, GLYPHS.size, flags=flags, borderValue=(_HIDDEN,) * 3)


_cache: dict[bytes, Top] = {}
"""By their pixels, the least recently used first. In a game, few cards change between pictures."""
_lock = Lock()


def read_tops(scaled: Picture, shown: list[Box]) -> list[Top]:
    pictures = [cut_top(scaled, box) for box in shown]
    keys = [picture.tobytes() for picture in pictures]
    with _lock:
        new = {key: picture for key, picture in zip(keys, pictures, strict=True) if key not in _cache}
        for start in range(0, len(new), _BATCH):
            batch = list(new)[start : start + _BATCH]
            _cache.update(zip(batch, _read([new[key] for key in batch]), strict=True))
        for key in keys:
            _cache[key] = _cache.pop(key)
        tops = [_cache[key] for key in keys]
        for key in list(_cache)[:-_CACHE_SIZE]:
            del _cache[key]
    return tops


def _read(tops: list[Picture]) -> list[Top]:
    kinds, ranks, suits, *lengths = TOPS.answers(list(map(top_input, tops)))
    shifts, rank_boxes, suit_boxes = (UNIT * each for each in lengths)
    close_ranks, _ = GLYPHS.answers(list(map(glyph_input, tops, rank_boxes)))
    suit_boxes = np.array(list(map(_snapped, tops, suit_boxes)))
    _, close_suits = GLYPHS.answers(list(map(glyph_input, tops, suit_boxes)))
    ranks = _RANK_WEIGHTS[0] * ranks + _RANK_WEIGHTS[1] * close_ranks
    suits = _SUIT_WEIGHTS[0] * suits + _SUIT_WEIGHTS[1] * close_suits
    logs = (log_softmax(each, axis=1) for each in (kinds, ranks, suits))
    return list(map(Top, *logs, shifts, rank_boxes, suit_boxes))


def _snapped(top: Picture, box: Array) -> Array:
    """The box of the patch of ink that fills most of this box, if that is about as large."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((top.min(axis=2) < _HIDDEN).view(np.uint8))
    inside = Box(*map(round, (box + np.array([_MARGIN, _MARGIN, 0, 0])).tolist())).of(labels)
    counts = np.bincount(inside.ravel(), minlength=2)[1:]
    if not counts.any():
        return box
    patch = stats[counts.argmax() + 1, :4] - np.array([_MARGIN, _MARGIN, 0, 0])
    return patch if all(abs(np.log(patch[2:] / box[2:].clip(1))) < 0.55) else box
