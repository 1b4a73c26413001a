"""`solvitaire runs` and its subcommands, once their flags are read."""

import json
import time
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path

from solvitaire.batch.formatting import counted, rough_duration
from solvitaire.cluster import BrokerRunner, Follower, Run, list_runs
from solvitaire.cluster.messages import BadMessage
from solvitaire.cluster.runner import unanswered_deals
from solvitaire.cluster.runs import Status
from solvitaire.formats.text import one_line
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row
from solvitaire.ui.terminal.errors import Failure, connected, opened_store
from solvitaire.ui.terminal.rendering import ANSWERED, ERROR, UNDECIDED
from solvitaire.ui.terminal.run_loop import open_view
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.solve_command import print_sent
from solvitaire.ui.terminal.widgets import new_table, plain_console

LISTED_LIVE_RUNS = 5


def print_runs(url: str | None, *, as_json: bool) -> None:
    with connected(url) as broker:
        statuses = list_runs(broker)
        full = f"Runs wait: {broker.full_notice()}" if broker.is_nearly_full() else ""
        for warning in filter(None, (full, broker.eviction_warning())):
            View().notice(warning)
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


def retry_run(url: str | None, run_id: str, time_limit: float | None, name: str, *, as_json: bool) -> None:
    with connected(url) as broker:
        run = Run(broker, run_id)
        status = run.status()
        try:
            job = run.job()
        except BadMessage as error:
            raise Failure(f"run {run.id} cannot be sent again: {error}") from None
        limits = job.limits if time_limit is None else replace(job.limits, time_limit=time_limit, nodes=None)
        name = name or f"retry of {status.name.removeprefix('retry of ') or run.id}"
        runner = BrokerRunner(broker, limits, force=True, name=name, notify=View().notice)
        if sent := runner.detach(unanswered_deals(run)):
            print_sent(runner.remote.id, sent, as_json=as_json)
        else:
            View().notice(f"Run {run.id} has no undecided deal and no error.")


def show_run(url: str | None, run_id: str, out: Path, *, as_json: bool, drain: bool, wait: bool) -> int:
    """Returns the exit status, as `solve` does. A deal with no result counts as undecided."""
    with connected(url) as broker, opened_store(out) as store:
        follower = Follower(Run(broker, run_id), store, View().notice)
        follower.drain_to = str(out.resolve()) if drain else ""
        return _show_results(follower, as_json=as_json, list_all=not store.is_one_file, wait=wait)


def _show_results(follower: Follower, *, as_json: bool, list_all: bool, wait: bool) -> int:
    run, chunks = follower.remote, follower.follow(wait=wait)
    status, worst, shown, view = run.status(), ANSWERED, 0, View()
    try:
        only = list(islice(chunks, 1)) if status.total == 1 and status.complete else []
        deals = (item.deal() for items in only for item in items if isinstance(item, Row))
        view, _ = open_view(deals, as_json=as_json, list_all=list_all, count=lambda: status.total)
        with view:
            for output in map(view.render, chain(only, chunks)):
                view.show(output)
                shown, worst = shown + output.count, max(worst, output.status)
    except KeyboardInterrupt:
        view.notice(f"Stopped following. To stop the run too: solvitaire runs cancel {run.id}")
        return max(worst, UNDECIDED)
    status = run.status()
    if status.drained and shown < status.done:
        view.notice(f"Earlier results were drained to {status.drained}.")
        statuses = {Verdict.UNDECIDED: UNDECIDED, Verdict.ERROR: ERROR}
        worst = max(worst, *(code * (verdict in status.results) for verdict, code in statuses.items()))
        shown = status.done
    if shown < status.total or not status.complete:
        unsent = "" if status.complete else ", and its caller had more to send"
        view.notice(f"Run {run.id} is {status.state}: {shown:,} of {status.total:,} deals{unsent}.")
        worst = max(worst, UNDECIDED)
    return worst


def _limits(status: Status) -> str:
    """Such as `60 s, improve 2 s, credit`."""
    formats = {
        "time_limit": "{:g} s",
        "improve": "improve {:g} s",
        "nodes": "{:,} nodes",
        "strategy": "{}",
        "seed": "seed {}",
    }
    given = {name: value for name in formats if (value := status.limits.get(name)) not in (None, 0, "auto")}
    return ", ".join(formats[name].format(value) for name, value in given.items())


def _progress(status: Status) -> str:
    return f"{status.done:,} of {status.total:,}{'' if status.complete else '+'}"


def _print_table(statuses: list[Status]) -> None:
    table = new_table(
        "run",
        "state",
        "name",
        "game",
        "limits",
        "started",
        "from",
        "deals",
        "undecided",
        "error",
        "left",
        "expires",
        left=7,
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
            *(one_line(cell) or "-" for cell in (status.name, status.game, _limits(status))),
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
