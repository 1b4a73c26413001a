"""Turns a random table into examples for each of the networks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision import scaling
from solvitaire.capture.vision.card_tops import (
    BACK,
    FACE,
    NOTHING,
    PLACE,
    TOP,
    UNIT,
    cut_top,
    fanned_foot,
    glyph_input,
    top_input,
)
from solvitaire.capture.vision.corners import SHRINK, STRIDE, Corners
from solvitaire.capture.vision.layout import visible_size
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.rules.cards import KING
from tools.train_reader.drawing import WIDTH
from tools.train_reader.shapes import one_of
from tools.train_reader.tables import SIDE, Table

_END = Corners._fields.index("ends")
_CROP = 128

IGNORED = -100
"""A label that teaches nothing."""

_SAME, _ANOTHER = 0.055 * WIDTH, 0.1 * WIDTH
"""A point this near to a corner is that corner. From the second distance on, it is not."""


class CornerExample(NamedTuple):
    picture: Array
    ways: Array
    """For each kind of corner and each square: the way to the nearest, in squares."""


class TopExample(NamedTuple):
    picture: Array
    classes: Array
    """The kind, the rank and the suit."""
    lengths: Array
    """The shift, the rank's box and the suit's box."""


class GlyphExample(NamedTuple):
    picture: Array
    classes: Array
    """The rank and the suit, of which one is `IGNORED`."""


def _starts(table: Table) -> list[int]:
    """The numbers of the cards and places whose top left corners show."""
    return [
        number
        for number, (kind, (x, y, _, _), *_) in enumerate(table.laid)
        if table.shows(number, x + 1, y + 1) and (kind != FACE or table.shows(number, x + 11, y + 11))
    ]


def corner_examples(table: Table, rng: Generator) -> Iterator[CornerExample]:
    side = round(SIDE * scaling.WIDTH / SHRINK / WIDTH * rng.uniform(0.88, 1.16))
    points = [(each.kind, *each.box[:2]) for n in _starts(table) if (each := table.laid[n]).is_first]
    for number, (kind, box, _, _, is_last) in enumerate(table.laid):
        if (
            kind != PLACE
            and is_last
            and all(table.shows(number, box.right - n, box.bottom - n) for n in (3, 11))
        ):
            points.append((_END, box.right, box.bottom))
    picture, corners = table.screenshot(side), np.reshape(points, (-1, 3)) * (1, side / SIDE, side / SIDE)
    middles = np.mgrid[: _CROP // STRIDE, : _CROP // STRIDE][::-1] + np.float32(0.5)
    for x, y in rng.integers(side - _CROP, size=(12, 2)):
        ways = np.full((len(Corners._fields), *middles.shape), 99, np.float32)
        inside = (abs(corners[:, 1:] - (x, y) - _CROP / 2) < _CROP / 2 + STRIDE).all(axis=1)
        for kind, *point in corners[inside] - (0, x, y):
            way, old = np.reshape(point, (2, 1, 1)) / STRIDE - middles, ways[int(kind)]
            old[:] = np.where(abs(way).max(axis=0) < abs(old).max(axis=0), way, old)
        yield CornerExample(picture[y : y + _CROP, x : x + _CROP], ways)


def top_examples(table: Table, rng: Generator) -> Iterator[TopExample]:
    for top, classes, lengths in _tops(table, rng):
        yield TopExample(top_input(top), classes, lengths)


def glyph_examples(table: Table, rng: Generator) -> Iterator[GlyphExample]:
    """Their boxes are a little out, as those of `TOPS` will be, and a few are far out."""
    for top, (kind, rank, suit), lengths in _tops(table, rng):
        if kind == BACK and rank == KING:  # What is printed on a back is no rank.
            box = rng.uniform((1, 2, 7, 11), (14, 14, 24, 26))
            yield GlyphExample(glyph_input(top, box), np.array([rank, IGNORED]))
        for box, classes in ((lengths[2:6], (rank, IGNORED)),) * 2 + ((lengths[6:], (IGNORED, suit)),):
            if box[0] != IGNORED:
                spread = (0.7 + 0.3 * box[3]) * (rng.uniform(0.5, 1.4) if rng.random() < 0.94 else 4)
                error = rng.normal(0, spread, 4)
                error[:2] -= error[2:] / 2
                yield GlyphExample(glyph_input(top, UNIT * box + error), np.array(classes))


def _tops(table: Table, rng: Generator) -> Iterator[TopExample]:
    """At the true corners, a little out, and at points where the corner network may see one by mistake."""
    scale = scaling.WIDTH / WIDTH * np.exp(rng.normal(0.01, 0.04))
    picture, starts = table.screenshot(round(SIDE * scale)), _starts(table)
    corners = np.reshape([table.laid[number].box[:2] for number in starts], (-1, 2))
    is_face = np.array([table.laid[number].kind == FACE for number in starts])
    for point in _points(table, starts, rng) if starts else ():
        x, y = np.rint(point * scale).astype(int).tolist()
        distances = abs(corners - point).max(axis=1)
        # A face hides all but a sliver of a back that is so near.
        nearest = int(np.argmin(distances - WIDTH * (is_face & (distances < _SAME))))
        if not 0 <= min(point) <= max(point) < SIDE - 0.5 * WIDTH or _SAME <= distances[nearest] < _ANOTHER:
            continue
        classes, lengths = np.array([NOTHING, IGNORED, IGNORED]), np.full(10, IGNORED, np.float32)
        shown = Box(x, y, scaling.WIDTH, round(table.height * scale))
        if distances[nearest] < _SAME:
            classes[0], _, face, *_ = table.laid[number := starts[nearest]]
            lengths[:2] = (shift := corners[nearest] * scale - (x, y)) / UNIT
            if classes[0] == BACK and distances[is_face].min(initial=WIDTH) > 0.4 * WIDTH:
                classes[1] = KING
            if face:
                classes[1:] = face.rank, face.suit
                for at, part in ((2, face.rank_box), (6, face.suit_box)):
                    if part:
                        lengths[at : at + 4] = (np.multiply(part, scale) + np.pad(shift, (0, 2))) / UNIT
                if rng.random() < 0.65:
                    size = _visible_size(table, number) * scale + shift + rng.normal(0, 0.8, 2)
                    shown = Box(x, y, *np.rint(size).astype(int).clip(8).tolist())
                if face.foot_box and (foot := fanned_foot(shown)):
                    moved = shift + np.array([TOP.right - foot.width, TOP.y + y - foot.y])
                    lengths[6:] = (np.multiply(face.foot_box, scale) + np.pad(moved, (0, 2))) / UNIT
        yield TopExample(cut_top(picture, shown), classes, lengths)


def _visible_size(table: Table, number: int) -> Array:
    box = table.laid[number].box
    later = np.reshape([each.box[:2] for each in table.laid[number + 1 :]], (-1, 2))
    return visible_size(later - box[:2], WIDTH, box.height)


def _points(table: Table, starts: list[int], rng: Generator) -> Iterator[Array]:
    for kind, box, face, is_first, _ in (table.laid[number] for number in starts):
        for _ in range(2 if face or kind == PLACE else int(is_first or rng.random() < 0.45)):
            yield box[:2] + rng.normal(0, one_of((1, 1.5, 3), rng), 2)
        if rng.random() < (0.45 if kind == FACE else 0.15):
            yield box[:2] + WIDTH * _false_corner(table.height / WIDTH, rng)
    yield from (box[:2] + rng.normal(0, 2, 2) for box in table.panels[:2])
    yield from (box[:2] + rng.uniform((0, -3), (box.width, 3)) for box in table.panels[:2])
    yield rng.uniform(0, SIDE, 2)


def _false_corner(height: float, rng: Generator) -> Array:
    """Down a card's left side, along its top, at a frame, at a rank in another corner, or anywhere on it."""
    areas = (
        ((-0.02, 0.1), (0.04, 0.45)),
        ((-0.02, 0.1), (0.04, 0.45)),
        ((-0.02, 0.4), (0.04, height)),
        ((0.1, -0.02), (0.6, 0.04)),
        ((0.6, -0.02), (0.9, 0.04)),
        ((-0.02, height - 0.45), (0.04, height - 0.15)),
        ((0.08, 0.02), (0.3, 0.3)),
        ((-0.1, -0.2), (1, height)),
    )
    return np.asarray(rng.uniform(*one_of(areas, rng)))
