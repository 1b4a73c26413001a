"""Fits the two networks with PyTorch, and gives their weights in the form that the reader loads."""

from collections.abc import Callable

import click
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from solvitaire.capture.vision.corners import LAYERS, STRIDE, Corners
from solvitaire.capture.vision.glyphs import OTHER
from solvitaire.capture.vision.pictures import Array
from tools.train_glyphs.shapes import one_of

_KINDS = len(Corners._fields)
_CHANNELS = (3, 16, 32, 32, 32, 32, 48, 3 * _KINDS)
_CROP, _CROPS = 128, 12
_HIDDEN, _BATCH = (320, 128), 512


def _optimise(network: nn.Module, loss: Callable[[], torch.Tensor], steps: int, rate: float) -> None:
    """AdamW, with the learning rate rising and falling once."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.1, cycle_momentum=False
    )
    total = 0.0
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        (value := loss()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        total += value.item()
        if step % 200 == 0:
            click.echo(f"step {step} of {steps}: loss {total / 200:.4f}")
            total = 0
    network.eval()


def _matrix(layer: nn.Module) -> Array:
    weight = layer.weight.movedim(1, -1).flatten(1)
    return np.vstack([weight.detach().numpy().T, layer.bias.detach().numpy()])


def fit_glyphs(inputs: Array, labels: Array, steps: int) -> list[Array]:
    """A multilayer perceptron. Noise on its inputs keeps it from learning them by heart."""
    sizes = inputs.shape[1], *_HIDDEN, OTHER + 1
    layers = list(map(nn.Linear, sizes, sizes[1:]))
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    features, classes = torch.from_numpy(inputs), torch.from_numpy(labels)
    noise = 0.1 * torch.randn(20 * _BATCH, sizes[0])

    def loss() -> torch.Tensor:
        chosen = torch.randint(len(labels), (_BATCH,))
        noisy = features[chosen] + noise[torch.randint(len(noise), (_BATCH,))]
        return functional.cross_entropy(network(noisy), classes[chosen])

    _optimise(network, loss, steps, 3e-3)
    return list(map(_matrix, layers))


class CornerNetwork(nn.Module):  # type: ignore[misc]
    """As `find_corners` computes it, plus batch normalisation, which `matrices` folds into the weights."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv2d(inputs, outputs, size, stride, (dilation * (size - 1) + 1 - stride) // 2, dilation)
            for inputs, outputs, (size, stride, dilation) in zip(
                _CHANNELS, _CHANNELS[1:], LAYERS, strict=False
            )
        )
        self.norms = nn.ModuleList(map(nn.BatchNorm2d, _CHANNELS[1:-1]))
        self.layers[-1].bias.data[::3] = -5  # Few squares hold a corner.

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        for layer, norm in zip(self.layers, self.norms, strict=False):
            output = functional.relu(norm(layer(planes)), inplace=True)
            planes = planes + output if output.shape == planes.shape else output
        return self.layers[-1](planes).unflatten(1, (_KINDS, 3))

    def matrices(self) -> list[Array]:
        folded = map(nn.utils.fuse_conv_bn_eval, self.layers, self.norms)
        return list(map(_matrix, [*folded, self.layers[-1]]))


def _crop(table: tuple[Array, Array], rng: Generator) -> tuple[Array, Array]:
    """A random piece, and for each kind and square: the way to the nearest corner, in squares."""
    picture, corners = table
    x, y = rng.integers(len(picture) - _CROP, size=2)
    middles = np.mgrid[: _CROP // STRIDE, : _CROP // STRIDE][::-1] + np.float32(0.5)
    ways = np.full((_KINDS, *middles.shape), 99, np.float32)
    inside = (abs(corners[:, 1:] - (x, y) - _CROP / 2) < _CROP / 2 + STRIDE).all(axis=1)
    for kind, *point in corners[inside] - (0, x, y):
        way, old = np.reshape(point, (2, 1, 1)) / STRIDE - middles, ways[int(kind)]
        old[:] = np.where(abs(way).max(axis=0) < abs(old).max(axis=0), way, old)
    return picture[y : y + _CROP, x : x + _CROP], ways


def fit_corners(
    network: CornerNetwork, tables: list[tuple[Array, Array]], steps: int, rng: Generator
) -> None:
    """The four squares around a corner must find it. The ring around those may answer as it likes."""
    network.to(memory_format=torch.channels_last).train()

    def loss() -> torch.Tensor:
        crops = [_crop(one_of(tables, rng), rng) for _ in range(_CROPS)]
        pictures, ways = (torch.from_numpy(np.array(each)) for each in zip(*crops, strict=True))
        gain = 1 - 0.15 * torch.rand(_CROPS, 1, 1, 1) ** 2 + 0.015 * torch.randn(_CROPS, 3, 1, 1)
        answers = network(pictures.permute(0, 3, 1, 2) * gain / 128 - 1)
        distance = ways.abs().amax(dim=2)
        found, odds = distance <= 1, answers[:, :, 0]
        counts = found | (distance > 1.5)
        counts[..., -3:, :] = counts[..., -3:] = False  # Too little of a card shows there.
        wrong = functional.binary_cross_entropy_with_logits(odds, found.float(), reduction="none")
        misses = (answers[:, :, 1:] - ways).abs().sum(dim=2)
        return ((wrong * counts).sum() + 0.35 * misses[distance <= 1.5].sum()) / (30 * _CROPS)

    _optimise(network, loss, steps, 8e-3)
