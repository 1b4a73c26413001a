"""Finds a button or a dialog by its picture: multi-scale template matching (normalised correlation)."""

from functools import cache
from pathlib import Path

import cv2

from solvitaire.capture.vision import Box, Picture, load_picture
from solvitaire.capture.vision.pictures import Array, resized

_MIN_CORRELATION = 0.9
_SCALES = sorted((1.03**step for step in range(-24, 25)), key=lambda scale: max(scale, 1 / scale))
_HEIGHT = 24
"""For speed, both pictures are shrunk until the template is about this many pixels high."""


def find_template(path: Path, picture: Picture) -> Box | None:
    template = _grey_template(path)
    shrink = min(1, _HEIGHT / min(template.shape))
    screen = resized(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), shrink)
    for scale in _SCALES:
        wanted = resized(template, shrink * scale)
        if wanted.shape[0] <= screen.shape[0] and wanted.shape[1] <= screen.shape[1] and wanted.std() > 1:
            _, correlation, _, corner = cv2.minMaxLoc(cv2.matchTemplate(screen, wanted, cv2.TM_CCOEFF_NORMED))
            if correlation >= _MIN_CORRELATION:
                return Box(*(round(length / shrink) for length in (*corner, *wanted.shape[::-1])))
    return None


@cache
def _grey_template(path: Path) -> Array:
    return cv2.cvtColor(load_picture(path), cv2.COLOR_BGR2GRAY)
