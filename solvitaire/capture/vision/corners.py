"""Finds the corners of cards and empty places with a small convolutional network (keypoint detection)."""

from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np
from scipy.special import expit, logit

from solvitaire.capture.vision.networks import Layer, as_input, load_weights, weighted
from solvitaire.capture.vision.pictures import Array, Picture, resized

WEIGHTS = Path(__file__).with_name("corners.npz")

SHRINK = 2
"""The network sees a scaled picture at half its size."""

STRIDE = 4
"""It answers once for each square of this many of its pixels."""

LAYERS = (
    Layer(16, size=4, stride=2),
    Layer(48, size=4, stride=2),
    Layer(48),
    Layer(48, dilation=2),
    Layer(48, dilation=4),
    Layer(64, size=1),
    Layer(12, size=1),
)
"""The last gives three numbers for each field of `Corners`."""

_PADDING = [layer.padding for layer in LAYERS] + [0]

_BATCH = 512
"""Outputs computed at once, so that their inputs stay in the processor's cache."""

_MOST_PIXELS = 1_500_000
"""A larger picture is taken in bands, since the layers need 100 bytes for each pixel."""

_OVERLAP = 10 * STRIDE
"""Of those bands. No answer depends on a pixel that is further off."""

MARGIN = 8
"""Black pixels put around the picture, so that a corner on its very edge is found."""

SURE, _LEAST_SCORE = 0.5, 0.1
"""A corner that scores between the two needs other evidence."""

_APART = 10
"""Two corners of one kind that are no more pixels apart are the same."""


class Corner(NamedTuple):
    x: int
    y: int
    score: float
    """About the probability that it is one."""


class Corners(NamedTuple):
    """In the pixels of a scaled picture, the surest first. All but `ends` are top left corners."""

    faces: list[Corner]
    backs: list[Corner]
    """Of backs that lie close on each other, only the one nearest the top left."""
    places: list[Corner]
    """Empty ones."""
    ends: list[Corner]
    """The bottom right corners of faces and backs."""


class _Network:
    """Keeps each layer's last input, and computes again only the outputs that a change reaches."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._picture: Array | None = None
        self._planes: list[Array] = []
        """Each layer's input, with its padding, and then the answers."""

    def answers(self, picture: Picture) -> Array:
        with self._lock:
            last, self._picture = self._picture, None
            if last is None or last.shape != picture.shape:
                self._planes = _empty_planes(picture)
                changed: Array = np.ones(picture.shape[:2], np.uint8)
            else:
                changed = cv2.transform(cv2.absdiff(last, picture), np.ones((1, 3)))
            _inner(self._planes[0], 0)[:] = as_input(picture)
            for number in range(len(LAYERS)):
                changed = self._convolve(number, changed)
            self._picture = picture
            return self._planes[-1].copy()

    def _convolve(self, number: int, changed: Array) -> Array:
        """Computes a layer where its input has changed, and returns the mask of those outputs."""
        layer, matrix = LAYERS[number], load_weights(WEIGHTS)[number]
        inputs, outputs = _inner(self._planes[number], number), _inner(self._planes[number + 1], number + 1)
        windows = layer.windows(self._planes[number])
        changed = cv2.dilate(changed, np.ones((layer.reach,) * 2, np.uint8), anchor=(layer.padding,) * 2)
        changed = changed[:: layer.stride, :: layer.stride][: len(outputs), : outputs.shape[1]]
        rows, columns = changed.nonzero()
        for start in range(0, len(rows), _BATCH):
            at = rows[start : start + _BATCH], columns[start : start + _BATCH]
            values = weighted(windows[at], matrix)
            if number < len(LAYERS) - 1:
                values = np.maximum(values, 0)
            outputs[at] = values + inputs[at] if outputs.shape == inputs.shape else values
        return changed


def _empty_planes(picture: Picture) -> list[Array]:
    planes, sides, depth = [], np.array(picture.shape[:2]), 3
    for layer in LAYERS:
        planes.append(np.zeros((*(sides + 2 * layer.padding), depth), np.float32))
        sides, depth = sides // layer.stride, layer.channels
    return [*planes, np.zeros((*sides, depth), np.float32)]


def _inner(planes: Array, layer: int) -> Array:
    padding = _PADDING[layer]
    return planes[padding : len(planes) - padding, padding : planes.shape[1] - padding]


_network = _Network()


def find_corners(scaled: Picture) -> Corners:
    """It is quicker if the picture is much like the last, as in a game. The answer is the same."""
    small = cv2.copyMakeBorder(
        resized(scaled, 1 / SHRINK), MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT
    )
    return Corners(*map(_peaks, np.split(_answers(small), len(Corners._fields), axis=2)))


def _answers(small: Picture) -> Array:
    rows, bands = STRIDE * max(_OVERLAP, _MOST_PIXELS // small.shape[1] // STRIDE), []
    for top in range(0, len(small), rows):
        above = min(top, _OVERLAP)
        band = _network.answers(small[top - above : top + rows + _OVERLAP])
        bands.append(band[above // STRIDE :][: rows // STRIDE])
    return np.concatenate(bands)


def _peaks(answers: Array) -> list[Corner]:
    """Each square has the log-odds that a corner is near, and the way to it, in squares from its middle."""
    odds = np.ascontiguousarray(answers[..., 0])
    rows, columns = np.nonzero((odds > logit(_LEAST_SCORE)) & (odds == cv2.dilate(odds, np.ones((3, 3)))))
    peaks = answers[rows, columns]
    points = ((peaks[:, 1:] + np.column_stack([columns, rows]) + 0.5) * STRIDE - MARGIN) * SHRINK
    corners: list[Corner] = []
    for peak in np.argsort(-peaks[:, 0], kind="stable"):
        x, y = map(round, points[peak].tolist())
        if all(abs(x - other.x) > _APART or abs(y - other.y) > _APART for other in corners):
            corners.append(Corner(x, y, float(expit(peaks[peak, 0]))))
    return corners
