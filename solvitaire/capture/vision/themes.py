"""Calibrated themes: a template of the top of each of the 52 cards, as the user's screen draws it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import cv2
import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.match_costs import MAX_COST
from solvitaire.capture.vision.pictures import Array, BadPicture, Box, as_png, cut, load_picture
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span
from solvitaire.formats.atomic_write import write_whole
from solvitaire.paths import settings_path

SHORTEST, TALLEST = span(0.15), span(0.5)
"""The heights that a card's top may have."""

_EDGE = span(0.04)
"""Left out of comparisons, because the table and the next card show there."""

_SHIFTS = [(x, y) for x in range(-2, 5) for y in range(-2, 5)]
"""Release 0.1 cut its themes inside the cards' outline, so theirs lie further right and down."""

_MAX_DIFFERENCE = 0.2
"""A face is of this theme if it differs from a card by less than this share of its own variance."""


@dataclass(frozen=True, eq=False)
class Theme:
    tops: Array
    """A picture for each card of `PACK`, `WIDTH` wide."""

    @cached_property
    def blurred(self) -> Array:
        return np.array([_blur(top) for top in self.tops])

    def costs(self, scaled: ScaledPicture, shown: Box) -> Array | None:
        """The cost of each card, or None if none matches."""
        height = min(shown.height, self.tops.shape[1])
        pixels = cut(scaled.colour, shown._replace(height=height + 4, width=shown.width + 1))
        return _match(self, pixels.tobytes(), shown.width, height)


@lru_cache(maxsize=512)  # In a game, most cards look the same picture after picture.
def _match(theme: Theme, pixels: bytes, width: int, height: int) -> Array | None:
    """Template matching, by the sum of squared differences."""
    rows, columns = np.arange(_EDGE, height - _EDGE - 1, 2), np.arange(_EDGE, width - _EDGE, 2)
    face = _blur(np.frombuffer(pixels, np.uint8).reshape(-1, width + 1, 3))
    seen = np.array(
        [face[_EDGE + y :: 2, _EDGE + x :: 2][: len(rows), : len(columns)].ravel() for x, y in _SHIFTS]
    )
    known = theme.blurred[:, rows[:, None], columns].reshape(len(theme.tops), -1)
    if not known.size:
        return None
    distance = ((seen**2).sum(axis=1)[:, None] - 2 * seen @ known.T).min(axis=0) + (known**2).sum(axis=1)
    variance = seen[0].var() * known.shape[1]
    if distance.min() >= _MAX_DIFFERENCE * variance:
        return None
    # The best match differs only by noise, so its distance scales the others.
    noise = distance.min() + 0.01 * variance
    return np.asarray(np.minimum(MAX_COST * (distance - distance.min()) / noise, MAX_COST))


def _blur(top: Array) -> Array:
    return cv2.GaussianBlur(1 - top.astype(np.float32) / 255, (0, 0), 1.1)


def theme_costs(themes: list[Theme], scaled: ScaledPicture, shown: dict[Face, Box]) -> dict[Face, Array]:
    """The costs by the theme that matches the most faces, if that is more than half of them."""
    matches = (
        {face: costs for face, box in shown.items() if (costs := theme.costs(scaled, box)) is not None}
        for theme in themes
    )
    best = max(matches, key=len, default={})
    return best if 2 * len(best) > len(shown) else {}


def themes_folder() -> Path:
    """Beside the settings file."""
    return settings_path().parent / "themes"


def save_theme(theme: Theme, name: str) -> Path:
    """As one picture, with a row for each suit. Raises ValueError for a bad name, and OSError."""
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise ValueError("a theme's name is up to 60 letters, digits, spaces and hyphens")
    path = themes_folder() / f"{name}.png"
    picture = np.vstack([np.hstack(list(suit)) for suit in np.split(theme.tops, 4)])
    write_whole(path, as_png(picture))
    return path


def load_themes() -> list[Theme]:
    """All that the user has calibrated. Raises BadPicture."""
    return [_load_theme(path) for path in sorted(themes_folder().glob("*.png"))]


def _load_theme(path: Path) -> Theme:
    try:
        picture = load_picture(path)
        height, odd = divmod(len(picture), 4)
        if picture.shape[1] != 13 * WIDTH or odd or not SHORTEST <= height <= TALLEST:
            raise BadPicture("its size is not that of a theme")
    except BadPicture as error:
        raise BadPicture(f"{path}: {error}; delete it, or calibrate again") from None
    return Theme(np.array([top for suit in np.split(picture, 4) for top in np.split(suit, 13, axis=1)]))
