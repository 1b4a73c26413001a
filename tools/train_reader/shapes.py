"""The shapes that the network learns from: ranks and suits from fonts, from decks, and of our own drawing."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from solvitaire.capture.vision.pictures import Array
from solvitaire.rules.cards import RANKS
from tools.train_reader import decks, fonts

_SIZE = 96

_RING = "~5000050aaaa5a050"
_STROKES = {
    "2": ("~0300a0a40a 0aaaa8", "~0200a0a5050a 0aaa"),
    "3": ("0200a044 ~44a4aa0a08", "00a044 ~44a4aa0a09", "009034 ~3494a79a1a08", "~0100a0a535 ~35a5aa0a09"),
    "5": ("901005 ~0514a4aa0a08", "a00004 ~04a4aa0a09"),
    "6": ("~9100050aaaa40406", "~7010060aaaa40406"),
    "8": ("~5000045595a79a5a1a071555a4a050",),
    "9": ("~19aaa5a00006a6a4", "~3a9aa4a00006a6a4"),
    "4": ("7a7007a7", "3007a7 737a", "7a7007a7 4aaa"),
    "7": ("0200a04a", "0200a0 ~a0454a"),
    "J": ("~80878a0a07 40c0", "~80878a0a07", "~60676a2a0a", "~80878a0a06 2080"),
    "Q": tuple(
        f"{ring} {tail}"
        for ring in (_RING, "~501001091a9aa9a19050")
        for tail in (
            "56ab",
            "~0756699bba",
            "~5a6cac",
            "47b9",
            "575c",
            "~0836678aba",
            "5aca",
            "78bb",
            "~1b5a8cba",
        )
    ),
    "K": ("101a 9016 449a 0030 0a3a 70b0 7aba",),
    "A": ("1a509a 2787 0a3a 7aaa", "1a40609a 2787"),
}
"""Forms that cards have and text fonts seldom do. A stroke is its points, each an x and a y in hex."""

_ORNAMENTS = range(0x2726, 0x274C), range(0x2654, 0x2660), range(0x1F400, 0x1F43E), range(0x1F650, 0x1F668)


def _trimmed(shape: Array) -> Array:
    x, y, width, height = cv2.boundingRect((shape > 40).view(np.uint8))
    return shape[y : y + height, x : x + width]


def one_of(choices: Sequence[Any], rng: Generator) -> Any:
    return choices[int(rng.integers(len(choices)))]


@cache
def _letter(font: Path, letter: str) -> Array:
    image = Image.new("L", (2 * _SIZE, 2 * _SIZE))
    ImageDraw.Draw(image).text((_SIZE // 4, _SIZE // 4), letter, 255, ImageFont.truetype(font, _SIZE))
    return _trimmed(np.array(image))


def line_of_text(words: str, rng: Generator) -> Array:
    font = ImageFont.truetype(one_of(one_of(fonts.families(), rng), rng), _SIZE // 2)
    image = Image.new("L", (round(font.getlength(words)), _SIZE))
    ImageDraw.Draw(image).text((0, 0), words, 255, font)
    return _trimmed(np.array(image))


def text_shape(text: str, rng: Generator) -> Array:
    """The text as some deck or font has it, a little distorted."""
    if text in RANKS and rng.random() < 0.18:
        return _distorted(one_of(decks.shapes()[text], rng), rng)
    if text in _STROKES and rng.random() < 0.2:
        return _distorted(_stroked(text, rng), rng)
    font = one_of(one_of(fonts.families(), rng), rng)
    letters = [_letter(font, letter) for letter in text]
    if text == "10" and rng.random() < 0.3:  # Card makers often save room with a bare stroke.
        letters[0] = np.full((len(letters[1]), rng.integers(7, 15)), 255, np.uint8)
    height, gap = max(map(len, letters)), int(rng.integers(0, 7))
    return _distorted(np.hstack([np.pad(a, ((0, height - len(a)), (gap, gap))) for a in letters]), rng)


def _distorted(shape: Array, rng: Generator, amount: float = 1) -> Array:
    """Bolder or lighter, at times slanted, and bent by a smooth random field."""
    shape = np.pad(cv2.resize(shape, None, fx=56 / len(shape), fy=56 / len(shape)), 9)
    weight = cv2.distanceTransform((shape > 127).view(np.uint8), cv2.DIST_L1, 3).max()
    pen = np.ones(rng.integers(1, 4, 2), np.uint8)
    if weight < 3:
        pen = np.ones(rng.integers(3, 6, 2), np.uint8)
    elif weight < 6 and rng.random() < 0.2:  # A narrow rank needs heavy stems.
        pen = np.ones((rng.integers(1, 4), rng.integers(4, 8)), np.uint8)
    shape = (cv2.erode if weight > 4 and len(pen.T) < 4 and rng.random() < 0.4 else cv2.dilate)(shape, pen)
    field = rng.normal(0, amount * rng.uniform(0, 2.2), (4, 3, 2)).astype(np.float32)
    grid = np.dstack([*np.indices(shape.shape, np.float32)[::-1]])
    grid[..., 0] += (grid[..., 1] - len(shape) / 2) * one_of((0,) * 9 + (rng.uniform(-0.05, 0.22),), rng)
    grid += cv2.resize(field, shape.shape[::-1], interpolation=cv2.INTER_CUBIC)
    return _trimmed(cv2.remap(shape, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR))


def _stroked(letter: str, rng: Generator) -> Array:
    """One of the letter's forms in `_STROKES`, with random noise on its points."""
    shape, forms = np.zeros((150, 120), np.uint8), _STROKES[letter]
    size, thickness = np.array([rng.uniform(4, 6.5), 8]), int(rng.integers(6, 17))
    for stroke in forms[rng.integers(len(forms))].split():
        points = np.array([int(digit, 16) for digit in stroke.lstrip("~")], float).reshape(-1, 2)
        points += rng.normal(0, 0.2, points.shape)
        for _ in range(2 if stroke[0] == "~" else 0):  # Chaikin's corner cutting rounds the stroke.
            cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
            points = np.vstack([points[0], *cuts, points[-1]])
        cv2.polylines(shape, [np.rint(points * size + 15).astype(np.int32)], False, 255, thickness)
    return _trimmed(shape)


def suit_shape(suit: str, rng: Generator) -> Array:
    """A suit from a deck or a font, or drawn in proportions of its own. A few are shaded or engraved."""
    kind = rng.random()
    if kind < 0.35:
        shape = one_of(decks.shapes()[suit], rng)
    elif kind < 0.5:
        shape = _letter(one_of(fonts.with_suits(), rng), "♣♦♥♠"["cdhs".index(suit)])
    else:
        shape = _drawn_suit(suit, rng)
    shape = _distorted(shape, rng, 0.6)
    if rng.random() < 0.15:
        inner = cv2.erode(np.pad(shape, 1), np.ones((rng.integers(5, 14),) * 2, np.uint8))[1:-1, 1:-1]
        gloss = cv2.resize(rng.random(rng.integers(2, 7, 2)), shape.shape[::-1])
        shape = (shape - inner * gloss * rng.uniform(0.4, 1)).astype(np.uint8)
    return shape


def _drawn_suit(suit: str, rng: Generator) -> Array:
    shape = np.zeros((_SIZE + 1, _SIZE + 1), np.uint8)
    for half in {"c": _club, "d": _diamond, "h": _heart, "s": _spade}[suit](rng):
        for side in (1, -1):
            cv2.fillPoly(shape, [np.rint((half * (side, 1) + (0.5, 0)) * _SIZE).astype(np.int32)], 255)
    return _trimmed(shape)


# Each suit is the polygons of its right half: x from 0 to 0.5, and y from 0 down to 1.


def _curve(*points: tuple[float, float]) -> Array:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 14)[:, None]
    return np.asarray(np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ points)


def _diamond(rng: Generator) -> list[Array]:
    width, hollow = rng.uniform(0.33, 0.46), rng.uniform(-0.01, 0.06)
    side = _curve(
        (0, 0), (width / 3 - hollow, 0.17 + hollow), (width / 1.5 - hollow, 0.33 + hollow), (width, 0.5)
    )
    return [np.vstack([side, (side * (1, -1) + (0, 1))[::-1]])]


def _heart(rng: Generator) -> list[Array]:
    uniform = rng.uniform
    width, notch, widest = uniform(0.43, 0.5), uniform(0.12, 0.28), uniform(0.24, 0.35)
    top = width * uniform(0.48, 0.56)
    outline = (
        _curve((0, notch), (0.04, notch / 3), (top / 2, 0), (top, 0)),
        _curve((top, 0), (width * 0.82, 0), (width, widest * 0.45), (width, widest)),
        _curve(
            (width, widest), (width, uniform(0.48, 0.62)), (uniform(0.08, 0.24), uniform(0.68, 0.82)), (0, 1)
        ),
    )
    return [np.vstack(outline)]


def _stem(rng: Generator) -> Array:
    neck, foot = rng.uniform(0.015, 0.05), rng.uniform(0.08, 0.22)
    return np.vstack([[(0, 0.4)], _curve((neck, 0.4), (neck, 0.8), (neck * 1.5, 0.93), (foot, 1)), [(0, 1)]])


def _spade(rng: Generator) -> list[Array]:
    depth = rng.uniform(0.76, 0.88)
    return [_heart(rng)[0] * (rng.uniform(0.85, 1), -depth) + (0, depth), _stem(rng)]


def _club(rng: Generator) -> list[Array]:
    radius, level = rng.uniform(0.19, 0.25), rng.uniform(0.53, 0.63)
    angles = np.linspace(0, 2 * np.pi, 30)
    leaf = np.column_stack([np.cos(angles), np.sin(angles)]) * radius
    top, side = leaf + np.array([0, radius]), leaf + np.array([rng.uniform(0.46, 0.5) - radius, level])
    hub = leaf * rng.uniform(0.4, 0.8) + (0, level - 0.1)
    return [top, side, hub, _stem(rng)]


def ornament(rng: Generator) -> Array:
    """A flower, a star, a chess piece or a drawing. None is like a suit."""
    return _letter(fonts.with_ornaments(), chr(one_of(one_of(_ORNAMENTS, rng), rng)))
