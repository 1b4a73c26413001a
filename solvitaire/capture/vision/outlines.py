"""What the corners and the table's colour tell: where the backs and empty places are, and where cards end."""

from collections.abc import Iterable
from functools import cached_property
from statistics import median
from typing import Protocol

import numpy as np

from solvitaire.capture.vision.card_backs import MAX_BACKS, MAX_STEP
from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.card_tops import BACK, PLACE, read_tops
from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.pictures import Array, Box, cut
from solvitaire.capture.vision.scaling import WHITE, WIDTH, ScaledPicture, span

_CONTRAST = 22
"""A colour that differs less from the table's, in each of blue, green and red, is the table's."""

_LIKELY = 0.4
"""A mean of two probabilities passes this when one network is sure and the other sees nothing."""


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
        self._background = _background_colour(scaled, self._uncovered)
        self._background_share = np.linalg.pinv(np.array([self._background, np.full(3, 255)]))[:, :1]

    @cached_property
    def corners(self) -> list[Corner]:
        """The top left corner of each empty place and each pile of backs, the surest first."""
        points: list[Corner] = []
        for point in sorted(self.scaled.corners.backs + self.scaled.corners.places, key=lambda c: -c.score):
            known: list[HasCorner] = [*points, *self.faces]
            if any(near(point, other) for other in known):
                continue
            if point.score > SURE or sum(self.back_and_place(point)) > SURE:
                points.append(point)
        return points

    @cached_property
    def card_height(self) -> int:
        sizes = card_sizes(self._uncovered, self.scaled.corners.ends)
        heights = sizes[abs(sizes[:, 0] - WIDTH) < span(0.15), 1]
        return int(np.sort(heights)[len(heights) // 2]) if len(heights) else span(1.4)

    def box(self, x: float, y: float) -> Box:
        return Box(round(x), round(y), WIDTH, self.card_height)

    def is_whole(self, card: HasCorner, least_score: float = 0) -> bool:
        """Whether a bottom right corner lies where this card's should."""
        end = self.box(card.x + WIDTH, card.y + self.card_height)
        return _score(self.scaled.corners.ends, end) > least_score

    def runs_off(self, face: HasCorner) -> bool:
        """Whether the picture's edge cuts this card off."""
        height, width = self.scaled.grey.shape
        return bool(face.y + self.card_height + span(0.1) >= height or face.x + WIDTH >= width)

    def ends_under_bar(self, face: Face) -> bool:
        """Whether only its foot is hidden, as by a status bar. A card that lay on it would show."""
        if any(abs(end.x - face.x - WIDTH) < span(0.15) and end.y > face.y + WIDTH for end in self.ends):
            return False
        sides = (Box(x - 5, face.y + span(0.2), 10, span(0.8)) for x in (face.x, face.x + WIDTH))
        return all(self._has_edge(side, sign) for side, sign in zip(sides, (1, -1), strict=True))

    def _has_edge(self, box: Box, sign: int) -> bool:
        """Whether nearly every row of the box steps up in brightness towards the right, or with -1 down."""
        strip = sign * cut(self.scaled.grey, box).astype(int)
        return bool(np.quantile((strip[:, 3:] - strip[:, :-3]).max(axis=1), 0.05) > _CONTRAST)

    def is_outlined(self, face: Face) -> bool:
        """Whether this is surely a card. A letter in a status bar has no side, and is none."""
        side = Box(face.x - 5, face.y + span(0.1), 10, span(0.6))
        return self.is_whole(face) or (face.evidence > 1.9 and self._has_edge(side, 1))

    def has_side(self, x: int, y: int) -> bool:
        """Whether a line runs down from about here, as far as a card's side does."""
        return self._has_edge(Box(x - 5, y + span(0.08), 10, self.card_height - span(0.16)), 1)

    def pile_top(self, face: Face) -> int:
        """The y of the top of the pile under this face."""
        plain_backs = [  # The corner network can take a back of one colour for an empty place.
            place
            for place in self.scaled.corners.places
            if abs(place.x - face.x) < span(0.1)
            and 0 < face.y - place.y < self.card_height
            and self.is_covered(Box(face.x, place.y, WIDTH, face.y - place.y))
        ]
        above = (
            back.y
            for back in self.scaled.corners.backs + plain_backs
            if abs(back.x - face.x) < span(0.1)
            and span(0.02 if back.score > SURE else 0.06) < face.y - back.y < MAX_BACKS * MAX_STEP
        )
        return min((y for y in above if not self._has_gap(face, y)), default=face.y)

    @cached_property
    def whole_backs(self) -> list[Box]:
        """Each back that shows whole or ends a fan, by two of its corners or by one and its look."""
        found = []
        for end in self.ends:
            box = self.box(end.x - WIDTH, end.y - self.card_height)
            level = (back for back in self.scaled.corners.backs if abs(back.y - box.y) < span(0.25))
            begun = any(-span(0.15) < box.x - back.x < 3 * WIDTH for back in level)
            is_other = any(near(face, box) for face in self.faces) or self.is_empty_place(box)
            is_other = is_other or self.shows_table(box)
            if not is_other and (begun or self.is_covered(box) or self.looks_like_back(box)):
                found.append(box)
        return found

    def _has_gap(self, face: Face, top: int) -> bool:
        """Whether a card ends, or the table shows, between `top` and the face."""
        if any(
            abs(end.x - face.x - WIDTH) < span(0.15) and top + WIDTH < end.y < face.y for end in self.ends
        ):
            return True
        if self._difference(np.full(3, 255)) < _CONTRAST:
            return False  # A white table cannot be told from the borders of the backs.
        strip = Box(face.x + span(0.02), top, span(0.96), face.y - top).of(self.scaled.colour)
        bare = (self._difference(strip) < _CONTRAST).mean(axis=1) > 0.95
        # One row of the table's colour may be a line on a back; a gap is several.
        return len(bare) > WIDTH and bool((np.convolve(bare, np.ones(span(0.04))) >= span(0.04)).any())

    @cached_property
    def ends(self) -> list[Corner]:
        """The bottom right corners that are sure."""
        return [end for end in self.scaled.corners.ends if end.score > SURE]

    def _difference(self, pixels: Array) -> Array:
        return np.asarray(abs(pixels - self._background).max(axis=-1))

    def is_white(self, box: Box, share: float = 0.5) -> bool:
        """Whether this much of the box is light, and lighter than a light table."""
        light = box.of(self.scaled.white)[::2, ::2]
        lighter = box.of(self.scaled.colour)[::2, ::2].sum(axis=-1) > self._background.sum() + 3 * _CONTRAST
        return bool(light.size and (light & lighter).mean() > share) and not self.is_empty_place(box)

    def holds_card(self, box: Box) -> bool:
        """Of a place where no face was found. A court card may be too dark to tell by its colour."""
        if self.is_white(box):
            return not self._is_placeholder(box)
        is_shaded_table = self._is_blank(box) and not self.is_covered(box)
        return self.is_whole(box, SURE) and not (self.is_empty_place(box) or is_shaded_table)

    def _is_placeholder(self, box: Box) -> bool:
        """Some programs mark an empty place with a white card that has no rank, and at most a suit."""
        inside = cut(self.scaled.colour, _inset(box, 0.06)).min(axis=2)
        across, down = span(0.2), span(0.25)
        has_ink = min(inside[:down, :across].min(), inside[-down:, -across:].min()) < WHITE
        return not has_ink and self.is_whole(box, SURE) and self.has_side(box.x, box.y)

    def _is_blank(self, box: Box) -> bool:
        """Whether nothing is printed inside it, but for a small label in the middle."""
        inside = cut(self.scaled.colour, _inset(box))[::2, ::2]
        marks = abs(inside - np.median(inside, axis=(0, 1))).max(axis=2) > 2 * _CONTRAST
        return bool(marks.mean() < 0.15 and marks[: len(marks) // 5].mean() < 0.01)

    def shows_table(self, box: Box) -> bool:
        """Whether it is at most an outline. A table may be shaded, so its colour is also taken nearby."""
        colour = self.scaled.colour
        inside = np.median(cut(colour, _inset(box))[::8, ::8], axis=(0, 1))
        if self._difference(inside) > 2 * _CONTRAST:
            return False
        sides = (Box(x, box.y, 2, box.height) for x in (box.x - span(0.05), box.right + span(0.04)))
        around = [self._background, *(np.median(cut(colour, side), axis=(0, 1)) for side in sides)]
        return bool(abs(around - inside).max(axis=1).min() < _CONTRAST / 2) and self._is_blank(box)

    def back_and_place(self, at: HasCorner) -> tuple[float, float]:
        """How likely a back and an empty place are to begin here: the mean of two networks' answers."""
        box, corners = self.box(at.x, at.y), self.scaled.corners
        is_table = self.shows_table(box)
        if not is_table and self._has_colour_of_backs(box):
            return 1, 0
        kinds = np.exp(read_tops(self.scaled.colour, [box._replace(height=WIDTH)])[0].kinds)
        back, place = _score(corners.backs, at) + kinds[BACK], _score(corners.places, at) + kinds[PLACE]
        return (0, (back + place) / 2) if is_table else (back / 2, place / 2)

    def _has_colour_of_backs(self, box: Box) -> bool:
        """A plain back looks like a shaded place, so it is compared with the backs that lie under faces."""
        inside = box.of(self.scaled.colour)[::4, ::4].reshape(-1, 3)
        if not (len(inside) and len(self._back_pixels)):
            return False
        colour = np.median(inside, axis=0)
        shares = (np.mean(abs(pixels - colour).max(axis=1) < 12) for pixels in (inside, self._back_pixels))
        return bool(min(shares) > 0.3 and self._difference(colour) > _CONTRAST and colour.min() < WHITE)

    @cached_property
    def _back_pixels(self) -> Array:
        strips = [np.zeros((0, 3))]
        for x, y, score in self.scaled.corners.backs:
            on_it = (face.y - y for face in self.faces if abs(face.x - x) < span(0.9) and face.y > y)
            if score > SURE and (height := min(on_it, default=WIDTH)) < WIDTH:
                strip = Box(x + span(0.15), y + 2, span(0.7), height - 4).of(self.scaled.colour)
                strips.append(strip[:, ::8].reshape(-1, 3))
        return np.concatenate(strips)

    def is_empty_place(self, box: Box) -> bool:
        back, place = self.back_and_place(box)
        return bool(place > max(back, _LIKELY))

    def looks_like_back(self, box: Box) -> bool:
        back, place = self.back_and_place(box)
        return bool(back > max(place, _LIKELY))

    def is_back(self, box: Box) -> bool:
        """Whether a back lies here. Where the networks see nothing, the colour decides."""
        return self.looks_like_back(box) or (
            not self.is_empty_place(box) and (box in self.whole_backs or self.is_covered(box))
        )

    def may_be_back(self, box: Box) -> bool:
        """Of a place that seems empty. A black or grey back has no hue to tell it from a shaded table."""
        back, place = self.back_and_place(box)
        inside = box.of(self.scaled.colour)[::4, ::4]
        hides_table = inside.size and np.median(self._difference(inside)) > 3 * _CONTRAST
        return bool(back > _LIKELY / 2 or (hides_table and place < _LIKELY))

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


def clusters(values: list[int]) -> list[int]:
    """The median of each cluster of nearly equal values, in order."""
    ordered = np.sort(values)
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > span(0.1)) + 1)
    return [int(median(group.tolist())) for group in groups if len(group)]


def card_sizes(corners: Iterable[HasCorner], ends: list[Corner]) -> Array:
    """The width and height of each box of about a card's size and shape from a corner to an end."""
    starts = np.reshape([(corner.x, corner.y) for corner in corners], (-1, 1, 2))
    sizes = (np.reshape([end[:2] for end in ends if end.score > SURE], (-1, 2)) - starts).reshape(-1, 2)
    width, height = sizes.T
    return np.asarray(
        sizes[(abs(width - WIDTH) < span(0.35)) & (height > 1.1 * width) & (height < 1.75 * width)]
    )


def _inset(box: Box, outline: float = 0.09) -> Box:
    margin = span(outline)
    return Box(box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin)


def _score(corners: list[Corner], at: HasCorner) -> float:
    return max((corner.score for corner in corners if near(corner, at)), default=0)


def _lies_on(upper: Face, lower: Face) -> bool:
    return abs(upper.x - lower.x) < span(0.9) and span(0.1) < upper.y - lower.y < WIDTH


def _background_colour(scaled: ScaledPicture, uncovered: list[Face]) -> Array:
    """The table's colour: the median beside and below these cards. A little white there is other cards."""
    offsets = (Box(-span(0.07), WIDTH, span(0.03), span(0.25)), Box(0, span(1.75), WIDTH, span(0.05)))
    boxes = [box._replace(x=face.x + box.x, y=face.y + box.y) for face in uncovered for box in offsets]
    pixels = np.concatenate([box.of(scaled.colour).reshape(-1, 3)[::3] for box in boxes])
    darker = pixels[pixels.min(axis=1) < 235]
    table = darker if len(darker) > len(pixels) / 3 else pixels
    return np.median(table, axis=0) if len(table) else np.full(3, 255.0)
