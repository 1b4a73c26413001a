"""Finds the face-up cards, and the rank in the top left corner of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.glyphs import RANK_CLASSES, Glyphs, classify
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span
from solvitaire.rules.cards import KING

_CONFIDENT = 0.8
"""A glyph is surely a rank when the network gives one rank this probability."""

_CERTAIN = 0.97

_FAINTEST_RANK = 90
"""Of 255. The network sees every glyph at full contrast, even a smudge."""


@dataclass(frozen=True, eq=False)
class Face:
    x: int
    y: int
    score: float
    """That of its corner."""
    index: Box
    """Where its rank is printed."""
    ranks: Array
    """The probability of each rank, from the ace. Their sum is small if the glyph is like no rank."""

    @cached_property
    def has_rank(self) -> bool:
        return bool(self.ranks.max() > _CONFIDENT)

    @cached_property
    def evidence(self) -> float:
        """Up to 2, where corner and rank are both certain."""
        return self.score + float(self.ranks.max())


class RankStyle(NamedTuple):
    """How a theme prints its ranks: how far from the left and top edges, and how large."""

    indent: float
    drop: float
    width: float
    height: float


_USUAL_STYLE = RankStyle(span(0.05), span(0.06), span(0.11), span(0.16))


def find_faces(scaled: ScaledPicture, glyphs: Glyphs, style: RankStyle | None = None) -> list[Face]:
    """The faces, from the top down. Without a style, it is estimated from the glyphs."""
    tops = {corner: _in_top(glyphs, corner) for corner in scaled.corners.faces if _is_light(scaled, corner)}
    tops = {corner: own for corner, own in tops.items() if len(own.boxes)}
    if style is None:
        ranked = (_with_likeliest_rank(corner, own) for corner, own in tops.items() if corner.score > SURE)
        style = style_of([face for face in ranked if face])
    implied = _implied_corners(scaled.corners.faces, glyphs, style)
    tops |= {corner: _in_top(glyphs, corner) for corner in implied if _is_light(scaled, corner)}
    faces = (_face_at(scaled, corner, own, style) for corner, own in tops.items())
    return without_false_faces([face for face in faces if face.score > _CONFIDENT or face.has_rank])


def style_of(faces: list[Face]) -> RankStyle:
    styles = [(f.index.x - f.x, f.index.y - f.y, *f.index[2:]) for f in faces if f.has_rank]
    return RankStyle(*np.median(styles, axis=0).tolist()) if styles else _USUAL_STYLE


def without_false_faces(faces: list[Face]) -> list[Face]:
    """Sorted from the top down. Of two that are too close for both ranks to show, the likelier is kept."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.evidence):
        if not any(_crowds(other, face) for other in kept):
            kept.append(face)
    ranked = [face for face in kept if face.ranks.max() > 0.5]
    room = 0.7 * _least_step(ranked)
    real = (
        face
        for face in kept
        if face in ranked or not any(0 < _step(above, face) < room for above in ranked)  # Or it is a suit.
    )
    return sorted(real, key=lambda face: (face.y, face.x))


def _step(above: Face, below: Face) -> int:
    """0 unless they are in one column."""
    return below.y - above.y if abs(above.x - below.x) < span(0.12) else 0


def _least_step(faces: list[Face]) -> int:
    """Between the faces of a column. One step alone may span a card that cannot be read, so it gives 0."""
    x, y = np.reshape([(face.x, face.y) for face in faces], (-1, 2)).T
    down = y - y[:, None]
    steps = down[(abs(x - x[:, None]) < span(0.12)) & (down > 0) & (down < span(0.7))]
    return int(steps.min()) if len(steps) > 1 else 0


def _crowds(likelier: Face, face: Face) -> bool:
    """Next to a sure rank, a corner with no rank is that card's suit, or the back under it."""
    room = likelier.index.y - likelier.y + 0.7 * likelier.index.height
    if likelier.has_rank and not face.has_rank and face.score < _CERTAIN:
        room = max(1.7 * room, span(0.26))
    return abs(likelier.x - face.x) < span(0.12) and abs(likelier.y - face.y) <= room


def _implied_corners(corners: list[Corner], glyphs: Glyphs, style: RankStyle) -> list[Corner]:
    """Where white lies on white, blur may leave no edge. A sure rank in line with a column implies one."""
    boxes = glyphs.boxes[glyphs.probabilities[:, RANK_CLASSES].max(axis=1) > _CERTAIN]
    boxes = boxes[abs(boxes[:, 3] / style.height - 1.05) < 0.25]
    points = np.array([corner[:2] for corner in corners if corner.score > SURE]).reshape(-1, 2)
    implied = []
    for left, top, width, _ in boxes[np.argsort(boxes[:, 1])].tolist():
        y, indent = round(top - style.drop), left - points[:, 0] - style.indent
        in_line = np.minimum(abs(indent), abs(indent + (width - style.width) / 2)) < span(0.06)
        distances = np.where(in_line, abs(points[:, 1] - y), WIDTH)
        if style.height < distances.min(initial=WIDTH) < span(0.65):
            implied.append(Corner(int(points[distances.argmin(), 0]), y, 0))
            points = np.vstack([points, implied[-1][:2]])
    return implied


def _is_light(scaled: ScaledPicture, corner: Corner) -> bool:
    """An empty foundation may have a card's shape and an A, but not its white."""
    top = Box(corner.x, corner.y, span(0.25), span(0.2)).of(scaled.white)
    return bool(top.size and top.mean() > 0.2)


def _in_top(glyphs: Glyphs, corner: Corner) -> Glyphs:
    x, y = glyphs.boxes[:, 0] - corner.x, glyphs.boxes[:, 1] - corner.y
    inside = (x >= 0) & (x < WIDTH) & (y >= -2) & (y < span(0.5))
    return Glyphs(glyphs.boxes[inside], glyphs.probabilities[inside])


def _with_likeliest_rank(corner: Corner, glyphs: Glyphs) -> Face | None:
    x, y, _, height = (glyphs.boxes - (corner.x, corner.y, 0, 0)).T
    fits = (x < span(0.25)) & (y < span(0.18)) & (height >= span(0.08))
    return _merged(corner, glyphs.boxes[fits], glyphs.probabilities[fits]) if fits.any() else None


def _face_at(scaled: ScaledPicture, corner: Corner, glyphs: Glyphs, style: RankStyle) -> Face:
    """A rank that touches something is no glyph of its own, and is sought where the others have theirs."""
    x, y, width, height = (glyphs.boxes - (corner.x + style.indent, corner.y + style.drop, 0, 0)).T
    slack = span(0.02) + 0.15 * style.height
    fits = (abs(y) < slack) & (height > 0.75 * style.height) & (height < 1.4 * style.height)
    fits &= (abs(x) < slack) | (abs(x + (width - style.width) / 2) < slack)
    if fits.any() and (face := _merged(corner, glyphs.boxes[fits], glyphs.probabilities[fits])).has_rank:
        return face
    guesses = _guessed_boxes(corner, style)
    usual = Box(*guesses[0].tolist())
    if corner.score < SURE or usual.of(scaled.ink).max(initial=0) < _FAINTEST_RANK:
        return Face(*corner, usual, np.zeros(KING))
    boxes = np.vstack([glyphs.boxes[fits], guesses])
    probabilities = np.vstack([glyphs.probabilities[fits], classify(scaled.ink, guesses)])
    return _merged(corner, boxes, probabilities, tolerance=1)


def _guessed_boxes(corner: Corner, style: RankStyle) -> Array:
    """Around the usual place. A letter or a 10 may be wider than a digit."""
    x, y = corner.x + style.indent, corner.y + style.drop
    shapes = ((0, 1), (-0.12, 1.25), (0, 1.25), (-0.2, 1.5))
    boxes = [
        (x + left * style.width + across, y + down, wide * style.width, style.height)
        for left, wide in shapes
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1))
    ]
    return np.rint(boxes).astype(int)


def _merged(corner: Corner, boxes: Array, probabilities: Array, tolerance: float = 0.2) -> Face:
    """A rank is found at several thresholds, and so are fragments of it. The whole ones vote."""
    ranks = probabilities[:, RANK_CLASSES]
    best = int(np.argmax((ranks.max(axis=1) + 0.01) * np.sqrt(boxes[:, 2] * boxes[:, 3])))
    alike = np.abs(boxes - boxes[best]).max(axis=1) <= tolerance * boxes[best, 3]
    averaged = np.average(ranks[alike], axis=0, weights=ranks[alike].sum(axis=1) + 1e-6)
    return Face(*corner, Box(*boxes[best].tolist()), averaged)
