"""How well a face matches each card of the pack, as costs: negative log probabilities."""

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.glyphs import SUIT_CLASSES, Glyphs
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, span

MAX_COST = 12.0
"""The cap on the cost from any one clue, since the network is at times confident and wrong."""

_JACK = 10


def corner_suits(glyphs: Glyphs, faces: list[Face]) -> Array | None:
    """The box of each face's small suit, by where most have theirs: under the rank, or else level with it."""
    suits = glyphs.boxes[glyphs.probabilities[:, SUIT_CLASSES].sum(axis=1) > 0.9]
    origins = np.array([(face.x, face.index.y, 0, 0) for face in faces])
    for where in (_under, _level):
        found = [suits[where(suits, face)] - origin for face, origin in zip(faces, origins, strict=True)]
        if 2 * sum(map(any, map(np.ravel, found))) > len(faces):
            return np.asarray(origins + np.median(np.concatenate(found), axis=0))
    return None


def with_corner_suits(
    scaled: ScaledPicture, glyphs: Glyphs, faces: list[Face], shown: dict[Face, Box]
) -> Glyphs:
    """Adds glyphs around the small suit of each face in `shown`, by where all the `faces` have theirs.

    That finds a suit which touches a Q's tail or a picture, and so is no connected component of its own.
    """
    if not shown or (boxes := corner_suits(glyphs, faces)) is None:
        return glyphs
    boxes = boxes[[faces.index(face) for face in shown]]
    boxes[:, 3] = np.minimum(boxes[:, 3], [box.bottom - 1 for box in shown.values()] - boxes[:, 1])
    around = boxes[boxes[:, 3] >= span(0.055), None] + np.outer((-1.2, 0, 1.2), (1, 0, 0, 0))
    return glyphs.adding(scaled.ink, around.reshape(-1, 4).round().astype(int))


def _level(boxes: Array, face: Face) -> Array:
    """Just after the rank, or in the right corner."""
    x, y, width, height = boxes.T
    index = face.index
    after = (x >= index.right) & (x < index.right + span(0.1))
    right = (x + width / 2 > face.x + span(0.72)) & (x + width < face.x + span(1.1))
    level = (abs(y + height / 2 - index.centre[1]) < 0.3 * index.height) & (height >= 0.55 * index.height)
    return np.asarray(level & (after | right))


def _under(boxes: Array, face: Face) -> Array:
    x, y, width, _ = boxes.T
    below = (y > face.index.y + 0.7 * face.index.height) & (y < face.index.bottom + span(0.11))
    return np.asarray(below & (abs(x + width / 2 - face.index.centre[0]) < span(0.07)))


def card_costs(scaled: ScaledPicture, glyphs: Glyphs, face: Face, shown: Box, rank_weight: float) -> Array:
    """The cost of each card of `PACK`, given the part of the face that shows."""
    suits = _suit_glyphs(glyphs, face, shown)
    by_suit = _suit_costs(scaled, face, glyphs.boxes[suits], glyphs.probabilities[suits, SUIT_CLASSES])
    return np.ravel(by_suit[:, None] + rank_weight * _rank_costs(face))


def _rank_costs(face: Face) -> Array:
    likelihood = face.ranks + max(0, 1 - face.ranks.sum()) / 10 + np.exp(-MAX_COST)
    return np.asarray(np.log(likelihood.max() / likelihood))


def _suit_glyphs(glyphs: Glyphs, face: Face, shown: Box) -> Array:
    """The glyphs that may show the suit: by the rank, in another corner, or the upper pips."""
    x, y, width, height = glyphs.boxes.T
    inside = (
        (x >= shown.x - 2)
        & (x + width <= shown.right + 4)
        & (y >= shown.y - 1)
        & (y + height <= shown.bottom + 3)
    )
    index = face.index
    pips = (y < face.y + span(0.3)) & (x >= index.right - 2) & (width >= span(0.11))
    if face.ranks.argmax() >= _JACK:  # A court card's picture is full of shapes, and has one pip at most.
        pips &= (x < face.x + span(0.35)) & (glyphs.probabilities[:, SUIT_CLASSES].max(axis=1) > 0.95)
    wanted = _under(glyphs.boxes, face) | _level(glyphs.boxes, face) | pips
    if shown.width < WIDTH and not (inside & wanted).any():  # Large print shows a fanned card's suit there.
        wanted = (y > shown.bottom - span(0.3)) & (height >= 0.7 * index.height)
    return np.flatnonzero(inside & wanted)


def _suit_costs(scaled: ScaledPicture, face: Face, boxes: Array, probabilities: Array) -> Array:
    """The rank's ink tells the colour, and shapes need only choose between the two suits of that colour."""
    votes = np.zeros(2)
    left = np.ones(len(boxes), bool)
    suit_probability = probabilities.sum(axis=1)
    while left.any():
        best = np.argmax(np.where(left, suit_probability, -1))
        overlap = np.abs(boxes[:, :2] + boxes[:, 2:] / 2 - boxes[best, :2] - boxes[best, 2:] / 2)
        same = left & (overlap < boxes[best, 2:] / 2).all(axis=1)
        likelihood = np.average(probabilities[same], axis=0, weights=suit_probability[same] ** 2 + 1e-9)
        club, diamond, heart, spade = likelihood + 0.15 * max(0, 1 - likelihood.sum()) + 5e-4
        votes += np.log([club / spade, diamond / heart])
        left &= ~same
    black, red = votes.clip(-MAX_COST, MAX_COST)
    colour = np.clip(60 * (scaled.redness(face.index) - 0.25), -MAX_COST, MAX_COST)
    shape = np.maximum([-black, -red, red, black], 0)
    return np.asarray(shape + np.maximum([colour, -colour, -colour, colour], 0))
