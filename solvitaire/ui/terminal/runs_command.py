"""`solvitaire runs` and its subcommands, once their flags are read."""

import json
import time
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path

from solvitaire.batch.formatting import counted, rough_duration
from solvitaire.cluster import Follower, Run, list_runs
from solvitaire.cluster.runs import Status
from solvitaire.formats.text import one_line
from solvitaire.store.folder import Store
from solvitaire.ui.terminal.errors import connected
from solvitaire.ui.terminal.run_loop import ANSWERED, UNDECIDED, exit_status, open_view
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.widgets import new_table, plain_console

LISTED_LIVE_RUNS = 5


def print_runs(url: str | None, *, as_json: bool) -> None:
    with connected(url) as broker:
        statuses = list_runs(broker)
    if as_json:
        for status in statuses:
            print(json.dumps(asdict(status) | {"done": status.done}))
    elif statuses:
        _print_table(statuses)
    else:
        print(f"No runs at {broker.address}.")


def cancel_run(url: str | None, run_id: str) -> None:
    with connected(url) as broker:
        run = Run(broker, run_id)
        run.cancel()
        status = run.status()
    print(f"Run {run.id} is {status.state}, with results for {_progress(status)} deals.")


def delete_run(url: str | None, run_id: str) -> None:
    with connected(url) as broker:
        run = Run(broker, run_id)
        run.delete()
    print(f"Run {run.id} is deleted.")


def show_run(url: str | None, run_id: str, out: Path, *, as_json: bool, wait: bool) -> int:
    """Returns the exit status, as `solve` does. A deal with no result counts as undecided."""
    with connected(url) as broker:
        return _show_outcomes(Run(broker, run_id), out, as_json=as_json, wait=wait)


def _show_outcomes(run: Run, out: Path, *, as_json: bool, wait: bool) -> int:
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
    return worst


def _progress(status: Status) -> str:
    return f"{status.done:,} of {status.total:,}{'' if status.complete else '+'}"


def _print_table(statuses: list[Status]) -> None:
    table = new_table(
        "run", "state", "started", "from", "deals", "undecided", "error", "left", "expires", left=4
    )
    # A capture node makes a live run of every search, hundreds in an hour.
    ended = [status.id for status in statuses if status.live and status.state != "running"]
    hidden = set(ended[:-LISTED_LIVE_RUNS])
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
            rough_duration(pace * (status.total - status.done)) if pace and status.complete else "-",
            "-" if status.expires_in is None else rough_duration(status.expires_in),
        )
    plain_console().print(table)
    if hidden:
        print(f"Not shown: {counted(len(hidden), 'earlier live run')}. --json lists all.")
