"""Fits one of the reader's networks to random tables, and saves its weights."""

from pathlib import Path

import click
import numpy as np
import torch

from solvitaire.capture.vision import card_tops, corners
from solvitaire.capture.vision.networks import load_weights, save_weights
from tools.train_reader.fitting import CornerNetwork, GlyphNetwork, TopNetwork, fit

_NETWORKS = {
    "corners": (CornerNetwork, corners.WEIGHTS),
    "tops": (TopNetwork, card_tops.TOPS.weights),
    "glyphs": (GlyphNetwork, card_tops.GLYPHS.weights),
}


@click.command(context_settings={"show_default": True})
@click.argument("name", type=click.Choice(list(_NETWORKS)))
@click.option("--steps", default=30000, type=click.IntRange(100))
@click.option("--seed", default=0)
@click.option("--resume", is_flag=True, help="Start from the shipped weights.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="In place of the shipped weights."
)
def main(name: str, steps: int, seed: int, resume: bool, out: Path | None) -> None:
    """Train the network that finds corners, that reads the tops of cards, or that names ranks and suits."""
    torch.manual_seed(seed)
    kind, shipped = _NETWORKS[name]
    network, start = kind(), load_weights(shipped) if resume else None
    for step, losses in fit(network, steps, np.random.default_rng(seed), start):
        click.echo(f"step {step} of {steps}: losses {losses.round(4)}")
    save_weights(out or shipped, network.matrices())


if __name__ == "__main__":
    main()
