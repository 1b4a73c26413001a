"""Finds the face-up cards: each is a glyph in the top left corner of a white area."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.glyphs import RANK_CLASSES, SUIT_CLASSES, Glyphs, classify
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WHITE, ScaledPicture, span

_CONFIDENT = 0.8
"""A glyph is surely a rank when the network gives one rank this probability."""

_MIN_EDGE_CONTRAST = 5
"""In grey levels. Where white lies on white, a card's edge is hardly darker than this."""


@dataclass(frozen=True, eq=False)
class Face:
    x: int
    y: int
    index: Box
    """Where its rank is printed."""
    ranks: Array
    """The probability of each rank, from the ace. Their sum is small if the glyph is like no rank."""


class _Corner(NamedTuple):
    """A glyph, and the card's left and top edges where they can be seen."""

    x: int | None
    y: int | None
    glyph: Box
    ranks: Array


class RankStyle(NamedTuple):
    """How a theme prints its ranks: how far from the left and top edges, and how high."""

    indent: int
    drop: int
    height: int


def find_faces(scaled: ScaledPicture, glyphs: Glyphs, style: RankStyle | None = None) -> list[Face]:
    """The faces, from the top down. Without a style, it is estimated from the glyphs."""
    ranks = glyphs.probabilities[:, RANK_CLASSES]
    likely = (glyphs.boxes[:, 3] >= span(0.09)) & (glyphs.probabilities[:, SUIT_CLASSES].sum(axis=1) < 0.9)
    likely &= _near_left_edge(scaled, glyphs.boxes) | (ranks.max(axis=1) > _CONFIDENT)
    if style:
        likely &= _on_white(scaled, glyphs.boxes)
    corners = [_corner(scaled, Box(*glyphs.boxes[n].tolist()), ranks[n]) for n in np.flatnonzero(likely)]
    if not (style := style or _likeliest_style(scaled, corners)):
        return []
    groups: list[list[Face]] = []
    for face in sorted(filter(None, (_face_at(scaled, c, style) for c in corners)), key=lambda face: face.x):
        if group := next((group for group in groups if _same_corner(group[0], face)), None):
            group.append(face)
        else:
            groups.append([face])
    return without_false_faces([_merged(scaled, group, style) for group in groups])


def style_of(faces: list[Face]) -> RankStyle:
    return _median_style([(face.x, face.y, face.index) for face in faces])


def without_false_faces(faces: list[Face]) -> list[Face]:
    """Sorted from the top down."""
    kept = (face for face in faces if not (_is_fragment(face, faces) or _is_repeated_rank(face, faces)))
    return sorted(kept, key=lambda face: (face.y, face.x))


def _likeliest_style(scaled: ScaledPicture, corners: list[_Corner]) -> RankStyle | None:
    edged = [c for c in corners if c.x is not None and c.y is not None and _is_card(scaled, c.x, c.y)]
    confident = [corner for corner in edged if corner.ranks.max() > _CONFIDENT]
    # In an unknown theme, the few glyphs that the network takes for ranks would be a poor sample.
    samples = confident if 8 * len(confident) >= len(edged) else edged
    return _median_style([(x or 0, y or 0, glyph) for x, y, glyph, _ in samples]) if samples else None


def _median_style(corners: list[tuple[int, int, Box]]) -> RankStyle:
    styles = [(glyph.x - x, glyph.y - y, glyph.height) for x, y, glyph in corners]
    return RankStyle(*np.median(styles, axis=0).astype(int).tolist())


def _is_fragment(face: Face, faces: list[Face]) -> bool:
    """Next to a sure rank, a glyph that is like no rank is a suit, or a part of the card underneath."""
    reach = ((span(0.5), span(0.1)), (span(0.1), span(0.26)))
    close = (o for o in faces if any(abs(o.x - face.x) < x and abs(o.y - face.y) < y for x, y in reach))
    return face.ranks.sum() < 0.5 and any(other.ranks.max() > _CONFIDENT for other in close)


def _is_repeated_rank(face: Face, faces: list[Face]) -> bool:
    """Some themes repeat the rank at the top right. With the next card close by, that looks like a corner."""
    return any(
        abs(other.y - face.y) < span(0.05)
        and span(0.7) < face.x - other.x < span(0.92)
        and other.ranks.argmax() == face.ranks.argmax()
        for other in faces
    )


def _near_left_edge(scaled: ScaledPicture, boxes: Array) -> Array:
    """A quick filter: whether the brightness steps up, as at a card's edge, just left of each box."""
    rise = cv2.subtract(scaled.blank, np.roll(scaled.blank, 2, axis=1))
    near = cv2.dilate(rise, np.ones((1, span(0.2) + 3), np.uint8), anchor=(span(0.2), 0))
    x, y, _, height = boxes.T
    return np.asarray(near[y + height // 2, x] >= _MIN_EDGE_CONTRAST)


def _on_white(scaled: ScaledPicture, boxes: Array) -> Array:
    """Filters out the patterns of backs: a rank has some white to its right."""
    ys = (boxes[:, 1, None] + np.arange(-span(0.04), span(0.12))).clip(0, len(scaled.white) - 1)
    xs = (boxes[:, 0, None] + np.arange(span(0.1), span(0.6), 3)).clip(0, scaled.white.shape[1] - 1)
    return np.asarray(scaled.white[ys[:, :, None], xs[:, None]].mean(axis=(1, 2)) > 0.2)


def _corner(scaled: ScaledPicture, glyph: Box, ranks: Array) -> _Corner:
    beside = Box(glyph.x - span(0.2), glyph.y + 2, span(0.2) + 5, glyph.height - 2)
    left = _last_rise(beside.of(scaled.blank).mean(axis=0), max(beside.x, 0))
    above = Box(glyph.x + span(0.05), glyph.y - span(0.16), span(0.7), span(0.16) + 3)
    rows = np.sort(above.of(scaled.grey), axis=1).astype(np.float32)
    # An edge darkens a whole row, and print only part of one.
    top = _last_rise(rows[:, len(rows[0]) * 4 // 5], max(above.y, 0)) if rows.size else None
    return _Corner(left, top, glyph, ranks)


def _is_card(scaled: ScaledPicture, x: int, y: int) -> bool:
    """Whether a blank margin runs along the top from here, with enough white below it."""
    margin = Box(x + span(0.08), y, span(0.8), span(0.07)).of(scaled.grey) > WHITE
    body = Box(x, y, span(0.8), span(0.6)).of(scaled.white)
    if (
        not margin.size
        or margin.sum(axis=1).max() < span(0.72)
        or body[: span(0.2), : span(0.4)].mean() < 0.3
    ):
        return False
    # Some themes repeat the rank at the bottom left, where the card ends just below it.
    return bool((body.mean(axis=1) < 0.05).sum() < span(0.08))


def _face_at(scaled: ScaledPicture, corner: _Corner, style: RankStyle) -> Face | None:
    """The face, if the glyph lies where a rank should. A sure rank may lack one edge, lost to blur."""
    x, y, glyph, ranks = corner
    if y is not None and abs(glyph.y - y - style.drop) > span(0.04):
        y = None
    if x is not None and glyph.x - x - style.indent > span(0.09):
        x = None
    confident = ranks.max() > _CONFIDENT and 0.8 * style.height <= glyph.height <= 1.35 * style.height
    if (x, y).count(None) > confident or glyph.height < 0.65 * style.height:
        return None
    face = Face(
        glyph.x - style.indent if x is None else x, glyph.y - style.drop if y is None else y, glyph, ranks
    )
    return face if _is_card(scaled, face.x, face.y) else None


def _same_corner(first: Face, face: Face) -> bool:
    return abs(first.y - face.y) < span(0.1) and face.x < max(
        first.x + span(0.13), first.index.right - span(0.04)
    )


def _last_rise(greys: Array, start: int) -> int | None:
    """Where the greys last step up to white. The picture's own border counts as a step."""
    if start == 0:
        greys, start = np.concatenate([[0, 0], greys]), -2
    rise = np.where(greys[2:] > 0.6 * WHITE, greys[2:] - greys[:-2], 0)
    steps = np.flatnonzero(rise >= max(_MIN_EDGE_CONTRAST, 0.2 * rise.max(initial=0)))
    if not len(steps):
        return None
    first = max(steps[-1] - 3, 0)
    return int(start + first + rise[first : steps[-1] + 1].argmax() + 2)


def _merged(scaled: ScaledPicture, group: list[Face], style: RankStyle) -> Face:
    """Merges the detections in one corner: the rank at several thresholds, and fragments of it."""
    boxes, ranks = np.array([face.index for face in group]), np.array([face.ranks for face in group])
    tall = boxes[:, 3] > 1.45 * style.height
    ranks[tall] = 0
    if tall.any() and ranks.max() < _CONFIDENT:  # The rank has run into the suit below it.
        boxes[tall, 3] = style.height
        ranks[tall] = classify(scaled.ink, boxes[tall])[:, RANK_CLASSES]
    scores = (ranks.max(axis=1) + 0.01) * np.sqrt(boxes[:, 2] * boxes[:, 3].clip(max=style.height))
    best = int(scores.argmax())
    alike = np.abs(boxes - boxes[best]).max(axis=1) <= 0.2 * style.height
    averaged = np.average(ranks[alike], axis=0, weights=ranks[alike].sum(axis=1) + 1e-6)
    return Face(group[best].x, group[best].y, Box(*boxes[best].tolist()), averaged)
