"""`solvitaire runs`."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from solvitaire.cli.options.broker import broker_option, connected, span
from solvitaire.cli.options.common import out_option

if TYPE_CHECKING:
    from solvitaire.cluster import Run
    from solvitaire.cluster.runs import Status

LISTED_LIVE_RUNS = 5

run_argument = click.argument("run_id", metavar="RUN")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a deal.")


@click.group(invoke_without_command=True)
@broker_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a run.")
@click.pass_context
def runs(context: click.Context, url: str | None, as_json: bool) -> None:
    """List the runs in the broker, or follow, fetch, cancel or delete one.

    A run stays for seven days after its last result, and a live one for an hour.
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"as_json": as_json}}
        return
    from solvitaire.cluster import list_runs

    with connected(url) as broker:
        statuses = list_runs(broker)
    if as_json:
        for status in statuses:
            print(json.dumps(asdict(status) | {"done": status.done}))
    elif statuses:
        _print_table(statuses)
    else:
        print(f"No runs at {broker.address}.")


@runs.command()
@run_argument
@broker_option
@out_option
@json_option
def follow(run_id: str, url: str | None, out: Path, as_json: bool) -> None:
    """Show and save a run's results as they come. Ctrl-C leaves the run going."""
    with _opened(run_id, url) as run:
        _show(run, out, as_json, wait=True)


@runs.command()
@run_argument
@broker_option
@out_option
@json_option
def fetch(run_id: str, url: str | None, out: Path, as_json: bool) -> None:
    """Show and save the results that a run has so far."""
    with _opened(run_id, url) as run:
        _show(run, out, as_json, wait=False)


@runs.command()
@run_argument
@broker_option
def cancel(run_id: str, url: str | None) -> None:
    """Stop a run. Its results so far can still be fetched."""
    with _opened(run_id, url) as run:
        run.cancel()
        status = run.status()
    print(f"Run {run.id} is {status.state}, with results for {_progress(status)} deals.")


@runs.command()
@run_argument
@broker_option
def delete(run_id: str, url: str | None) -> None:
    """Stop a run and remove it from the broker, results and all."""
    with _opened(run_id, url) as run:
        run.delete()
    print(f"Run {run.id} is deleted.")


@contextmanager
def _opened(run_id: str, url: str | None) -> Iterator["Run"]:
    from solvitaire.cluster import Run

    context = click.get_current_context()
    if context.parent and context.get_parameter_source("url") is not ParameterSource.COMMANDLINE:
        url = context.parent.params["url"]  # `--broker` may also stand before the subcommand.
    with connected(url) as broker:
        yield Run(broker, run_id)


def _show(run: "Run", out: Path, as_json: bool, *, wait: bool) -> None:
    """Exits as `solve` does; a deal with no result counts as undecided."""
    from solvitaire.cluster import Follower
    from solvitaire.store.folder import Store
    from solvitaire.ui.terminal.run_view import View
    from solvitaire.ui.terminal.running import ANSWERED, UNDECIDED, exit_status, open_view

    status, worst = run.status(), ANSWERED
    outcomes = Follower(run, Store(out), View().notice).follow(wait=wait)
    only = list(islice(outcomes, 1)) if status.total == 1 and status.complete else []
    view, _ = open_view((outcome.deal for outcome in only), as_json=as_json, count=lambda: status.total)
    shown = 0
    try:
        with view:
            for outcome in chain(only, outcomes):
                view.outcome(outcome)
                shown, worst = shown + 1, max(worst, exit_status(outcome))
    except KeyboardInterrupt:
        view.notice(f"Stopped following. To stop the run too: solvitaire runs cancel {run.id}")
        worst = max(worst, UNDECIDED)
    else:
        status = run.status()
        if shown < status.total or not status.complete:
            unsent = "" if status.complete else ", and its caller had more to send"
            view.notice(f"Run {run.id} is {status.state}: {shown:,} of {status.total:,} deals{unsent}.")
            worst = max(worst, UNDECIDED)
    click.get_current_context().exit(worst)


def _progress(status: "Status") -> str:
    return f"{status.done:,} of {status.total:,}{'' if status.complete else '+'}"


def _print_table(statuses: list["Status"]) -> None:
    from solvitaire.batch.formatting import counted
    from solvitaire.formats.text import one_line
    from solvitaire.ui.terminal.widgets import new_table, plain_console

    table = new_table(
        "run", "state", "started", "from", "deals", "undecided", "error", "left", "expires", left=4
    )
    # A capture node makes a live run of every search, hundreds in an hour.
    spent = [status.id for status in statuses if status.live and status.state != "running"]
    hidden = set(spent[:-LISTED_LIVE_RUNS])
    for status in statuses:
        if status.id in hidden:
            continue
        pace = status.seconds / status.done if status.state == "running" and status.done else None
        table.add_row(
            status.id,
            status.state + (" (live)" if status.live else ""),
            time.strftime("%d %b %H:%M", time.localtime(status.created)),
            one_line(status.host),
            _progress(status),
            *(f"{status.results.get(verdict, 0):,}" for verdict in ("undecided", "error")),
            span(pace * (status.total - status.done)) if pace and status.complete else "-",
            "-" if status.expires_in is None else span(status.expires_in),
        )
    plain_console().print(table)
    if hidden:
        print(f"Not shown: {counted(len(hidden), 'earlier live run')}. --json lists all.")
