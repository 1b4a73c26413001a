"""Draws the examples, trains the network on them with Adam, and saves its weights in the package."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision import glyphs
from solvitaire.capture.vision.pictures import Array
from tools.training.examples import Page

PAGES, EPOCHS, BATCH = 1500, 12, 256
HIDDEN = (320, 128)
RATE, DECAY, NOISE = 2e-3, 0.05, 0.08


def examples(pages: int, rng: Generator) -> tuple[Array, Array]:
    inputs, kinds = zip(*(Page(rng).examples() for _ in range(pages)), strict=True)
    return np.concatenate(inputs), np.concatenate(kinds)


def gradients(inputs: Array, kinds: Array, weights: list[Array]) -> list[Array]:
    """Of the mean cross-entropy."""
    *values, answers = glyphs.layers(inputs, weights)
    error = (np.exp(answers.clip(-30)) - np.eye(glyphs.OTHER + 1, dtype=np.float32)[kinds]) / len(kinds)
    found: list[Array] = []
    for value, matrix in zip(values[::-1], weights[::-1], strict=True):
        found.insert(0, np.vstack([value.T @ error, error.sum(axis=0)]))
        if value is not inputs:
            error = (error @ matrix[:-1].T) * (value > 0)
    return found


def train(inputs: Array, kinds: Array, rng: Generator) -> list[Array]:
    sizes = pairwise((inputs.shape[1], *HIDDEN, glyphs.OTHER + 1))
    weights = [rng.normal(0, wide**-0.5, (wide + 1, narrow)).astype(np.float32) for wide, narrow in sizes]
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    noise = rng.normal(0, NOISE, (40 * BATCH, inputs.shape[1])).astype(np.float32)
    order = np.concatenate([rng.permutation(len(kinds)) for _ in range(EPOCHS)])
    batches = order[: len(order) // BATCH * BATCH].reshape(-1, BATCH)
    for step, batch in enumerate(batches):
        rate = RATE * min(step / 300, 1 - step / len(batches))
        noisy = inputs[batch] + noise[rng.integers(len(noise), size=BATCH)]
        slopes = gradients(noisy, kinds[batch], weights)
        for matrix, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
            slope += 1e-12  # Keeps the averages clear of subnormal numbers, which are very slow.
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            matrix -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * matrix)
    return weights


def main() -> None:
    rng = np.random.default_rng(0)
    weights = train(*examples(PAGES, rng), rng)
    inputs, kinds = examples(PAGES // 30, rng)
    right = glyphs.layers(inputs.astype(np.float32), weights)[-1].argmax(axis=1) == kinds
    print(f"{right.mean():.1%} of {len(kinds):,} new marks are named rightly")
    path = Path(glyphs.__file__).with_name(glyphs.WEIGHTS)
    np.savez_compressed(path, *(matrix.astype(np.float16) for matrix in weights))


if __name__ == "__main__":
    main()
