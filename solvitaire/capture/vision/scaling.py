"""Estimates the card width, and rescales the picture so that cards are always `WIDTH` pixels wide."""

from functools import cache

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array, Box, Picture, resized, runs

WIDTH = 112
"""A card's width in a scaled picture. Every other length is a fraction of it."""

WHITE = 150
"""A card's white is lighter than this in all three colours, even when it is cream or shaded."""

NARROWEST = 30
"""Pixels. On narrower cards no rank can be told from another."""

_LONGEST_SIDE = 40 * WIDTH


@cache
def span(fraction: float) -> int:
    """That fraction of a card's width, in pixels of a scaled picture."""
    return round(fraction * WIDTH)


def white_mask(picture: Picture) -> Array:
    return cv2.inRange(picture, np.full(3, WHITE), np.full(3, 255)) > 0


def card_widths(picture: Picture) -> list[float]:
    """The likeliest widths of a card, best first: the commonest lengths of a horizontal run of white."""
    widest = picture.shape[1] // 3
    rows = np.ascontiguousarray(picture[:: max(1, len(picture) // 700)])
    _, lengths = runs(np.pad(white_mask(rows), ((0, 0), (0, 1))).ravel())
    lengths = lengths[(lengths >= NARROWEST) & (lengths <= widest)]
    widths: list[float] = []
    while len(lengths) and len(widths) < 4:
        # Print cuts many runs short, and none is longer than its card, so votes are weighted by length.
        votes = np.convolve(np.bincount(lengths, weights=lengths), np.ones(3), "same")
        near = np.abs(lengths - votes.argmax())
        widths.append(float(lengths[near <= 1].mean()))
        lengths = lengths[near > 0.12 * widths[-1]]
    return [width for width in widths if max(picture.shape) * WIDTH / width <= 2 * _LONGEST_SIDE]


def ink_of(grey: Array) -> tuple[Array, Array]:
    """The picture without its print (morphological closing), and that print: 0 for none, 255 for black.

    Print has white above and below it, unlike the table and a card's sides. A top-hat filter then removes
    long horizontal lines, which are the cards' top edges.
    """
    blank = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((span(0.45) | 1, 1), np.uint8))
    ink = cv2.divide(cv2.subtract(blank, grey), blank, scale=255)
    ink[blank < WHITE] = 0
    return blank, cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, np.ones((1, span(0.7) | 1), np.uint8))


class ScaledPicture:
    """The picture at the scale that makes a card `WIDTH` wide."""

    def __init__(self, picture: Picture, card_width: float) -> None:
        self.card_width, self.scale = card_width, WIDTH / card_width
        self.colour = resized(picture, self.scale)
        # JPEG keeps brightness sharper than colour, so shapes are read in grey.
        self.grey = cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY)
        self.white = white_mask(self.colour)
        self.blank, self.ink = ink_of(self.grey)

    def on_picture(self, box: Box) -> Box:
        return Box(*(round(length / self.scale) for length in box))

    def redness(self, box: Box) -> float:
        """About 0 for black print in the box, and 1 for red."""
        pixels, ink = box.of(self.colour).astype(np.float32), box.of(self.ink).astype(np.float32)
        red, darkness = pixels[..., 2] - pixels[..., 1], 255 - pixels[..., 1]
        return float((red * ink).sum() / ((darkness * ink).sum() + 1))
