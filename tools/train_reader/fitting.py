"""The networks in PyTorch, how they are fitted, and their weights in the form that the reader loads."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import prod
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from solvitaire.capture.vision import corners
from solvitaire.capture.vision.card_tops import GLYPHS, TOPS
from solvitaire.capture.vision.networks import Classifier, Layer
from solvitaire.capture.vision.pictures import Array
from tools.train_reader.examples import IGNORED, corner_examples, glyph_examples, top_examples
from tools.train_reader.tables import Supply, Table

_DENSE = 160
_REPORT_EVERY = 500
_LENGTH_WEIGHTS = torch.tensor([0.5] * 2 + [0.25] * 4 + [0.15] * 4)
_WEIGHT_SIZE = 0.15
"""Normalisation cancels the size of a convolution's weights, but the size sets how fast they learn."""


def _planes(pictures: torch.Tensor, gain: torch.Tensor | float = 1) -> torch.Tensor:
    """As `as_input` scales them, with the colours first."""
    return pictures.permute(0, 3, 1, 2) * (gain / 128) - 1


def _layer(convolution: nn.Conv2d, norm: nn.BatchNorm2d, planes: torch.Tensor) -> torch.Tensor:
    output = functional.relu(norm(convolution(planes)), inplace=True)
    return planes + output if output.shape == planes.shape else output


class Network(nn.Module):  # type: ignore[misc]
    """As the reader computes it, plus batch normalisation, which `matrices` folds into the weights."""

    examples: Callable[[Table, Generator], Iterable[Any]]
    batch: int
    rate: float
    new_faces: float
    """For `Supply`."""

    def __init__(self, layers: tuple[Layer, ...]) -> None:
        super().__init__()
        depths = 3, *(layer.channels for layer in layers)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(
                depth, layer.channels, layer.size, layer.stride, layer.padding, layer.dilation, bias=False
            )
            for depth, layer in zip(depths, layers, strict=False)
        )
        self.norms = nn.ModuleList(map(nn.BatchNorm2d, depths[1:]))

    def features(self, pictures: torch.Tensor) -> torch.Tensor:
        count = len(pictures)
        gain = 1 - 0.15 * torch.rand(count, 1, 1, 1) ** 2 + 0.015 * torch.randn(count, 3, 1, 1)
        planes = _planes(pictures, gain)
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            planes = _layer(convolution, norm, planes)
        return planes

    def _weighted_head(self) -> list[nn.Module]:
        return [layer for layer in self.head if hasattr(layer, "weight")]

    def matrices(self) -> list[Array]:
        folded = map(nn.utils.fuse_conv_bn_eval, self.eval().convolutions, self.norms)
        return [
            torch.vstack([layer.weight.movedim(1, -1).flatten(1).T, layer.bias]).detach().numpy()
            for layer in (*folded, *self._weighted_head())
        ]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def load(self, matrices: list[Array], pictures: torch.Tensor) -> None:
        """Undoes `matrices`. Each normalisation is set from these pictures, so that it changes nothing."""
        head = self._weighted_head()
        for layer, matrix in zip([*self.convolutions, *head], map(torch.from_numpy, matrices), strict=True):
            weight = layer.weight.movedim(1, -1)
            weight.copy_(matrix[:-1].T.reshape(weight.shape))
            if layer in head:
                layer.bias.copy_(matrix[-1])
        planes = _planes(pictures)
        for convolution, norm, matrix in zip(self.convolutions, self.norms, matrices, strict=False):
            variance, mean = torch.var_mean(convolution(planes), dim=(0, 2, 3))
            norm.weight.copy_(variance.sqrt())
            norm.bias.copy_(mean + torch.from_numpy(matrix[-1]))
            size = convolution.weight.square().mean(dim=(1, 2, 3), keepdim=True).sqrt()
            convolution.weight *= _WEIGHT_SIZE / (size + norm.eps)
            planes = _layer(convolution, norm, planes)


class CornerNetwork(Network):
    examples, batch, rate, new_faces = staticmethod(corner_examples), 12, 6e-3, 0.1

    def __init__(self) -> None:
        *_, before, last = corners.LAYERS
        super().__init__(corners.LAYERS[:-1])
        self.head = nn.Sequential(nn.Conv2d(before.channels, last.channels, last.size))
        self.head[0].bias.data[::3] = -5  # Few squares hold a corner.

    def forward(self, pictures: torch.Tensor, ways: torch.Tensor) -> torch.Tensor:
        """The losses. The four squares around a corner must find it; the ring around those is free."""
        answers = self.head(self.features(pictures)).unflatten(1, (-1, 3))
        distance = ways.abs().amax(dim=2)
        found = distance <= 1
        counts = found | (distance > 1.5)
        counts[..., -3:, :] = counts[..., -3:] = False  # Too little of a card shows there.
        wrong = functional.binary_cross_entropy_with_logits(answers[:, :, 0], found.float(), reduction="none")
        misses = (answers[:, :, 1:] - ways).abs().sum(dim=2) * (distance <= 1.5)
        return torch.stack([(wrong * counts).sum(), 0.25 * misses.sum()]) / (30 * len(pictures))


class ClassifierNetwork(Network):
    reader: Classifier

    def __init__(self) -> None:
        _, size, layers, outputs = self.reader
        super().__init__(layers)
        inputs = prod(size) // prod(layer.stride for layer in layers) ** 2 * layers[-1].channels
        self.head = nn.Sequential(nn.Linear(inputs, _DENSE), nn.ReLU(), nn.Linear(_DENSE, sum(outputs)))

    def forward(
        self, pictures: torch.Tensor, classes: torch.Tensor, lengths: torch.Tensor | None = None
    ) -> torch.Tensor:
        """The loss of each kind of class, and then that of the lengths."""
        answers = self.head(self.features(pictures).movedim(1, -1).flatten(1)).split(
            self.reader.outputs, dim=1
        )
        losses = [
            functional.cross_entropy(odds, labels, ignore_index=IGNORED, reduction="sum")
            for odds, labels in zip(answers, classes.T, strict=False)
        ]
        if lengths is not None:
            misses = functional.smooth_l1_loss(
                torch.hstack(answers[len(losses) :]), lengths, reduction="none", beta=0.1
            )
            losses.append((misses * _LENGTH_WEIGHTS)[lengths != IGNORED].sum())
        return torch.stack(losses) / len(pictures)


class TopNetwork(ClassifierNetwork):
    reader, examples, batch, rate, new_faces = TOPS, staticmethod(top_examples), 64, 2e-3, 0.3


class GlyphNetwork(ClassifierNetwork):
    reader, examples, batch, rate, new_faces = GLYPHS, staticmethod(glyph_examples), 128, 3e-3, 0.7


def _batches(network: Network, rng: Generator) -> Iterator[list[torch.Tensor]]:
    """From a shuffle buffer, into which new tables keep coming. Each example is used about three times."""
    supply, unused = Supply(network.new_faces, rng), -100 * network.batch
    kept: list[Any] = []
    while True:
        while unused < 0:
            new = list(network.examples(Table(supply, rng), rng))
            kept, unused = kept[-300 * network.batch :] + new, unused + len(new)
        unused -= network.batch // 3
        chosen = (kept[number] for number in rng.integers(len(kept), size=network.batch))
        yield [torch.from_numpy(np.array(field)) for field in zip(*chosen, strict=True)]


def fit(
    network: Network, steps: int, rng: Generator, start: list[Array] | None = None
) -> Iterator[tuple[int, Array]]:
    """AdamW, with the learning rate rising and falling once. Yields the step and the mean losses."""
    batches = _batches(network, rng)
    if start:
        network.load(start, torch.vstack([pictures for pictures, *_ in islice(batches, 8)]))
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), network.rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, network.rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    total = torch.zeros(())
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        optimiser.zero_grad()
        (losses := network(*batch)).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        total = total + losses.detach()
        if (steps - step) % _REPORT_EVERY == 0:
            yield step, (total / min(step, _REPORT_EVERY)).numpy()
            total = torch.zeros(())
