"""Pages of ranks and suits, crowded and spoilt as on a screenshot, and the marks found on them."""

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.glyphs import OTHER, SUIT_CLASSES, features, find_blobs
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import ink_of
from solvitaire.rules.cards import RANKS, SUITS
from tools.training.shapes import lettering, scribble, suit_shape

_CELL, _CELLS = 100, 6
_FINE = 2
"""Pages are drawn this much larger than a sheet, so that shapes fall between its pixels."""


class Page:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.ink = np.zeros((_FINE * (_CELL * _CELLS + _CELL),) * 2, np.uint8)
        self.truth: list[tuple[float, ...]] = []
        """The box and kind of each rank and suit."""
        for row, column in np.ndindex(_CELLS, _CELLS):
            self._corner(_FINE * (column * _CELL + 20), _FINE * (row * _CELL + 20))

    def examples(self) -> tuple[Array, Array]:
        """The features and kinds of the marks that the reader finds here."""
        _, ink = ink_of(self._degraded())
        boxes, truth = find_blobs(ink), np.array(self.truth)
        guessed = truth[:, :4] + self.rng.normal(0, 0.7, (len(truth), 4))  # The reader guesses some too.
        boxes = np.vstack([boxes, np.maximum(guessed, 3)])
        overlap = _overlap(boxes, truth[:, :4])
        best = overlap.max(axis=1)
        kinds = np.where(best > 0.62, truth[overlap.argmax(axis=1), 4], OTHER).astype(np.int64)
        keep = ((best > 0.62) | (best < 0.48)) & (self.rng.random(len(best)) < 0.6)
        return features(ink, boxes[keep]).astype(np.float16), kinds[keep]

    def _corner(self, x: int, y: int) -> None:
        """A rank, a suit under it, and a pip or something else beside them."""
        rng, draw = self.rng, self.rng.uniform
        size = _FINE * (draw(13, 22) if rng.random() < 0.7 else draw(22, 40))
        rank, suit = int(rng.integers(13)), int(rng.integers(4))
        shape = lettering(RANKS[rank], rng)
        stretch = draw(0.5, 1.05) if RANKS[rank] == "10" else draw(0.6, 1.2)
        box = self._stamp(shape, x, y, size, stretch, rank, draw(0.72, 1) if rng.random() < 0.1 else 1)
        under = box.bottom + round(draw(-1, 9))
        beside = box.right + round(draw(3, 14))
        for left, top, high in ((x, under, _FINE * draw(11, 19)), (beside + 10, y, _FINE * draw(16, 36))):
            if left != x and rng.random() < 0.45:
                self._stamp(self._distraction(), left, top, high, draw(0.7, 1.2))
            else:
                shown = draw(0.33, 1) if rng.random() < 0.35 else 1
                shape = suit_shape(SUITS[suit], rng)
                self._stamp(shape, left, top, high, draw(0.85, 1.12), SUIT_CLASSES.start + suit, shown)

    def _distraction(self) -> Array:
        match self.rng.integers(4):
            case 0:
                return lettering(str(self.rng.choice(list("23457JQKA"))), self.rng)[::-1, ::-1]
            case 1:
                return lettering(str(self.rng.choice(list("1EFHLMNTUVWYacehkmnrtuvw"))), self.rng)
        return scribble(self.rng)

    def _stamp(
        self, shape: Array, x: int, y: int, height: float, stretch: float, kind: int = OTHER, shown: float = 1
    ) -> Box:
        """Prints the shape, of which the next card may leave only the top showing."""
        draw = self.rng.uniform
        size = max(2, round(height * stretch * shape.shape[1] / len(shape))), round(height)
        shading = np.linspace(draw(0.55, 1), draw(0.75, 1), size[1])[:, None]
        shape = (cv2.resize(shape, size, interpolation=cv2.INTER_AREA) * shading)[: round(height * shown)]
        area = Box(x, y, size[0], len(shape)).of(self.ink)
        np.maximum(area, shape.astype(np.uint8), out=area)
        left, _, width, high = cv2.boundingRect((shape > 60).view(np.uint8))
        if kind != OTHER:
            self.truth.append(((x + left) / _FINE, y / _FINE, width / _FINE, high / _FINE, kind))
        return Box(x, y, size[0], len(shape))

    def _degraded(self) -> Array:
        """The page as a small or compressed screenshot would show it, at the scale of a sheet."""
        rng, side = self.rng, len(self.ink) // _FINE
        small = round(side * (rng.uniform(0.36, 0.6) if rng.random() < 0.55 else rng.uniform(0.6, 1.2)))
        grey = cv2.resize(255 - self.ink, (small, small), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.5:
            grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.3, 0.65))
        if rng.random() < 0.6:
            packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))])[1]
            grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        return cv2.resize(grey, (side, side), interpolation=cv2.INTER_CUBIC)


def _overlap(these: Array, those: Array) -> Array:
    """For each pair of boxes, the area that they share over the area that they cover."""
    a, b = these[:, None], those[None]
    sides = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = sides.clip(0).prod(axis=2)
    return np.asarray(shared / (a[..., 2:].prod(axis=2) + b[..., 2:].prod(axis=2) - shared))
