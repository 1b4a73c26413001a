"""Estimates the card width, and rescales the picture so that cards are always `WIDTH` pixels wide."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, zip_longest
from math import prod, sqrt

import cv2
import numpy as np

from solvitaire.capture.vision.corners import find_corners
from solvitaire.capture.vision.pictures import Array, Box, Picture, resized, runs

WIDTH = 112
"""A card's width in a scaled picture. Every other length is a fraction of it."""

WHITE = 150
"""A card's white is lighter than this in all three colours, even when it is cream or shaded."""

NARROWEST = 30
"""Pixels. On narrower cards no rank can be told from another."""

_BRIGHT = 228

_MOST_SQUARES = 4000
"""A picture's greatest area, in squares as wide as a card: a 4K screen with cards of 46 pixels."""

_CARDS_ACROSS = 11, 16
"""How many cards would fill a picture's width. These are tried last, for cards with little white."""


@cache
def span(fraction: float) -> int:
    """That fraction of a card's width, in pixels of a scaled picture."""
    return round(fraction * WIDTH)


def white_mask(picture: Picture, level: int = WHITE) -> Array:
    return cv2.inRange(picture, np.full(3, level), np.full(3, 255)) > 0


def least_width(picture: Picture) -> float:
    """Of a card. To read narrower ones, the picture would have to be enlarged too far."""
    return sqrt(prod(picture.shape[:2]) / _MOST_SQUARES)


def is_possible_width(width: float, picture: Picture) -> bool:
    return bool(least_width(picture) <= width <= min(picture.shape[:2]))


def card_widths(picture: Picture) -> Iterator[float]:
    """The likeliest widths of a card, best first. On a light table, only a higher level parts the cards."""
    if min(picture.shape[:2]) < NARROWEST:
        return
    rows = np.ascontiguousarray(picture[:: max(1, len(picture) // 700)])
    by_white = zip_longest(*(_run_lengths(white_mask(rows, level)) for level in (WHITE, _BRIGHT)))
    usual = [width for cards in _CARDS_ACROSS if (width := picture.shape[1] / cards) >= NARROWEST]
    found: list[float] = []
    for width in filter(None, chain(*by_white, usual)):
        if is_possible_width(width, picture) and all(abs(width / other - 1) > 0.1 for other in found):
            found.append(width)
            yield width


def _run_lengths(white: Array) -> Iterator[float]:
    """The commonest lengths of a horizontal run of white."""
    _, lengths = runs(np.pad(white, ((0, 0), (0, 1))).ravel())
    lengths = lengths[(lengths >= NARROWEST) & (lengths <= white.shape[1] // 3)]
    for _ in range(3):
        if not len(lengths):
            return
        # Print cuts many runs short, and none is longer than its card, so votes are weighted by length.
        votes = np.convolve(np.bincount(lengths, weights=lengths), np.ones(3), "same")
        near = np.abs(lengths - votes.argmax())
        yield (width := float(lengths[near <= 1].mean()))
        lengths = lengths[near > 0.12 * width]


class ScaledPicture:
    """The picture at the scale that makes a card `WIDTH` wide."""

    def __init__(self, picture: Picture, card_width: float) -> None:
        self.card_width, self.scale = card_width, WIDTH / card_width
        self.colour = resized(picture[..., :3], self.scale)
        # JPEG keeps brightness sharper than colour, so shapes are compared in grey.
        self.grey = cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY)
        self.white = white_mask(self.colour)
        self.corners = find_corners(self.colour)

    def on_picture(self, box: Box) -> Box:
        return Box(*(round(length / self.scale) for length in box))
