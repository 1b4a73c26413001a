"""What the corners and the table's colour tell: where the backs and empty places are, and where cards end."""

from collections.abc import Iterable
from functools import cached_property
from typing import Protocol

import numpy as np

from solvitaire.capture.vision.card_faces import Face, style_of
from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span

_CONTRAST = 22
"""A colour that differs less from the table's, in each of blue, green and red, is the table's."""


class HasCorner(Protocol):
    """Anything with a top left corner."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


class Outlines:
    def __init__(self, scaled: ScaledPicture, faces: list[Face]) -> None:
        self.scaled, self.faces = scaled, faces
        self._uncovered = [face for face in faces if not any(_lies_on(other, face) for other in faces)]
        self._style = style_of(faces)
        self._background = _background_colour(scaled, self._uncovered)
        self._background_share = np.linalg.pinv(np.array([self._background, np.full(3, 255)]))[:, :1]

    @cached_property
    def corners(self) -> list[Corner]:
        """The top left corner of each empty place and each pile of backs, the surest first."""
        points: list[Corner] = []
        for point in sorted(self.scaled.corners.backs + self.scaled.corners.places, key=lambda c: -c.score):
            known: list[HasCorner] = [*points, *self.faces]
            if point.score > SURE and not any(near(point, other) for other in known):
                points.append(point)
        return points

    @cached_property
    def card_height(self) -> int:
        sizes = card_sizes(self._uncovered, self.scaled.corners.ends)
        heights = sizes[abs(sizes[:, 0] - WIDTH) < span(0.15), 1]
        return int(np.sort(heights)[len(heights) // 2]) if len(heights) else span(1.4)

    def box(self, x: float, y: float) -> Box:
        return Box(round(x), round(y), WIDTH, self.card_height)

    def is_whole(self, face: HasCorner) -> bool:
        """Whether the card ends where it should, or runs off the picture."""
        right, bottom = face.x + WIDTH, face.y + self.card_height
        height, width = self.scaled.grey.shape
        slack = span(0.15)
        return (
            bottom + span(0.1) >= height
            or right >= width
            or any(abs(x - right) < slack and abs(y - bottom) < slack for x, y, _ in self.scaled.corners.ends)
        )

    def is_false(self, face: Face) -> bool:
        """Whether this is a part of a likelier card's picture. A fan differs in that its last is whole."""
        if self.is_whole(face):
            return False
        for other in self.faces:
            across, down = face.x - other.x, face.y - other.y
            at_top_right = abs(down) < span(0.1) and span(0.65) < across < span(0.92)
            if at_top_right and (self.is_whole(other) or other.ranks.argmax() == face.ranks.argmax()):
                return True  # Some themes repeat the rank there.
            if not -span(0.1) < across < span(0.9) or other.evidence <= face.evidence:
                continue
            if abs(down) < span(0.1) and not any(map(self.is_whole, self._fanned_on(face))):
                return True
            inside = span(0.1) <= down < self.card_height - span(0.1)
            if inside and not self.is_outlined(face) and self.is_whole(other):
                return True
        return False

    def _fanned_on(self, face: Face) -> list[Face]:
        """The cards that lie on this one's right side, and those on theirs."""
        fan = [face]
        for other in sorted(self.faces, key=lambda other: other.x):
            if abs(other.y - face.y) < span(0.1) and 0 < other.x - fan[-1].x < span(0.6):
                fan.append(other)
        return fan[1:]

    def is_outlined(self, face: Face) -> bool:
        """Whether this is surely a card. A letter in the corner of a white window is none."""
        return face.evidence > 1.9 or self.is_whole(face)

    def has_side(self, x: int, y: int) -> bool:
        """Whether a line runs down from about here, as far as a card's side does."""
        strip = Box(x - 5, y + span(0.08), 10, self.card_height - span(0.16)).of(self.scaled.grey).astype(int)
        return bool(np.quantile((strip[:, 3:] - strip[:, :-3]).max(axis=1), 0.05) > _CONTRAST)

    def top_of(self, face: Face) -> int:
        """Its y, more exactly: a corner may be a few pixels out, and the rank's place corrects that."""
        if not face.has_rank:
            return face.y
        return face.y + max(-2, min(2, round(0.6 * (face.index.y - self._style.drop - face.y))))

    def pile_top(self, face: Face) -> int:
        """The y of the top of the pile under this face."""
        above = (
            back.y
            for back in self.scaled.corners.backs
            if abs(back.x - face.x) < span(0.1)
            and span(0.02 if back.score > SURE else 0.06) < face.y - back.y < 3 * WIDTH
        )
        return min((y for y in above if not self._has_gap(face, y)), default=face.y)

    @cached_property
    def whole_backs(self) -> list[Box]:
        """Each back that shows whole or ends a fan, by two of its corners or by one and its colour."""
        found = []
        for end in self._ends:
            box = self.box(end.x - WIDTH, end.y - self.card_height)
            level = (back for back in self.scaled.corners.backs if abs(back.y - box.y) < span(0.25))
            begun = any(-span(0.15) < box.x - back.x < 3 * WIDTH for back in level)
            is_other = any(near(face, box) for face in self.faces) or self.is_empty_place(box)
            if not is_other and (begun or self.is_covered(box)):
                found.append(box)
        return found

    def _has_gap(self, face: Face, top: int) -> bool:
        """Whether a card ends, or the table shows, between `top` and the face."""
        if any(
            abs(end.x - face.x - WIDTH) < span(0.15) and top + WIDTH < end.y < face.y for end in self._ends
        ):
            return True
        strip = Box(face.x + span(0.02), top, span(0.96), face.y - top).of(self.scaled.colour)
        bare = (self._difference(strip) < _CONTRAST).mean(axis=1) > 0.95
        # One row of the table's colour may be a line on a back; a gap is several.
        return len(bare) > WIDTH and bool((np.convolve(bare, np.ones(span(0.04))) >= span(0.04)).any())

    @cached_property
    def _ends(self) -> list[Corner]:
        return [end for end in self.scaled.corners.ends if end.score > SURE]

    def _difference(self, pixels: Array) -> Array:
        return np.asarray(abs(pixels - self._background).max(axis=-1))

    def is_white(self, box: Box, share: float = 0.5) -> bool:
        """Whether this much of the box is light, and lighter than a light table."""
        return self._is_light(box, share) and not self.is_empty_place(box)

    def _is_light(self, box: Box, share: float) -> bool:
        light = box.of(self.scaled.white)[::2, ::2]
        lighter = box.of(self.scaled.colour)[::2, ::2].sum(axis=-1) > self._background.sum() + 3 * _CONTRAST
        return bool(light.size and (light & lighter).mean() > share)

    def is_empty_place(self, box: Box) -> bool:
        """An outline on the table can pass for a plain back, but does not hide the table's colour."""
        corners = self.scaled.corners
        place, back = _score(corners.places, box), _score(corners.backs, box)
        if place <= max(SURE / 2, _score(corners.faces, box)):
            return False
        if back > place and self._hides_table(box, 3 * _CONTRAST):
            return False
        return place > max(SURE, back) or (
            back < 0.95 and not self.is_covered(box) and not self._is_light(box, 0.5)
        )

    def is_back(self, box: Box) -> bool:
        """Whether a back lies here. Where no corner is sure, the colour decides."""
        return not self.is_empty_place(box) and (
            _score(self.scaled.corners.backs, box) > SURE or box in self.whole_backs or self.is_covered(box)
        )

    def may_be_back(self, box: Box) -> bool:
        """Of a place that seems empty. A black or grey back has no hue to tell it from a shaded table."""
        back, place = _score(self.scaled.corners.backs, box), _score(self.scaled.corners.places, box)
        return back > 0 and self._hides_table(box, _CONTRAST if back > max(SURE, place) else 3 * _CONTRAST)

    def _hides_table(self, box: Box, contrast: int) -> bool:
        inside = box.of(self.scaled.colour)[::4, ::4]
        return bool(inside.size and np.median(self._difference(inside)) > contrast)

    def is_covered(self, box: Box) -> bool:
        """Whether most of the box has another colour than the table's, be that lighter or darker."""
        inside = box.of(self.scaled.colour)[::4, ::4].reshape(-1, 3).astype(np.float32)
        if not inside.size:
            return False
        background = (inside @ self._background_share).clip(0) * self._background
        return bool(np.median(np.sqrt(3) * (inside - background).std(axis=1)) > 40)


def near(one: HasCorner, other: HasCorner) -> bool:
    """Whether two corners are those of one card."""
    return abs(one.x - other.x) < span(0.15) and abs(one.y - other.y) < span(0.15)


def card_sizes(corners: Iterable[HasCorner], ends: list[Corner]) -> Array:
    """The width and height of each box of about a card's size and shape from a corner to an end."""
    starts = np.reshape([(corner.x, corner.y) for corner in corners], (-1, 1, 2))
    sizes = (np.reshape([end[:2] for end in ends if end.score > SURE], (-1, 2)) - starts).reshape(-1, 2)
    width, height = sizes.T
    return np.asarray(
        sizes[(abs(width - WIDTH) < span(0.35)) & (height > 1.1 * width) & (height < 1.75 * width)]
    )


def _score(corners: list[Corner], at: HasCorner) -> float:
    return max((corner.score for corner in corners if near(corner, at)), default=0)


def _lies_on(upper: Face, lower: Face) -> bool:
    return abs(upper.x - lower.x) < span(0.9) and span(0.1) < upper.y - lower.y < WIDTH


def _background_colour(scaled: ScaledPicture, uncovered: list[Face]) -> Array:
    """The table's colour: the median beside and below these cards, where it is darker than they are."""
    offsets = (Box(-span(0.07), WIDTH, span(0.03), span(0.25)), Box(0, span(1.75), WIDTH, span(0.05)))
    boxes = [box._replace(x=face.x + box.x, y=face.y + box.y) for face in uncovered for box in offsets]
    pixels = np.concatenate([box.of(scaled.colour).reshape(-1, 3)[::3] for box in boxes])
    darker = pixels[pixels.min(axis=1) < 235]
    return np.median(darker, axis=0) if len(darker) else np.full(3, 255.0)
