"""Draws random examples, fits one of the reader's networks to them, and saves its weights."""

from pathlib import Path

import click
import numpy as np
import torch

from solvitaire.capture import vision
from solvitaire.capture.vision.weights import save_weights
from tools.train_glyphs.examples import Page
from tools.train_glyphs.fitting import CornerNetwork, fit_corners, fit_glyphs
from tools.train_glyphs.tables import Supply, Table

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Train the card reader's networks."""
    torch.manual_seed(0)


@main.command()
@click.option("--pages", default=1500, type=click.IntRange(1), help="Pages of examples, 49 corners each.")
@click.option("--steps", default=11000, type=click.IntRange(20))
@click.option("--out", default=vision.glyphs.WEIGHTS, type=_FILE)
def glyphs(pages: int, steps: int, out: Path) -> None:
    """The network that names ranks and suits."""
    rng = np.random.default_rng(0)
    inputs, labels = zip(*(Page(rng).examples() for _ in range(pages)), strict=True)
    save_weights(out, fit_glyphs(np.concatenate(inputs), np.concatenate(labels), steps))


@main.command()
@click.option("--tables", default=3000, type=click.IntRange(1))
@click.option("--steps", default=9000, type=click.IntRange(20))
@click.option("--out", default=vision.corners.WEIGHTS, type=_FILE)
def corners(tables: int, steps: int, out: Path) -> None:
    """The network that finds cards."""
    rng, network = np.random.default_rng(0), CornerNetwork()
    supply = Supply.drawn(2 * tables, rng)
    fit_corners(network, [Table(supply, rng).example() for _ in range(tables)], steps, rng)
    save_weights(out, network.matrices())


if __name__ == "__main__":
    main()
