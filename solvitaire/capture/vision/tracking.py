"""Tracks one game from frame to frame, and reads again only the areas that changed (frame differencing)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.card_faces import Face, RankStyle, find_faces, style_of, without_false_faces
from solvitaire.capture.vision.detection import Detection, detect, fit_layouts
from solvitaire.capture.vision.glyphs import Glyphs, find_blobs
from solvitaire.capture.vision.layout import ScreenLayout, Spot
from solvitaire.capture.vision.outlines import near
from solvitaire.capture.vision.pictures import Array, Box, NoGame, Picture
from solvitaire.capture.vision.reader import face_costs, read_layout
from solvitaire.capture.vision.reading import Reading
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span
from solvitaire.capture.vision.themes import Theme
from solvitaire.rules import Variant

_NOISE = 12
"""Grey levels by which a pixel may differ and still count as unchanged."""

_TILE = span(0.25)
"""Changes are gathered in tiles of this size. No glyph is larger than two of them."""

_FACE_TOP = Box(-span(0.03), -span(0.03), WIDTH + span(0.03), span(0.63))
"""Relative to a face's corner: the pixels that its detection depends on."""

_AROUND_RANK = Box(-span(0.2), -span(0.2), span(1.2), span(0.8))
"""Relative to a rank's corner: where the top of its face can lie."""


class _LastFrame(NamedTuple):
    size: tuple[int, ...]
    found: Detection
    layout: ScreenLayout
    style: RankStyle
    shown: dict[Face, Box]
    costs: dict[Face, Array]


class _Changes:
    """Where two frames differ, as an integral image, so that any box is tested in constant time."""

    def __init__(self, old: ScaledPicture, new: ScaledPicture) -> None:
        mask = (cv2.absdiff(old.grey, new.grey) > _NOISE).view(np.uint8)
        self._sums = cv2.integral(mask)

    def areas(self) -> list[Box]:
        """Boxes around the changes, with room for any glyph that they touch."""
        height, width = self._sums.shape
        ys, xs = np.mgrid[0:height:_TILE, 0:width:_TILE]
        tiles = np.stack([xs, ys, np.full_like(xs, _TILE), np.full_like(xs, _TILE)], axis=-1)
        reached = cv2.dilate(self.overlap(tiles).reshape(xs.shape).view(np.uint8), np.ones((5, 5), np.uint8))
        return [Box(*box) for box in (cv2.connectedComponentsWithStats(reached)[2][1:, :4] * _TILE).tolist()]

    def overlap(self, boxes: Array | Box) -> Array:
        x, y, width, height = np.reshape(boxes, (-1, 4)).T
        left, right = np.clip((x - 1, x + width + 1), 0, self._sums.shape[1] - 1)
        top, bottom = np.clip((y - 1, y + height + 1), 0, self._sums.shape[0] - 1)
        sums = self._sums
        return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0)

    def overlap_face(self, face: Face) -> bool:
        return bool(self.overlap(_FACE_TOP._replace(x=face.x + _FACE_TOP.x, y=face.y + _FACE_TOP.y)))


class Tracker:
    def __init__(self, themes: list[Theme]) -> None:
        self._themes = themes
        self._last: _LastFrame | None = None
        """The last whose cards all lay in their piles."""
        self._latest: tuple[_LastFrame, Variant | str | None]

    def read_picture(self, picture: Picture, game: Variant | str | None) -> Reading:
        """Reads the whole picture afresh. Raises NoGame."""
        found = _within_window(detect(picture))
        return self._read(picture, found, style_of(found.outlines.faces), game, {})

    def update(self, picture: Picture, game: Variant) -> Reading:
        """Reads what changed, and keeps the last frame's layout and other cards. Raises NoGame."""
        last = self._last
        if last is None or last.size != picture.shape or last.layout.game != game.game:
            return self.read_picture(picture, game)
        before = last.found.outlines.scaled
        scaled = ScaledPicture(np.ascontiguousarray(picture[..., :3]), before.card_width)
        changes = _Changes(before, scaled)
        glyphs = _updated_glyphs(scaled, last.found.glyphs, changes)
        faces = _updated_faces(scaled, glyphs, last, changes)
        if not (found := fit_layouts(scaled, glyphs, faces, last.layout)):
            raise NoGame(f"the picture no longer shows {game.game}")
        found = _within_window(found, last.layout)
        shown = found.layouts[0].visible_parts(found.outlines)
        known = {
            face: last.costs[face]
            for face, box in shown.items()
            if last.shown.get(face) == box and not changes.overlap(box)
        }
        return self._read(picture, found, last.style, game, known)

    def with_face_down(self, counts: Mapping[int, int]) -> Reading:
        """The last picture's reading, given the numbers of face-down cards in these columns."""
        frame, game = self._latest
        return self._reading(frame._replace(layout=_with_backs(frame.layout, counts)), game)

    def _read(
        self,
        picture: Picture,
        found: Detection,
        style: RankStyle,
        game: Variant | str | None,
        known: dict[Face, Array],
    ) -> Reading:
        layout = found.layout(game.game if isinstance(game, Variant) else game)
        shown = layout.visible_parts(found.outlines)
        costs = face_costs(found, shown, self._themes, known)
        self._latest = _LastFrame(picture.shape, found, layout, style, shown, costs), game
        return self._reading(*self._latest)

    def _reading(self, frame: _LastFrame, game: Variant | str | None) -> Reading:
        reading = read_layout(frame.found, frame.layout, frame.costs, game)
        if reading.settled:  # Otherwise the card width itself may be wrong.
            self._last = frame
        return reading


def _within_window(found: Detection, last: ScreenLayout | None = None) -> Detection:
    """Drops two kinds of false face, at which a card would not fit into the window."""
    outlines, layout = found.outlines, found.layouts[0]
    height, width = outlines.scaled.grey.shape

    def is_false(face: Face) -> bool:
        # An icon in the bottom bar can pass for the waste, which may lie anywhere in a game of rows.
        icon = bool(layout.rows) and not face.has_rank and face.y > height - outlines.card_height
        # Some cards have their rank at the top right too.
        return icon or (face.x > width - WIDTH / 2 and face not in layout.faces.values())

    faces = [face for face in outlines.faces if not is_false(face)]
    if len(faces) == len(outlines.faces):
        return found
    return fit_layouts(outlines.scaled, found.glyphs, faces, last) or found


def _with_backs(layout: ScreenLayout, counts: Mapping[int, int]) -> ScreenLayout:
    """The faces keep their order, and no doubt is left about the strip of backs above them."""
    faces = {
        spot: face for spot, face in layout.faces.items() if spot.area != "column" or spot.pile not in counts
    }
    backs, doubts = {spot for spot in layout.backs if spot.pile not in counts}, layout.doubts
    for number, count in counts.items():
        column = [face for spot, face in sorted(layout.faces.items()) if spot[:2] == ("column", number)]
        faces |= {Spot("column", number, depth): face for depth, face in enumerate(column, count)}
        backs |= {Spot("column", number, depth) for depth in range(count if column else 0)}
        if column and count:
            strip_end = layout.places["column"][number].x, column[0].y
            doubts = [
                each for each in doubts if not (each.box and (each.box.x, each.box.bottom) == strip_end)
            ]
    return replace(layout, faces=faces, backs=backs, doubts=doubts)


def _updated_glyphs(scaled: ScaledPicture, old: Glyphs, changes: _Changes) -> Glyphs:
    found = (find_blobs(area.of(scaled.ink)) + np.array([area.x, area.y, 0, 0]) for area in changes.areas())
    blobs = np.unique(np.vstack([old.boxes[:0], *found]), axis=0)
    new, kept = blobs[changes.overlap(blobs)], ~changes.overlap(old.boxes)
    return Glyphs(old.boxes[kept], old.probabilities[kept]).adding(scaled.ink, new)


def _updated_faces(scaled: ScaledPicture, glyphs: Glyphs, last: _LastFrame, changes: _Changes) -> list[Face]:
    kept = [face for face in last.found.outlines.faces if not changes.overlap_face(face)]
    wanted = changes.overlap(glyphs.boxes * (1, 1, 0, 0) + _AROUND_RANK)
    found = find_faces(scaled, Glyphs(glyphs.boxes[wanted], glyphs.probabilities[wanted]), last.style)
    new = [face for face in found if changes.overlap_face(face) and not any(near(face, old) for old in kept)]
    return without_false_faces(kept + new)
