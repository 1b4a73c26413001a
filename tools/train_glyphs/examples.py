"""Synthetic training data: pages of ranks and suits, crowded and degraded as on a screenshot."""

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.glyphs import OTHER, SUIT_CLASSES, features, find_blobs
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import ink_of
from solvitaire.rules.cards import RANKS, SUITS
from tools.train_glyphs.shapes import scribble, suit_shape, text_shape

_CELL, _CELLS = 100, 6
_ZOOM = 2
"""Pages are drawn this much larger than a scaled picture, so that shapes fall between its pixels."""


class Page:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.ink = np.zeros((_ZOOM * (_CELL * _CELLS + _CELL),) * 2, np.uint8)
        self.truth: list[tuple[float, ...]] = []
        """The box and class of each rank and suit."""
        for row, column in np.ndindex(_CELLS, _CELLS):
            self._corner(_ZOOM * (column * _CELL + 20), _ZOOM * (row * _CELL + 20))

    def examples(self) -> tuple[Array, Array]:
        """The features and labels of the glyphs that the reader finds here."""
        _, ink = ink_of(self._degraded())
        boxes, truth = find_blobs(ink), np.array(self.truth)
        guessed = truth[:, :4] + self.rng.normal(0, 0.7, (len(truth), 4))  # The reader guesses some too.
        boxes = np.vstack([boxes, np.maximum(guessed, 3)])
        overlap = _intersection_over_union(boxes, truth[:, :4])
        best = overlap.max(axis=1)
        labels = np.where(best > 0.62, truth[overlap.argmax(axis=1), 4], OTHER).astype(np.int64)
        keep = ((best > 0.62) | (best < 0.48)) & (self.rng.random(len(best)) < 0.6)
        return features(ink, boxes[keep]).astype(np.float16), labels[keep]

    def _corner(self, x: int, y: int) -> None:
        """A rank, a suit under it, and a pip or something else beside them."""
        rng, uniform = self.rng, self.rng.uniform
        size = _ZOOM * (uniform(13, 22) if rng.random() < 0.7 else uniform(22, 40))
        rank, suit = int(rng.integers(13)), int(rng.integers(4))
        shape = text_shape(RANKS[rank], rng)
        stretch = uniform(0.5, 1.05) if RANKS[rank] == "10" else uniform(0.6, 1.2)
        box = self._draw(shape, x, y, size, stretch, rank, uniform(0.72, 1) if rng.random() < 0.1 else 1)
        under = box.bottom + round(uniform(-1, 9))
        beside = box.right + round(uniform(3, 14))
        for left, top, high in (
            (x, under, _ZOOM * uniform(11, 19)),
            (beside + 10, y, _ZOOM * uniform(16, 36)),
        ):
            if left != x and rng.random() < 0.45:
                self._draw(self._negative_shape(), left, top, high, uniform(0.7, 1.2))
            else:
                shown = uniform(0.33, 1) if rng.random() < 0.35 else 1
                shape = suit_shape(SUITS[suit], rng)
                self._draw(shape, left, top, high, uniform(0.85, 1.12), SUIT_CLASSES.start + suit, shown)

    def _negative_shape(self) -> Array:
        match self.rng.integers(4):
            case 0:
                return text_shape(str(self.rng.choice(list("23457JQKA"))), self.rng)[::-1, ::-1]
            case 1:
                return text_shape(str(self.rng.choice(list("1EFHLMNTUVWYacehkmnrtuvw"))), self.rng)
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

    def _degraded(self) -> Array:
        """The page as a small or compressed screenshot would show it, at the reader's scale."""
        rng, side = self.rng, len(self.ink) // _ZOOM
        small = round(side * (rng.uniform(0.36, 0.6) if rng.random() < 0.55 else rng.uniform(0.6, 1.2)))
        grey = cv2.resize(255 - self.ink, (small, small), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.5:
            grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.3, 0.65))
        if rng.random() < 0.6:
            packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))])[1]
            grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        return cv2.resize(grey, (side, side), interpolation=cv2.INTER_CUBIC)


def _intersection_over_union(these: Array, those: Array) -> Array:
    """For each pair of boxes, the area that they share over the area that they cover."""
    a, b = these[:, None], those[None]
    sides = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = sides.clip(0).prod(axis=2)
    return np.asarray(shared / (a[..., 2:].prod(axis=2) + b[..., 2:].prod(axis=2) - shared))
