"""For maintainers: fits a table of a game's weights.py again, with CMA-ES, and prints the new one.

The table is the first that the game's plan uses to decide a deal (`--for nodes`) or to shorten a line
(`--for moves`). Each generation solves numbered deals of its own, so the fit cannot learn any by heart.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import count, islice
from statistics import fmean, stdev
from typing import Any
from unittest.mock import patch

import click
import cma
import numpy as np

from solvitaire.engine.deal_loop import first_search
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.memory import borrowed
from solvitaire.engine.target import NO_LIMIT, Target
from solvitaire.rules import Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from solvitaire.solving.stage import first_job

Weights = Any
"""A game's named tuple of integers."""

MEMORY = 256 << 20
NO_TIME_LIMIT = 1e6
MOVES_IF_UNDECIDED = 300
SMALLEST_SCALE = 0.3
"""A weight's steps go by its size, taken as at least this share of the mean, so that a 0 can move."""


@contextmanager
def swapping(variant: Variant, swap: Callable[[Weights], Weights]) -> Iterator[None]:
    """Passes each table that the game's plan asks for through `swap`. Weights are data: nothing compiles."""
    encoding = plan_for(variant.game).encoding

    def fields(deal: Deal, **settings: Any) -> Mapping[str, Any]:
        usual = encoding.fields(deal, **settings)
        return {name: swap(value) if name == "weights" else value for name, value in usual.items()}

    plan_module = import_module(f"solvitaire.engine.games.{variant.game}.plan")
    with patch.object(plan_module, "ENCODING", replace(encoding, fields=fields), create=True):
        yield


def shipped_weights(deal: Deal, objective: str) -> Weights:
    target, asked_for = Target.of(deal), list[Weights]()
    if objective == "moves":
        target.max_moves = NO_LIMIT - 1

    def note(weights: Weights) -> Weights:
        asked_for.append(weights)
        return weights

    with borrowed(MEMORY) as memory, swapping(deal.variant, note):
        search = plan_for(deal.variant.game).search_for("auto", target)
        first_search(first_job(deal, target, Limits(), memory), search)
    if not asked_for:
        raise click.UsageError(f"{deal.variant.game} has no weights")
    return asked_for[0]


def cost(deal: Deal, objective: str, budget: int) -> int:
    limits = Limits(time_limit=NO_TIME_LIMIT, nodes=budget, memory=MEMORY)
    if objective == "moves":
        limits = replace(limits, improve=NO_TIME_LIMIT, improve_nodes=budget)
    result = solve(deal, limits)
    if result.verdict is Verdict.ERROR:
        raise click.ClickException(result.message)
    if objective == "nodes":
        return result.nodes
    return MOVES_IF_UNDECIDED if result.verdict is Verdict.UNDECIDED else len(result.moves)


def fit(
    start: Weights,
    costs: Callable[[Weights, Sequence[Deal]], list[int]],
    samples: Sequence[Sequence[Deal]],
    step: float,
    seed: int,
) -> Weights:
    """One generation for each sample. Returns the mean of the last, since its best is partly luck."""
    sizes, random = np.abs(start), np.random.default_rng(seed)
    scales = np.maximum(sizes, SMALLEST_SCALE * sizes.mean())

    def weights_at(point: Sequence[float]) -> Weights:
        return start._make(np.rint(start + scales * point).astype(int).tolist())

    options = {"verbose": -9, "seed": math.nan, "randn": lambda *shape: random.standard_normal(shape)}
    optimiser = cma.CMAEvolutionStrategy(np.zeros(len(start)), step, options)
    for generation, deals in enumerate(samples, 1):
        points = optimiser.ask()
        means = [fmean(costs(weights_at(point), deals)) for point in points]
        optimiser.tell(points, means)
        click.echo(f"Generation {generation}: mean {fmean(means):,.1f}, best {min(means):,.1f}", err=True)
    return weights_at(optimiser.result.xfavorite)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("variant", metavar="GAME", type=Variant.parse)
@click.option("--for", "objective", type=click.Choice(["nodes", "moves"]), default="nodes")
@click.option("--budget", type=click.IntRange(1), default=1_000_000, help="Nodes to decide, and to shorten.")
@click.option("--generations", type=click.IntRange(1), default=40)
@click.option("--deals", type=click.IntRange(1), default=100, help="For each generation.")
@click.option("--held-out", type=click.IntRange(2), default=1000, help="Further deals, for the check.")
@click.option("--first", type=click.IntRange(1), default=2_000_001, help="The number of the first deal.")
@click.option("--step", type=click.FloatRange(0, min_open=True), default=0.2, help="As a share of a weight.")
def main(
    variant: Variant,
    objective: str,
    budget: int,
    generations: int,
    deals: int,
    held_out: int,
    first: int,
    step: float,
) -> None:
    shipped = shipped_weights(shuffled(variant, first), objective)

    def costs(weights: Weights, sample: Sequence[Deal]) -> list[int]:
        with swapping(variant, lambda usual: weights if usual == shipped else usual):
            return [cost(deal, objective, budget) for deal in sample]

    numbered = (shuffled(variant, number) for number in count(first))
    fitted = fit(shipped, costs, [list(islice(numbered, deals)) for _ in range(generations)], step, first)
    unseen = list(islice(numbered, held_out))
    before, after = costs(shipped, unseen), costs(fitted, unseen)
    error = stdev(new - old for old, new in zip(before, after, strict=True)) / math.sqrt(held_out)
    click.echo(
        f"# Mean {objective} on {held_out} held-out deals: {fmean(before):,.1f} shipped, "
        f"{fmean(after):,.1f} fitted. The standard error of the difference is {error:,.1f}."
    )
    click.echo("Weights(")
    for name, value in fitted._asdict().items():
        click.echo(f"    {name}={value},")
    click.echo(")")


if __name__ == "__main__":
    main()
