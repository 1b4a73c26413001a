"""Compares the cards of one table with each other, since a rank or a suit looks the same on all of them."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.identification import MIN_MARGIN
from solvitaire.capture.vision.pictures import Array, Box, Picture, cut
from solvitaire.rules.cards import KING, SUITS

_PATCH = 24
"""Each glyph is stretched to a square of this size, with a margin."""

_SHIFT = 3
"""Two glyphs are compared at each shift up to this, in a patch's pixels."""

_NOISE = 0.015
"""A distance that tells nothing."""

_RANK_WEIGHT, _SUIT_WEIGHT = 4.0, 7.5
"""Of the log of a ratio of distances."""

_MAX_PENALTY = 7.0
_SAME_COLOUR = [3, 2, 1, 0]
_IS_RED = np.array([suit in "dh" for suit in SUITS])

_REDDER = 45
"""Red ink has this much more red than green, even where a thin stroke blends with the white."""

_MOST_AGREE = 0.85


def rank_distances(grey: Array, faces: list[Face]) -> Array:
    """Every rank is taken to have the table's usual height, and a little more than its usual width."""
    boxes = np.array([face.rank_box for face in faces])
    _, drop, width, height = np.median(boxes, axis=0) * (1, 1, 1.15, 1.05)
    middles = boxes[:, 0] + boxes[:, 2] / 2
    return _distances(
        grey,
        np.array(
            [(f.x + x - width / 2, f.y + drop, width, height) for f, x in zip(faces, middles, strict=True)]
        ),
    )


def rank_penalties(grey: Array, faces: list[Face]) -> Array:
    """For each face and rank, a cost that grows as the face is less like the table's cards of that rank."""
    ranks = np.array([face.ranks.argmax() if face.has_rank else -1 for face in faces])
    by_rank = _by_class(rank_distances(grey, faces), ranks, KING)
    own = by_rank[ranks >= 0, ranks[ranks >= 0]]
    if np.isnan(own).all():
        return np.zeros_like(by_rank)
    # Twice the usual distance within a rank counts as a match. A rank with no example is a little further.
    alike = 2 * np.nanmedian(own) + _NOISE
    # A glyph that is like no rank and no other card may be no rank at all, so it is not the missing one.
    unreadable = (ranks < 0) & ~(by_rank < 1.5 * alike).any(axis=1)
    by_rank = np.nan_to_num(by_rank, nan=1.5 * alike).clip(alike)
    return np.where(
        unreadable[:, None], 0, _penalties(by_rank / by_rank.min(axis=1, keepdims=True), _RANK_WEIGHT)
    )


def suit_penalties(grey: Array, shown: dict[Face, Box], costs: Array) -> Array:
    """The same for each small suit, against the other suit of its colour.

    Where the next card hides the foot of a suit, the tops of the suits are compared. That counts for less.
    """
    _, y, width, height = np.median([face.suit_box for face in shown], axis=0)
    lefts = _suit_lefts(list(shown))
    widths, heights = np.array(list(shown.values())).T[2:]
    shares = (heights - y) / height * (lefts + 0.9 * width < widths)
    by_suit = costs.reshape(len(costs), len(SUITS), KING).min(axis=2)
    best, second = np.sort(by_suit).T[:2]
    suits = np.where(second - best > MIN_MARGIN, by_suit.argmin(axis=1), -1)
    corners = np.array([(face.x + left, face.y, 0, 0) for face, left in zip(shown, lefts, strict=True)])
    penalties, whole = np.zeros_like(by_suit), shares > 0.9
    partial = ~whole & (shares > 0.5)
    for faces, share in ((whole, 1), (partial, 0.85 * shares.min(where=partial, initial=1))):
        if faces.any():
            distances = _distances(grey, corners + np.array([0, y, width, share * height]))
            by_class = _by_class(distances, np.where(whole | faces, suits, -1), len(SUITS)) + _NOISE
            ratios = by_class / by_class[:, _SAME_COLOUR]
            penalties[faces] = np.nan_to_num(_penalties(ratios, share**2 * _SUIT_WEIGHT))[faces]
    return np.asarray(penalties)


def colour_penalties(colour: Picture, faces: list[Face], costs: Array) -> Array:
    """For each face and suit, a cost if its rank has the other colour, where most ranks have their suit's.

    The network can be misled by a pip of the card beside it.
    """
    has_red_rank = np.array([_is_red(colour, face) for face in faces])
    has_red_suit = _IS_RED[costs.argmin(axis=1) // KING]
    applies = np.mean(has_red_rank == has_red_suit) > _MOST_AGREE
    return np.asarray(applies * _MAX_PENALTY * (has_red_rank[:, None] != _IS_RED))


def _is_red(colour: Picture, face: Face) -> bool:
    x, y, width, height = map(round, face.rank_box.clip(1).tolist())
    _, green, red = cut(colour, Box(face.x + x, face.y + y, width, height)).reshape(-1, 3).astype(int).T
    ink = green <= np.quantile(green, 0.15)
    return bool(np.median(red[ink] - green[ink]) > _REDDER)


def _suit_lefts(faces: list[Face]) -> Array:
    """How far across each suit begins. One that follows its rank, as in a line of text, moves with it."""
    boxes, ranks = np.array([face.suit_box for face in faces]), np.array([face.rank for face in faces])
    x, _, width, _ = np.median(boxes, axis=0)
    lefts = boxes[:, 0] + (boxes[:, 2] - width) / 2
    by_rank = np.array([np.median(lefts[ranks == rank]) for rank in ranks])
    return np.where(abs(by_rank - x) > 0.15 * width, by_rank, x)


def _penalties(ratios: Array, weight: float) -> Array:
    return np.asarray((weight * np.log(ratios)).clip(0, _MAX_PENALTY))


def _patches(grey: Array, boxes: Array) -> Array:
    steps = np.linspace(-0.1, 1.1, _PATCH, dtype=np.float32)
    x, y, width, height = boxes.astype(np.float32).T[:, :, None, None]
    across, down = np.broadcast_arrays(x - 0.5 + width * steps, y - 0.5 + height * steps[:, None])
    maps = (np.ascontiguousarray(points).reshape(-1, _PATCH) for points in (across, down))
    patches = cv2.remap(grey, next(maps), next(maps), cv2.INTER_LINEAR).astype(np.float32)
    return cv2.GaussianBlur(patches, (0, 0), 0.9).reshape(-1, _PATCH, _PATCH)


def _distances(grey: Array, boxes: Array) -> Array:
    """For each two boxes, 1 less the correlation of their print, at the best shift."""
    windows = sliding_window_view(_patches(grey, boxes), (_PATCH - 2 * _SHIFT + 1,) * 2, (1, 2))[
        ..., ::2, ::2
    ]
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
