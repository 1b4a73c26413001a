"""`solvitaire runs`."""

from pathlib import Path

import click
from click.core import ParameterSource

from solvitaire.cli.options.broker import broker_option, name_option
from solvitaire.cli.options.common import out_option, seconds

run_argument = click.argument("run_id", metavar="RUN")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a deal.")
drain_option = click.option(
    "--drain", is_flag=True, help="Free results in the broker once they are saved in --out."
)


@click.group(invoke_without_command=True)
@broker_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a run.")
@click.pass_context
def runs(context: click.Context, url: str | None, as_json: bool) -> None:
    """List the runs in the broker, or follow, fetch, retry, cancel or delete one.

    A run stays for seven days after its last result, and a live one for an hour.
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"as_json": as_json}}
        return
    from solvitaire.ui.terminal.runs_command import print_runs

    print_runs(url, as_json=as_json)


@runs.command()
@run_argument
@broker_option
@out_option
@drain_option
@json_option
def follow(run_id: str, url: str | None, out: Path, drain: bool, as_json: bool) -> None:
    """Show and save a run's results as they come. Ctrl-C leaves the run going."""
    from solvitaire.ui.terminal.runs_command import show_run

    raise SystemExit(show_run(_broker_url(url), run_id, out, as_json=as_json, drain=drain, wait=True))


@runs.command()
@run_argument
@broker_option
@out_option
@drain_option
@json_option
def fetch(run_id: str, url: str | None, out: Path, drain: bool, as_json: bool) -> None:
    """Show and save the results that a run has so far."""
    from solvitaire.ui.terminal.runs_command import show_run

    raise SystemExit(show_run(_broker_url(url), run_id, out, as_json=as_json, drain=drain, wait=False))


@runs.command()
@run_argument
@broker_option
@click.option(
    "--time-limit",
    type=seconds,
    metavar="S",
    help="Seconds a deal, with no limit on nodes.  [default: as in RUN]",
)
@name_option
@click.option("--json", "as_json", is_flag=True, help="Print the new run's id and size as JSON.")
def retry(run_id: str, url: str | None, time_limit: float | None, name: str, as_json: bool) -> None:
    """Send a run's undecided deals and errors again, as a new run, and print its id."""
    from solvitaire.ui.terminal.runs_command import retry_run

    retry_run(_broker_url(url), run_id, time_limit, name, as_json=as_json)


@runs.command()
@run_argument
@broker_option
def cancel(run_id: str, url: str | None) -> None:
    """Stop a run. Its results so far can still be fetched."""
    from solvitaire.ui.terminal.runs_command import cancel_run

    cancel_run(_broker_url(url), run_id)


@runs.command()
@run_argument
@broker_option
def delete(run_id: str, url: str | None) -> None:
    """Stop a run and remove it from the broker, results and all."""
    from solvitaire.ui.terminal.runs_command import delete_run

    delete_run(_broker_url(url), run_id)


def _broker_url(url: str | None) -> str | None:
    """`--broker` may also stand before the subcommand."""
    context = click.get_current_context()
    if context.parent and context.get_parameter_source("url") is not ParameterSource.COMMANDLINE:
        url = context.parent.params["url"]
    return url
