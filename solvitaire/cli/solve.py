"""`solvitaire solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click
from click.core import ParameterSource

from solvitaire.cli.options.broker import broker_option, name_option
from solvitaire.cli.options.common import (
    MAX_NODES,
    deal_options,
    jobs_option,
    memory_option,
    out_option,
    overrides,
    seconds,
    time_limit_option,
)
from solvitaire.rules.limits import Strategy

if TYPE_CHECKING:
    from solvitaire.solving import Strategy

MAX_SEED = 999_999_999


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option(
    "--numbers", metavar="N-M", help="With --game, in place of PATH: these deals of `solvitaire deal`."
)
@deal_options
@time_limit_option
@click.option(
    "--improve",
    type=seconds,
    metavar="S",
    help="Further seconds a deal, to hunt for a shorter or higher-scoring solution.  "
    "[default: 1 for one deal at a terminal or a goal with a clock, else 0]",
)
@click.option(
    "--strategy",
    type=click.Choice(get_args(Strategy)),
    default="auto",
    show_default=True,
    help="What is best for each game; credit search alone; or a search with no pruning, to check a proof.",
)
@click.option(
    "--nodes",
    type=click.IntRange(1, MAX_NODES),
    metavar="N",
    help="A budget of moves tried a deal. With it, every run gives the same results, time allowing.",
)
@click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), default=0, metavar="N", help="Search in another order."
)
@jobs_option
@memory_option
@out_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a deal.")
@click.option("--force", is_flag=True, help="Search even if the store has an answer.")
@click.option(
    "--interactive",
    is_flag=True,
    help="Say what to play, and ask which cards turn up where the file has ??. With --game it needs no file.",
)
@broker_option
@click.option("--detach", is_flag=True, help="Send the deals to the broker, print the run's id and return.")
@click.option("--live", is_flag=True, help="Go before all other work in the broker.")
@name_option
@click.pass_context
def solve(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    numbers: str | None,
    time_limit: float,
    improve: float | None,
    strategy: "Strategy",
    nodes: int | None,
    seed: int,
    jobs: int | None,
    memory: int | None,
    out: Path,
    as_json: bool,
    force: bool,
    interactive: bool,
    url: str | None,
    detach: bool,
    live: bool,
    name: str,
    **deal_flags: str | None,
) -> None:
    """Solve the deals in card files, folders, or - for standard input.

    With a broker, its workers solve them, on the cores that they were given.

    The exit status is 0 if every deal got an answer, 1 if any is undecided, and 2 for any error.
    """
    from solvitaire.batch.inputs import numbered_inputs
    from solvitaire.solving import Limits
    from solvitaire.ui.terminal.solve_command import SolveOptions, solve_deals, solve_interactively

    if interactive and (as_json or detach):
        raise click.UsageError("--interactive is a dialogue, so it goes with neither --json nor --detach")
    flags = overrides(**deal_flags)
    if interactive and not paths and numbers is None:
        if "game" not in flags:
            raise click.UsageError("--interactive needs a card file, or --game to start from nothing")
    elif bool(paths) == (numbers is not None):
        raise click.UsageError("give either a PATH, or --game and --numbers")
    if numbers is not None and (interactive or "game" not in flags):
        raise click.UsageError("--numbers needs --game, and has no unseen cards for --interactive")
    try:
        numbered = [] if numbers is None else numbered_inputs(numbers, flags)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    options = SolveOptions(
        paths=paths,
        numbered=numbered,
        overrides=flags,
        limits=Limits(
            time_limit=time_limit,
            improve=improve or 0.0,
            strategy=strategy,
            nodes=nodes,
            seed=seed,
            memory=memory,
        ),
        shorten_for_a_person=improve is None,
        jobs=jobs,
        out=out,
        as_json=as_json,
        force=force
        or bool(improve)
        or context.get_parameter_source("strategy") is not ParameterSource.DEFAULT,
        url=url,
        detach=detach,
        live=live,
        name=name,
    )
    context.exit(solve_interactively(options) if interactive else solve_deals(options))
