"""Detects straight edges a card's width apart, to find what has no rank: backs and empty places."""

from functools import cached_property
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.pictures import Array, Box, resized
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span

_SHRINK = 2
_WIDTH = WIDTH // _SHRINK
_SPREAD = 5
"""Edges are dilated to this many pixels of the half-size picture."""

_FAINT, _STRONG = 9, 22
"""Contrasts: of an empty place's outline, and of a card on the table."""


class HasCorner(Protocol):
    """Anything with a top left corner."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


class Point(NamedTuple):
    x: int
    y: int


class Outlines:
    def __init__(self, scaled: ScaledPicture, faces: list[Face]) -> None:
        self.scaled, self.faces = scaled, faces
        small = resized(scaled.colour, 1 / _SHRINK)
        self._uncovered = [face for face in faces if not any(_lies_on(other, face) for other in faces)]
        self._background = _background_colour(scaled, self._uncovered)
        self._background_share = np.linalg.pinv(np.array([self._background, np.full(3, 255)]))[:, :1]
        self._horizontal = _edges(small, along=(_WIDTH // 8, 1))
        vertical = _edges(small, along=(1, _WIDTH // 10))
        self._card_wide = _eroded(self._horizontal, 0.1, 0.9)
        self._sides = np.minimum(vertical, _shifted(vertical, _WIDTH, 0))

    @cached_property
    def corners(self) -> list[Point]:
        """The top left corner of each back and empty place, and of a few things that only look like one."""
        sides = _eroded(self._sides.T, 0.13, 0.28).T
        runs_on = np.minimum(_eroded(self._horizontal, -0.2, 0.2), _eroded(self._horizontal, 0.8, 1.2))
        ends = runs_on < 0.7 * self._card_wide  # A card's edge ends at its corners, unlike a tool bar's.
        found = ((np.minimum(self._card_wide, sides) > _FAINT) & ends).view(np.uint8)
        _, _, stats, centres = cv2.connectedComponentsWithStats(found)
        points: list[Point] = []
        for blob in np.argsort(-stats[1:, cv2.CC_STAT_AREA]) + 1:
            _, top, width, height, area = stats[blob].tolist()
            point = Point(round(centres[blob, 0] * _SHRINK), (top + min(height, _SPREAD + 2) // 2) * _SHRINK)
            # A card's shadow and the next card's side are also a card's width apart.
            known: list[HasCorner] = [*points, *self.faces]
            crowded = any(
                abs(point.x - other.x) < span(0.6) and abs(point.y - other.y) < span(0.1) for other in known
            )
            if area >= 2 * _SPREAD and width < _WIDTH // 3 and not crowded and not self._is_on_a_face(point):
                points.append(point)
        return points

    def _is_on_a_face(self, point: Point) -> bool:
        x, y = point.x + span(0.15), point.y + span(0.15)
        return any(0 < x - face.x < WIDTH and 0 < y - face.y < self.card_height for face in self.faces)

    @cached_property
    def card_height(self) -> int:
        """The commonest distance from the top of a face to an edge at which its sides end."""
        heights = np.arange(span(1.15), span(1.75))
        ends = np.sum([self._ends(face.x, face.y + heights) for face in self._uncovered], axis=0)
        return int(heights[ends == ends.max()].mean()) if ends.any() else span(1.4)

    def box(self, x: float, y: float) -> Box:
        return Box(round(x), round(y), WIDTH, self.card_height)

    def is_whole(self, face: Face) -> bool:
        """Whether the card ends where it should, or runs off the picture."""
        bottom = face.y + self.card_height + np.arange(-span(0.04), span(0.04))
        if bottom[-1] + span(0.15) >= len(self.scaled.grey):
            return True
        # A court card's picture may reach its bottom edge, and be as dark as the table in places.
        edge = np.median(
            [self._at(self._horizontal, face.x + span(x), bottom) for x in (0.2, 0.4, 0.5, 0.6, 0.8)], axis=0
        )
        return bool(((edge > _FAINT) & (self._at(self._sides, face.x, bottom + span(0.14)) < _STRONG)).any())

    def is_pip(self, face: Face) -> bool:
        """Whether this is part of a large-print card's big pip, and no card: no bottom edge belongs to it."""
        if face.ranks.sum() > 0.5 or self.is_whole(face):
            return False
        under = [other for other in self.faces if _lies_on(face, other) and abs(other.x - face.x) < span(0.1)]
        return bool(under) and self.is_whole(under[-1])

    def is_outlined(self, face: Face) -> bool:
        """Whether a card's outline surrounds the face. A letter on a white window has none."""
        depths = np.arange(span(0.15), self.card_height - span(0.1))
        sides = self._at(self._sides, face.x, face.y + depths)
        top = self._at(self._card_wide, face.x, face.y + np.arange(-span(0.03), span(0.03)))
        return bool(min(np.median(sides), top.max()) > _FAINT)

    def pile_top(self, face: Face) -> int:
        """The y of the top of the pile under this face."""
        ys = np.arange(face.y, max(face.y - 3 * WIDTH, -1), -1)
        middle = self.scaled.colour[ys, face.x + span(0.15) : face.x + span(0.85) : 4]
        bare = (
            np.maximum.reduce([abs(middle[..., n] - self._background[n]) for n in range(3)]).mean(axis=1)
            < _STRONG
        )
        # One row of the table's colour may be a line on a back; a gap is several.
        gap = np.convolve(bare, np.ones(span(0.04)))[span(0.04) - 1 :] >= span(0.04)
        ended = gap | ((self._at(self._sides, face.x, ys) <= _STRONG) & (ys < face.y - span(0.02)))
        start = max(0, face.y - int(np.append(ended, True).argmax()) - span(0.04))
        rows = np.median(Box(face.x + span(0.2), start, span(0.6), span(0.16)).of(self.scaled.colour), axis=1)
        change = np.abs(rows - rows[0]).max(axis=1)
        top = start + int(np.argmax(change > 0.4 * change.max()))
        return top if face.y - top > span(0.045) else face.y

    def is_white(self, box: Box, share: float = 0.5) -> bool:
        area = box.of(self.scaled.white)
        return bool(area.size and area.mean() > share)

    def is_back(self, box: Box, *, bordered: bool = True) -> bool:
        """Whether a card lies here. An empty place is the table's own colour, lighter or darker."""
        inside = box.of(self.scaled.colour)[::4, ::4].reshape(-1, 3).astype(np.float32)
        if not inside.size:
            return False
        background = (inside @ self._background_share).clip(0) * self._background
        difference = np.sqrt(3) * (inside - background).std(axis=1)
        border = Box(box.x + span(0.15), box.y - span(0.05), span(0.7), span(0.12)).of(self.scaled.white)
        return bool(
            np.median(difference) > 40 or (bordered and border.size and border.mean(axis=1).max() > 0.8)
        )

    def _ends(self, x: int, ys: Array) -> Array:
        below = self._at(self._sides, x, ys + span(0.14))
        return np.asarray((self._at(self._card_wide, x, ys) > _STRONG) & (below < _STRONG))

    @staticmethod
    def _at(edges: Array, x: int, ys: Array) -> Array:
        column = min(max(x, 0) // _SHRINK, edges.shape[1] - 1)
        return np.asarray(edges[(ys // _SHRINK).clip(0, len(edges) - 1), column])


def near(one: HasCorner, other: HasCorner) -> bool:
    """Whether two corners are those of one card."""
    return abs(one.x - other.x) < span(0.15) and abs(one.y - other.y) < span(0.15)


def _lies_on(upper: Face, lower: Face) -> bool:
    return abs(upper.x - lower.x) < span(0.9) and span(0.1) < upper.y - lower.y < WIDTH


def _background_colour(scaled: ScaledPicture, uncovered: list[Face]) -> Array:
    """The table's colour: the median beside and below these cards."""
    offsets = (Box(-span(0.06), WIDTH, span(0.03), span(0.25)), Box(0, span(1.75), WIDTH, span(0.05)))
    boxes = [box._replace(x=face.x + box.x, y=face.y + box.y) for face in uncovered for box in offsets]
    pixels = np.concatenate([box.of(scaled.colour)[~box.of(scaled.white)][::3] for box in boxes])
    return np.median(pixels, axis=0) if len(pixels) else np.zeros(3)


def _edges(picture: Array, along: tuple[int, int]) -> Array:
    """Edge strength across lines of this width and height. Averaging along them cancels the table's grain."""
    horizontal = along[0] > along[1]
    smooth = cv2.blur(picture, along)
    change = cv2.absdiff(np.roll(smooth, 1, axis=1 - horizontal), np.roll(smooth, -1, axis=1 - horizontal))
    blue, green, red = cv2.split(change)
    return cv2.dilate(
        cv2.max(cv2.max(blue, green), red), np.ones((_SPREAD, 1) if horizontal else (1, _SPREAD), np.uint8)
    )


def _eroded(plane: Array, first: float, last: float) -> Array:
    """A sliding minimum (erosion) over a window to the right of each point, given in card widths."""
    start, length = round(first * _WIDTH), round((last - first) * _WIDTH)
    least = cv2.erode(np.ascontiguousarray(plane), np.ones((1, length), np.uint8), anchor=(max(-start, 0), 0))
    return _shifted(least, max(start, 0), 0)


def _shifted(plane: Array, x: int, y: int) -> Array:
    """The plane, shifted left by x and up by y."""
    return np.pad(plane, ((0, y), (0, x)))[y:, x:]
