"""Training data for the glyph network: pages of ranks and suits, crowded and degraded as on a screenshot."""

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.glyphs import OTHER, SUIT_CLASSES, features, find_blobs
from solvitaire.capture.vision.pictures import Array, Box, resized
from solvitaire.capture.vision.scaling import ink_of
from solvitaire.rules.cards import RANKS, SUITS
from tools.train_glyphs import cards
from tools.train_glyphs.shapes import one_of, scribble, suit_shape, text_shape

_CELL, _CELLS = 84, 7
_ZOOM = 2
"""Pages are drawn this much larger than a scaled picture, so that shapes fall between its pixels."""


class Page:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.ink = np.zeros((_ZOOM * (_CELL * _CELLS + 40),) * 2, np.uint8)
        self.truth: list[tuple[float, ...]] = []
        """The box and class of each rank and suit."""
        for row, column in np.ndindex(_CELLS, _CELLS):
            self._corner(_ZOOM * (column * _CELL + 20), _ZOOM * (row * _CELL + 20))

    def examples(self) -> tuple[Array, Array]:
        """The features and labels of the glyphs that the reader finds here."""
        rng = self.rng
        scale = rng.uniform(0.4, 0.65) if rng.random() < 0.5 else rng.uniform(0.65, 1.2)
        ink = ink_of(degraded(255 - self.ink, scale / _ZOOM, len(self.ink) // _ZOOM, rng))
        boxes, truth = find_blobs(ink), np.array(self.truth)
        # Where a glyph touches something, the reader takes its box from the table's other cards.
        guessed = truth[:, :4] + rng.normal(0, 0.8, (len(truth), 4))
        wider = truth[:, 2] * rng.uniform(-0.12, 0.25, len(truth))
        guessed[:, [0, 2]] += np.outer(wider, (-0.5, 1))
        boxes = np.vstack([boxes, np.maximum(guessed, 3)])
        overlap = _intersection_over_union(boxes, truth[:, :4])
        best = overlap.max(axis=1)
        labels = np.where(best > 0.62, truth[overlap.argmax(axis=1), 4], OTHER).astype(np.int64)
        chance = np.select([labels < SUIT_CLASSES.start, labels < OTHER, best < 0.48], [0.9, 0.35, 0.25])
        keep = rng.random(len(best)) < chance
        return features(ink, boxes[keep]).astype(np.float16), labels[keep]

    def _corner(self, x: int, y: int) -> None:
        """A rank, a suit under it, and beside them a pip, a court card's picture or something else."""
        rng, uniform = self.rng, self.rng.uniform
        size = _ZOOM * (uniform(13, 22) if rng.random() < 0.75 else uniform(22, 40))
        rank, suit = int(rng.integers(13)), int(rng.integers(4))
        stretch = uniform(0.5, 1.05) if RANKS[rank] == "10" else uniform(0.62, 1.2)
        shown = uniform(0.72, 1) if rng.random() < 0.06 else 1
        box = self._draw(text_shape(RANKS[rank], rng), x, y, size, stretch, rank, shown)
        small = self._suit(
            suit, x + int(rng.integers(-3, 4)), box.bottom + round(uniform(-1, 9)), uniform(10, 19)
        )
        beside = max(box.right, small.right) + round(uniform(-2, 7))
        if rng.random() < 0.15:  # The card's own edge.
            self.ink[y - 12 : small.bottom + 12, x - 14 : x - rng.integers(1, 8)] = rng.integers(60, 256)
        if rng.random() < (0.6 if rank >= 10 else 0.15):
            area = Box(beside, y + round(uniform(-6, 20)), 70, 110).of(self.ink)
            picture = 255 - cards.artwork(area.shape[1], len(area), rng)[..., 1]
            picture[:, : rng.integers(1, 25)] = 0
            picture[:, : rng.integers(4)] = picture[: rng.integers(4)] = rng.integers(120, 256)
            np.maximum(area, picture, out=area)
        elif rng.random() < 0.4:
            self._draw(self._negative_shape(), beside + 12, y, _ZOOM * uniform(14, 32), uniform(0.7, 1.2))
        else:
            self._suit(suit, beside + int(rng.integers(2, 20)), y + int(rng.integers(20)), uniform(16, 36))

    def _suit(self, suit: int, x: int, y: int, height: float) -> Box:
        rng = self.rng
        shape, shown = suit_shape(SUITS[suit], rng), rng.uniform(0.33, 1) if rng.random() < 0.3 else 1
        return self._draw(
            shape, x, y, _ZOOM * height, rng.uniform(0.8, 1.12), SUIT_CLASSES.start + suit, shown
        )

    def _negative_shape(self) -> Array:
        """A rank upside down, another letter, such as a French or German court card has, or a scribble."""
        match self.rng.integers(4):
            case 0:
                return text_shape(one_of("23457JQKA", self.rng), self.rng)[::-1, ::-1]
            case 1 | 2:
                return text_shape(one_of("111BBBDDDRRRVVTTEFHLMNUWYacehkmnrtuvw", self.rng), self.rng)
        return scribble(self.rng)

    def _draw(
        self,
        shape: Array,
        x: int,
        y: int,
        height: float,
        stretch: float,
        label: int = OTHER,
        shown: float = 1,
    ) -> Box:
        """Prints the shape, of which the next card may leave only the top showing."""
        uniform = self.rng.uniform
        size = max(2, round(height * stretch * shape.shape[1] / len(shape))), round(height)
        shading = np.linspace(uniform(0.55, 1), uniform(0.75, 1), size[1])[:, None]
        shape = (cv2.resize(shape, size, interpolation=cv2.INTER_AREA) * shading)[: round(height * shown)]
        area = Box(x, y, size[0], len(shape)).of(self.ink)
        np.maximum(area, shape.astype(np.uint8), out=area)
        left, _, width, high = cv2.boundingRect((shape > 60).view(np.uint8))
        if label != OTHER:
            self.truth.append(((x + left) / _ZOOM, y / _ZOOM, width / _ZOOM, high / _ZOOM, label))
        return Box(x, y, size[0], len(shape))


def degraded(picture: Array, scale: float, side: int, rng: Generator) -> Array:
    """The square picture as a screenshot at this scale would show it, brought to `side` pixels."""
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.35:
        small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.65))
    if rng.random() < 0.45:
        packed = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))])[1]
        small = np.asarray(cv2.imdecode(packed, cv2.IMREAD_UNCHANGED))
    return resized(small, side / len(small))


def _intersection_over_union(these: Array, those: Array) -> Array:
    """For each pair of boxes, the area that they share over the area that they cover."""
    a, b = these[:, None], those[None]
    sides = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = sides.clip(0).prod(axis=2)
    return np.asarray(shared / (a[..., 2:].prod(axis=2) + b[..., 2:].prod(axis=2) - shared))
