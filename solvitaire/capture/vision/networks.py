"""The layers of the convolutional networks, whose weights `python -m tools.train_reader` fits."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvitaire.capture.vision.pictures import Array, Picture


class Layer(NamedTuple):
    """A convolution, and a ReLU unless it is the last. One that keeps its input's shape is residual."""

    channels: int
    size: int = 3
    stride: int = 1
    dilation: int = 1

    @property
    def reach(self) -> int:
        return self.dilation * (self.size - 1) + 1

    @property
    def padding(self) -> int:
        return (self.reach - 1) // 2

    def windows(self, padded: Array) -> Array:
        """A view of each output's inputs. The last three axes are rows, columns and channels."""
        view = sliding_window_view(padded, (self.reach, self.reach), (-3, -2))
        return np.moveaxis(view, -3, -1)[
            ..., :: self.stride, :: self.stride, :: self.dilation, :: self.dilation, :
        ]


class Classifier(NamedTuple):
    """Convolutions and then two dense layers, for small pictures of one size."""

    weights: Path
    size: tuple[int, int]
    """The width and height of its pictures."""
    layers: tuple[Layer, ...]
    outputs: tuple[int, ...]
    """How many numbers each part of its answer has."""

    def answers(self, pictures: list[Picture]) -> list[Array]:
        """Each part of the answer, with a row for each picture."""
        *convolutions, dense, last = load_weights(self.weights)
        planes = as_input(np.array(pictures))
        for layer, matrix in zip(self.layers, convolutions, strict=True):
            windows = layer.windows(np.pad(planes, [(0,), (layer.padding,), (layer.padding,), (0,)]))
            outputs = np.maximum(weighted(windows, matrix), 0).reshape(*windows.shape[:3], -1)
            planes = planes + outputs if outputs.shape == planes.shape else outputs
        answers = weighted(np.maximum(weighted(planes, dense), 0), last)
        return np.split(answers, np.cumsum(self.outputs)[:-1], axis=1)


def as_input(pixels: Array) -> Array:
    return pixels / np.float32(128) - 1


def weighted(inputs: Array, matrix: Array) -> Array:
    """The matrix has a column for each output. Its last row is the bias."""
    return np.asarray(inputs.reshape(-1, len(matrix) - 1) @ matrix[:-1] + matrix[-1])


@cache
def load_weights(path: Path) -> list[Array]:
    """A matrix for each layer."""
    with np.load(path) as stored:
        return [matrix.astype(np.float32) for matrix in stored.values()]


def save_weights(path: Path, matrices: list[Array]) -> None:
    np.savez_compressed(path, *(matrix.astype(np.float16) for matrix in matrices))
