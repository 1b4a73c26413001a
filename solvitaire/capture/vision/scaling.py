"""Estimates the card width, and rescales the picture so that cards are always `WIDTH` pixels wide."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import zip_longest

import cv2
import numpy as np

from solvitaire.capture.vision.corners import Corner, find_corners
from solvitaire.capture.vision.pictures import Array, Box, Picture, resized, runs

WIDTH = 112
"""A card's width in a scaled picture. Every other length is a fraction of it."""

WHITE = 150
"""A card's white is lighter than this in all three colours, even when it is cream or shaded."""

NARROWEST = 30
"""Pixels. On narrower cards no rank can be told from another."""

_BRIGHT = 228
_LONGEST_SIDE = 80 * WIDTH


@cache
def span(fraction: float) -> int:
    """That fraction of a card's width, in pixels of a scaled picture."""
    return round(fraction * WIDTH)


def white_mask(picture: Picture, level: int = WHITE) -> Array:
    return cv2.inRange(picture, np.full(3, level), np.full(3, 255)) > 0


def card_widths(picture: Picture) -> Iterator[float]:
    """The likeliest widths of a card, best first. On a light table, only a higher level parts the cards."""
    rows = np.ascontiguousarray(picture[:: max(1, len(picture) // 700)])
    found: list[float] = []
    for widths in zip_longest(*(_run_lengths(white_mask(rows, level)) for level in (WHITE, _BRIGHT))):
        for width in filter(None, widths):
            if max(picture.shape) * WIDTH / width <= _LONGEST_SIDE and all(
                abs(width / w - 1) > 0.1 for w in found
            ):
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


def ink_of(grey: Array, faces: Sequence[Corner] = ()) -> Array:
    """The print, as what a morphological closing removes: 0 for none, 255 for black.

    Print has white above and below it, unlike the table and a card's sides. A top-hat filter then removes
    long horizontal lines, which are the cards' top edges.
    """
    parted = grey.copy()
    for x, y, _ in faces:  # Blur may leave no white between a rank and the table above it.
        if (top := Box(x + span(0.03), y, span(0.94), span(0.2)).of(grey)).size:
            Box(x + span(0.03), y + 1, span(0.4), 1).of(parted)[:] = top.max()
    blank = cv2.morphologyEx(parted, cv2.MORPH_CLOSE, np.ones((span(0.45) | 1, 1), np.uint8))
    ink = cv2.divide(cv2.subtract(blank, grey), blank, scale=255)
    ink[blank < WHITE] = 0
    ink = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, np.ones((1, span(0.7) | 1), np.uint8))
    for x, y, _ in faces:  # What is left of the outline may touch the rank.
        Box(x, y - 1, span(0.4), 3).of(ink)[:] = Box(x - 1, y, 2, span(0.4)).of(ink)[:] = 0
    return ink


class ScaledPicture:
    """The picture at the scale that makes a card `WIDTH` wide."""

    def __init__(self, picture: Picture, card_width: float) -> None:
        self.card_width, self.scale = card_width, WIDTH / card_width
        self.colour = resized(picture, self.scale)
        # JPEG keeps brightness sharper than colour, so shapes are read in grey.
        self.grey = cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY)
        self.white = white_mask(self.colour)
        self.corners = find_corners(self.colour)

    @cached_property
    def ink(self) -> Array:
        return ink_of(self.grey, self.corners.faces)

    def on_picture(self, box: Box) -> Box:
        return Box(*(round(length / self.scale) for length in box))

    def redness(self, box: Box) -> float:
        """About 0 for black print in the box, and 1 for red."""
        pixels, ink = box.of(self.colour).astype(np.float32), box.of(self.ink).astype(np.float32)
        red, darkness = pixels[..., 2] - pixels[..., 1], 255 - pixels[..., 1]
        return float((red * ink).sum() / ((darkness * ink).sum() + 1))
