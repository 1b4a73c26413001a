"""Finds the face-up cards: the corner network proposes them, and the top of each is then read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit, logit, logsumexp

from solvitaire.capture.vision.card_tops import FACE, Top, read_tops
from solvitaire.capture.vision.corners import Corner
from solvitaire.capture.vision.pictures import Array, Box, Picture, cut
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span
from solvitaire.rules.cards import KING

_CONFIDENT = 0.8
"""A face has a rank when the network gives one this probability."""

_LEAST_WITHOUT_RANK = 0.85
"""The score that a face needs if it has no rank, since a back with a white border looks much the same."""

_EDGE, _MAX_SHIFT = span(0.06), span(0.12)
"""The rows of a face's top edge that are compared, and how far down a face may be moved."""

_CORNER_WEIGHT = 0.7
"""Of the corner network's log-odds. It sees more of the table than a top shows, but less sharply."""


@dataclass(frozen=True, eq=False)
class Face:
    x: int
    y: int
    score: float
    """About the probability that it is one."""
    ranks: Array
    """The probability of each rank, from the ace. Their sum is small if its letter is no rank."""
    rank_box: Array
    suit_box: Array
    """Each is x, y, width and height, from the face's corner."""

    @property
    def rank(self) -> int:
        """The likeliest."""
        return int(self.ranks.argmax()) + 1

    @cached_property
    def has_rank(self) -> bool:
        return bool(self.ranks.max() > _CONFIDENT)

    @cached_property
    def evidence(self) -> float:
        """Up to 2, where corner and rank are both certain."""
        return self.score + float(self.ranks.max())


def find_faces(scaled: ScaledPicture) -> list[Face]:
    """From the top down. Of two that are too close for both ranks to show, the likelier is kept."""
    corners = scaled.corners.faces
    tops = read_tops(scaled.colour, [Box(x, y, WIDTH, WIDTH) for x, y, _ in corners])
    kept: list[Face] = []
    for face in sorted(map(_face, corners, tops), key=lambda face: -face.evidence):
        if face.score > (0.5 if face.has_rank else _LEAST_WITHOUT_RANK) and not any(
            _crowds(other, face) for other in kept
        ):
            kept.append(face)
    return sorted(_aligned(kept, scaled.colour) if kept else [], key=lambda face: (face.y, face.x))


def _face(corner: Corner, top: Top) -> Face:
    odds = top.kinds[FACE] - logsumexp(np.delete(top.kinds, FACE)) + _CORNER_WEIGHT * logit(corner.score)
    across, down = map(round, top.shift.tolist())
    boxes = (box - (across, down, 0, 0) for box in (top.rank_box, top.suit_box))
    return Face(corner.x + across, corner.y + down, float(expit(odds)), np.exp(top.ranks[:KING]), *boxes)


def _crowds(likelier: Face, face: Face) -> bool:
    _, drop, _, height = likelier.rank_box
    return bool(abs(likelier.x - face.x) < span(0.12) and abs(likelier.y - face.y) <= drop + 0.6 * height)


def _aligned(faces: list[Face], colour: Picture) -> list[Face]:
    """The corner of a thin back can pass for that of the face on it, whose rank then lies too low.

    Such a face is moved down to where its top edge looks like those of the others. If no edge
    tells, and the rank is far too low, it is moved by as much.
    """
    strips = [cut(colour, Box(f.x + span(0.1), f.y, span(0.8), _EDGE + _MAX_SHIFT))[:, ::4] for f in faces]
    edges = np.median(np.array(strips).min(axis=3), axis=2)
    usual_edge, usual_drop = np.median(edges[:, :_EDGE], axis=0), np.median([f.rank_box[1] for f in faces])

    def moved(face: Face, edge: Array) -> Face:
        if (too_low := round(face.rank_box[1] - usual_drop)) < 2:
            return face
        errors = abs(sliding_window_view(edge, _EDGE)[: too_low + 2] - usual_edge)
        best = int(errors.mean(axis=1).argmin())
        if errors[0, 2:].mean() < 2 * errors[best].mean() + 10:  # The first rows may be the table's.
            if too_low < span(0.045) or not face.has_rank:
                return face
            best = min(too_low, _MAX_SHIFT)
        shift = np.array([0, best, 0, 0])
        return replace(face, y=face.y + best, rank_box=face.rank_box - shift, suit_box=face.suit_box - shift)

    return list(map(moved, faces, edges))
