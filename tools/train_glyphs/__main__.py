"""Draws the examples, fits scikit-learn's multilayer perceptron to them, and saves its weights."""

from pathlib import Path

import click
import numpy as np
from numpy.random import Generator
from sklearn.neural_network import MLPClassifier

from solvitaire.capture.vision import glyphs
from solvitaire.capture.vision.pictures import Array
from tools.train_glyphs.examples import Page

HIDDEN, BATCH = (320, 128), 256
LEARNING_RATE, L2_PENALTY, NOISE = 1e-3, 1e-2, 0.08


def examples(pages: int, rng: Generator) -> tuple[Array, Array]:
    inputs, labels = zip(*(Page(rng).examples() for _ in range(pages)), strict=True)
    return np.concatenate(inputs), np.concatenate(labels)


def train(inputs: Array, labels: Array, epochs: int, rng: Generator) -> list[Array]:
    """Each epoch adds new Gaussian noise to the inputs, so that the network cannot learn them by heart."""
    network = MLPClassifier(
        HIDDEN, alpha=L2_PENALTY, batch_size=BATCH, learning_rate_init=LEARNING_RATE, random_state=0
    )
    for _ in range(epochs):
        noisy = inputs + NOISE * rng.standard_normal(inputs.shape, np.float32)
        network.partial_fit(noisy, labels, classes=range(glyphs.OTHER + 1))
    return [np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)]


@click.command(context_settings={"show_default": True})
@click.option("--pages", default=1500, type=click.IntRange(2), help="Pages of examples, 36 corners each.")
@click.option("--epochs", default=12, type=click.IntRange(1))
@click.option("--out", default=glyphs.WEIGHTS, type=click.Path(dir_okay=False, path_type=Path))
def main(pages: int, epochs: int, out: Path) -> None:
    """Train the card reader's network, and test the saved weights on new pages."""
    rng = np.random.default_rng(0)
    weights = train(*examples(pages, rng), epochs, rng)
    with out.open("wb") as stream:
        np.savez_compressed(stream, *(matrix.astype(np.float16) for matrix in weights))
    inputs, labels = examples(max(pages // 30, 10), rng)
    right = glyphs.predict(inputs, glyphs.load_weights(out)).argmax(axis=1) == labels
    click.echo(f"{right.mean():.1%} of {len(labels):,} new glyphs are classified correctly")


if __name__ == "__main__":
    main()
