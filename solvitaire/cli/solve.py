"""`solvitaire solve`."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from solvitaire.cli.options.broker import broker_option, connected, send_detached
from solvitaire.cli.options.common import (
    deal_options,
    jobs_option,
    memory_option,
    out_option,
    overrides,
    seconds,
    time_limit_option,
)

if TYPE_CHECKING:
    from solvitaire.batch.runner import Runner
    from solvitaire.solving import Strategy


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@deal_options
@time_limit_option
@click.option(
    "--improve",
    type=seconds,
    default=0,
    show_default=True,
    metavar="S",
    help="Further seconds a deal, to hunt for a shorter or higher-scoring solution.",
)
@click.option(
    "--strategy",
    type=click.Choice(["auto", "credit"]),
    default="auto",
    show_default=True,
    help="What is best for each game, or credit search alone.",
)
@jobs_option
@memory_option
@out_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a deal.")
@click.option("--force", is_flag=True, help="Search even if the folder has an answer.")
@click.option(
    "--interactive", is_flag=True, help="Say what to play, and ask which cards turn up where the file has ??."
)
@broker_option
@click.option("--detach", is_flag=True, help="Send the deals to the broker, print the run's id and return.")
@click.option("--live", is_flag=True, help="Go before all other work in the broker.")
@click.pass_context
def solve(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    time_limit: float,
    improve: float,
    strategy: "Strategy",
    jobs: int | None,
    memory: int | None,
    out: Path,
    as_json: bool,
    force: bool,
    interactive: bool,
    url: str | None,
    detach: bool,
    live: bool,
    **deal_flags: str | None,
) -> None:
    """Solve the deals in card files, folders, or - for standard input.

    With a broker, its workers solve them, on the cores that they were given.

    The exit status is 0 if every deal got an answer, 1 if any is undecided, and 2 for any error.
    """
    from solvitaire.batch.inputs import estimate_deals, read_inputs
    from solvitaire.solving import Limits
    from solvitaire.store.folder import Store
    from solvitaire.ui.terminal.running import open_view, run

    if interactive and (as_json or detach):
        raise click.UsageError("--interactive is a dialogue, so it goes with neither --json nor --detach")
    limits = Limits(time_limit=time_limit, improve=improve, strategy=strategy, memory=memory)
    force = force or improve > 0 or context.get_parameter_source("strategy") is not ParameterSource.DEFAULT
    inputs = read_inputs(paths, overrides=overrides(**deal_flags), skip=out)
    with connected(url) if url or detach or live else nullcontext() as broker:
        if interactive:
            from solvitaire.ui.interactive.command import play_along

            context.exit(play_along(paths, overrides(**deal_flags), limits, Store(out), jobs, broker))
        if broker and detach:
            context.exit(send_detached(broker, limits, inputs, force=force, live=live, as_json=as_json))
        view, inputs = open_view(inputs, as_json=as_json, count=lambda: estimate_deals(list(paths), skip=out))
        runner: Runner
        if broker:
            from solvitaire.cluster import BrokerRunner

            runner = BrokerRunner(
                broker, limits, store=Store(out), force=force, live=live, notify=view.notice
            )
        else:
            from solvitaire.batch.local import LocalRunner, all_cores

            runner = LocalRunner(
                limits, Store(out), jobs or all_cores(), force, view.notice_once, view.searching
            )
        context.exit(run(runner, inputs, view))
