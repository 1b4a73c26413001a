"""Finds glyphs (ranks and suits) as connected components, and classifies them with a small neural network."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.corners import Corner
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import span
from solvitaire.capture.vision.weights import load_weights

RANK_CLASSES, SUIT_CLASSES, OTHER = slice(0, 13), slice(13, 17), 17
"""The network's classes: the ranks from the ace, the suits in the order of `SUITS`, and anything else."""

WEIGHTS = Path(__file__).with_name("glyphs.npz")
PATCH = 24

_THRESHOLDS = (55, 90, 125, 160)
"""Thin strokes stay connected only at a low threshold, and close neighbours separate only at a high one."""


class Glyphs(NamedTuple):
    boxes: Array
    """Rows of x, y, width and height."""
    probabilities: Array
    """For each box, the probability of each class."""

    def adding(self, ink: Array, boxes: Array) -> "Glyphs":
        return Glyphs(np.vstack([self.boxes, boxes]), np.vstack([self.probabilities, classify(ink, boxes)]))


def find_glyphs(ink: Array, faces: list[Corner]) -> Glyphs:
    """Those along the top and the left side of these faces."""
    wanted = np.zeros(ink.shape, bool)
    for x, y, _ in faces:
        Box(x - 3, y - 3, span(1.05), span(0.6)).of(wanted)[:] = True
        Box(x - 3, y - span(0.6), span(0.45), span(2.3)).of(wanted)[:] = True
    boxes = find_blobs(ink)
    boxes = boxes[wanted[boxes[:, 1], boxes[:, 0]]]
    return Glyphs(boxes, classify(ink, boxes))


def find_blobs(ink: Array) -> Array:
    """The box of each connected component that has the size of a rank or a suit."""
    found = []
    for level in _THRESHOLDS:
        boxes = cv2.connectedComponentsWithStats((ink > level).view(np.uint8))[2][1:, :4]
        boxes = boxes[(boxes[:, 3] >= span(0.055)) & (boxes[:, 2:].max(axis=1) <= span(0.48))]
        found += [boxes[boxes[:, 2] >= span(0.04)], _tens(boxes)]
    return np.unique(np.concatenate(found), axis=0)


def _tens(boxes: Array) -> Array:
    """The box around each two components that stand side by side like the digits of a 10."""
    boxes = boxes[(boxes[:, 3] >= span(0.08)) & (boxes[:, 2] <= 1.1 * boxes[:, 3])]
    boxes = boxes[np.argsort(boxes[:, 0], kind="stable")]
    x, y, width, height = boxes.T
    found = []
    for one in np.flatnonzero(width <= 0.85 * height):
        slack, right = 0.2 * height[one], x[one] + width[one]
        near = slice(*np.searchsorted(x, (right - 1, right + 2.5 * slack)))
        level = (abs(y[near] - y[one]) <= slack) & (abs(height[near] - height[one]) <= slack)
        for left, top, wide, high in boxes[near][level]:
            upper, lower = min(top, y[one]), max(top + high, y[one] + height[one])
            found.append((x[one], upper, left + wide - x[one], lower - upper))
    return np.array(found, boxes.dtype).reshape(-1, 4)


def patches(ink: Array, boxes: Array) -> Array:
    """Each box with a little margin, stretched to a square whose darkest ink is 1."""
    steps = np.linspace(-0.1, 1.1, PATCH, dtype=np.float32)
    x, y, width, height = boxes.astype(np.float32).T[:, :, None, None]
    across, down = np.broadcast_arrays(x - 0.5 + width * steps, y - 0.5 + height * steps[:, None])
    maps = (np.ascontiguousarray(points).reshape(len(boxes), -1) for points in (across, down))
    cut = cv2.remap(ink, next(maps), next(maps), cv2.INTER_LINEAR).astype(np.float32)
    return np.reshape(cut / (cut.max(axis=1, keepdims=True) + 1), (-1, PATCH, PATCH))


def features(ink: Array, boxes: Array) -> Array:
    """The network's input: a 12 x 12 patch, the aspect ratio, and a histogram of oriented gradients."""
    cut = patches(ink, boxes)

    def pooled(planes: Array, cells: int) -> Array:
        small = cv2.resize(planes.reshape(-1, PATCH), (cells, cells * len(cut)), interpolation=cv2.INTER_AREA)
        return small.reshape(len(cut), -1)

    down, across = np.gradient(cut, axis=(1, 2))
    parts: list[Array] = [pooled(cut, 12) - 0.4, np.log(boxes[:, 2:3] / boxes[:, 3:4]).astype(np.float32) * 2]
    for slope in (across, down, 0.7 * (across + down), 0.7 * (across - down)):
        parts += [5 * pooled(np.maximum(side, 0), 6) - 0.2 for side in (slope, -slope)]
    return np.concatenate(parts, axis=1)


def predict(inputs: Array, weights: list[Array]) -> Array:
    """The class probabilities of a multilayer perceptron (ReLU, softmax). A matrix's last row is its bias."""
    for matrix in weights[:-1]:
        inputs = np.maximum(inputs @ matrix[:-1] + matrix[-1], 0)
    scores = inputs @ weights[-1][:-1] + weights[-1][-1]
    return np.asarray(np.exp((scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)).clip(-30)))


def classify(ink: Array, boxes: Array) -> Array:
    batches = (boxes[start : start + 500] for start in range(0, len(boxes), 500))
    answers = [predict(features(ink, batch), load_weights(WEIGHTS)) for batch in batches]
    return np.concatenate([np.empty((0, OTHER + 1), np.float32), *answers])
