"""Compares the cards of one table with each other, since a rank or a suit looks the same on all of them."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvitaire.capture.vision.card_faces import Face, style_of
from solvitaire.capture.vision.glyphs import PATCH, patches
from solvitaire.capture.vision.identification import MIN_MARGIN
from solvitaire.capture.vision.pictures import Array
from solvitaire.rules.cards import KING, SUITS

_SHIFT = 3
"""Two glyphs are compared at each shift up to this, in a patch's pixels."""

_NOISE = 0.015
"""A distance that tells nothing."""

_WEIGHT, _MAX_PENALTY = 4.0, 7.0
_SAME_COLOUR = [3, 2, 1, 0]


def rank_distances(ink: Array, faces: list[Face]) -> Array:
    style = style_of(faces)
    middles = np.array([(face.index.x + face.index.width / 2, face.index.y) for face in faces])
    size = 1.15 * style.width, 1.05 * style.height
    return _distances(ink, np.hstack([middles - (size[0] / 2, 0), np.broadcast_to(size, middles.shape)]))


def rank_penalties(ink: Array, faces: list[Face]) -> Array:
    """For each face and rank, a cost that grows as the face is less like the table's cards of that rank."""
    ranks = np.array([face.ranks.argmax() if face.has_rank else -1 for face in faces])
    by_rank = _by_class(rank_distances(ink, faces), ranks, KING)
    own = by_rank[ranks >= 0, ranks[ranks >= 0]]
    if np.isnan(own).all():
        return np.zeros_like(by_rank)
    # Twice the usual distance within a rank counts as a match. A rank with no example is a little further.
    alike = 2 * np.nanmedian(own) + _NOISE
    # A glyph that is like no rank and no other card may be no rank at all, so it is not the missing one.
    unreadable = (ranks < 0) & ~(by_rank < 1.5 * alike).any(axis=1)
    by_rank = np.nan_to_num(by_rank, nan=1.5 * alike).clip(alike)
    return np.where(unreadable[:, None], 0, _penalties(by_rank, by_rank.min(axis=1, keepdims=True)))


def suit_penalties(ink: Array, boxes: Array, costs: Array) -> Array:
    """The same for the suit in each box, against the other of its colour. `costs` are those of the cards."""
    by_suit = costs.reshape(len(costs), len(SUITS), KING).min(axis=2)
    best, second = np.sort(by_suit).T[:2]
    suits = np.where(second - best > MIN_MARGIN, by_suit.argmin(axis=1), -1)
    distances = _by_class(_distances(ink, boxes), suits, len(SUITS)) + _NOISE
    return np.nan_to_num(_penalties(distances, distances[:, _SAME_COLOUR]))


def _penalties(distances: Array, others: Array) -> Array:
    return np.asarray((_WEIGHT * np.log(distances / others)).clip(0, _MAX_PENALTY))


def _distances(ink: Array, boxes: Array) -> Array:
    """For each two boxes, 1 less the correlation of their print, at the best shift."""
    blurred = cv2.GaussianBlur(patches(ink, boxes).reshape(-1, PATCH), (0, 0), 0.9).reshape(-1, PATCH, PATCH)
    windows = sliding_window_view(blurred, (PATCH - 2 * _SHIFT + 1,) * 2, (1, 2))[..., ::2, ::2]
    shifted = windows.reshape(len(boxes), (2 * _SHIFT) ** 2, -1)
    shifted = shifted - shifted.mean(axis=2, keepdims=True)
    shifted /= np.linalg.norm(shifted, axis=2, keepdims=True) + 1e-6
    middle = shifted[:, _SHIFT * (2 * _SHIFT + 1)]
    correlations = (
        (shifted.reshape(-1, middle.shape[1]) @ middle.T).reshape(len(boxes), -1, len(boxes)).max(axis=1)
    )
    return np.asarray(1 - np.maximum(correlations, correlations.T))


def _by_class(distances: Array, classes: Array, count: int) -> Array:
    """For each face and class, the median distance to the other faces of that class, or else NaN."""
    np.fill_diagonal(distances, np.nan)
    medians = np.full((len(classes), count), np.nan)
    for each in set(classes.tolist()) - {-1}:
        examples = classes == each
        middle = (examples.sum() - examples - 1) // 2  # A face is no example for itself, and sorts last.
        medians[:, each] = np.sort(distances[:, examples])[range(len(classes)), middle]
    return medians
