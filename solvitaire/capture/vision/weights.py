"""The networks' weights, which `python -m tools.train_glyphs` fits."""

from functools import cache
from pathlib import Path

import numpy as np

from solvitaire.capture.vision.pictures import Array


@cache
def load_weights(path: Path) -> list[Array]:
    """A matrix for each layer, with a column for each output. Its last row is the bias."""
    with np.load(path) as stored:
        return [stored[name].astype(np.float32) for name in sorted(stored)]


def save_weights(path: Path, matrices: list[Array]) -> None:
    np.savez_compressed(path, *(matrix.astype(np.float16) for matrix in matrices))
