"""Tells which of the faces that were found are backs, or parts of another card's picture."""

from itertools import product

import cv2
import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import Array, Box, Picture, cut
from solvitaire.capture.vision.scaling import span

_SAME_PRINT = 0.3
"""Two strips are the same if their squared difference is less than this share of their variance."""

_SHIFTS = list(product((-2, 0, 2), range(-5, 6)))


def false_faces(outlines: Outlines) -> list[Face]:
    """A face whose bottom right corner shows is never false."""
    if not (covered := [face for face in outlines.faces if not outlines.is_whole(face)]):
        return []
    boxes = [outlines.box(x, y) for x, y, _ in outlines.corners] + outlines.whole_backs
    backs, colour = list(filter(outlines.looks_like_back, boxes)), outlines.scaled.colour
    back_strips = np.array([_strip(colour, back.x + x, back.y + y) for back in backs for x, y in _SHIFTS])

    def is_back(face: Face) -> bool:
        strip = _strip(colour, face.x, face.y)
        return bool(backs and ((back_strips - strip) ** 2).mean(axis=1).min() < _SAME_PRINT * strip.var())

    return [
        face
        for face in covered
        if is_back(face) or any(_is_inside(face, back) for back in backs) or _is_on_face(face, outlines)
    ]


def _strip(colour: Picture, x: int, y: int) -> Array:
    """About as much of a card's top as a back in a column shows."""
    green = cut(colour, Box(x + span(0.05), y + span(0.03), span(0.9), span(0.11)))[..., 1]
    return np.asarray(cv2.blur(green, (4, 3))[::2, ::4].ravel(), np.float32)


def _is_inside(face: Face, back: Box) -> bool:
    """Some backs have letters or cards printed on them. A real face that lies so, in TriPeaks, is whole."""
    return span(0.1) < face.x - back.x < span(0.9) and span(0.1) < face.y - back.y < back.height - span(0.2)


def _is_on_face(face: Face, outlines: Outlines) -> bool:
    """Whether it is a part of a likelier card's picture. A fan differs in that its last card is whole."""
    for other in outlines.faces:
        across, down = face.x - other.x, face.y - other.y
        at_top_right = abs(down) < span(0.1) and span(0.65) < across < span(0.92)
        if at_top_right and (outlines.is_whole(other) or other.rank == face.rank):
            return True  # Some themes repeat the rank there.
        if not -span(0.1) < across < span(0.9) or other.evidence <= face.evidence:
            continue
        if abs(down) < span(0.1) and not any(map(outlines.is_whole, _fanned_on(face, outlines.faces))):
            return True
        inside = span(0.1) <= down < outlines.card_height - span(0.1)
        if inside and not outlines.is_outlined(face) and outlines.is_whole(other):
            return True
    return False


def _fanned_on(face: Face, faces: list[Face]) -> list[Face]:
    """The cards that lie on this one's right side, and those on theirs."""
    fan = [face]
    for other in sorted(faces, key=lambda other: other.x):
        if abs(other.y - face.y) < span(0.1) and 0 < other.x - fan[-1].x < span(0.8):
            fan.append(other)
    return fan[1:]
