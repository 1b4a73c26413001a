"""`solvitaire solve`, once its flags are read. Each function returns the exit status.

The cluster's modules are imported only when there is a broker, since redis is slow to load.
"""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from solvitaire.batch.backlog import Input
from solvitaire.batch.chunks import NumberChunk
from solvitaire.batch.formatting import counted
from solvitaire.batch.inputs import estimate_deals, split_inputs
from solvitaire.batch.local import LocalRunner, all_cores
from solvitaire.batch.runner import Runner
from solvitaire.formats.cards import Overrides
from solvitaire.formats.text import BadFile
from solvitaire.solving import Limits
from solvitaire.solving.shortening import with_shortening
from solvitaire.store import Store
from solvitaire.store.one_deal import look_up
from solvitaire.ui.terminal.errors import connected, opened_store
from solvitaire.ui.terminal.rendering import ANSWERED, ERROR
from solvitaire.ui.terminal.run_loop import open_view, run
from solvitaire.ui.terminal.run_view import JsonView, View

if TYPE_CHECKING:
    from solvitaire.cluster import Broker, BrokerRunner


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    paths: tuple[str, ...]
    numbered: list[NumberChunk]
    overrides: Overrides
    limits: Limits
    shorten_for_a_person: bool
    """Whether one deal that is shown at a terminal gets a second of shortening."""
    jobs: int | None
    out: Path
    as_json: bool
    force: bool
    url: str | None
    detach: bool
    live: bool
    name: str

    def inputs(self) -> Iterator[Input]:
        return chain(self.numbered, split_inputs(self.paths, overrides=self.overrides, skip=self.out))

    def count(self) -> int | None:
        """About how many deals there are."""
        return sum(chunk.size for chunk in self.numbered) or estimate_deals(list(self.paths), skip=self.out)


def solve_deals(options: SolveOptions) -> int:
    remote = options.url or options.detach or options.live or options.name
    with connected(options.url) if remote else nullcontext() as broker:
        if broker and options.detach:
            return _send_detached(options, broker)
        with opened_store(options.out) as store:
            view, inputs = open_view(
                options.inputs(), as_json=options.as_json, list_all=not store.is_one_file, count=options.count
            )
            if options.shorten_for_a_person and view.deal_for_a_person:
                options = replace(options, limits=with_shortening(options.limits))
                view.stored = None if options.force else look_up(view.deal_for_a_person, store)
            return run(_runner(options, store, broker, view), inputs, view)


def solve_interactively(options: SolveOptions) -> int:
    from solvitaire.cluster import BrokerService
    from solvitaire.solving.service import LocalService
    from solvitaire.ui.interactive.command import play_along

    view, limits = View(), replace(options.limits, threads=options.jobs or all_cores())
    remote = connected(options.url) if options.url or options.live else nullcontext()
    with remote as broker, opened_store(options.out) as store:
        service = BrokerService(broker, view.notice) if broker else LocalService(view.notice_once)
        return play_along(options.paths, options.overrides, limits, store, service)


def _runner(options: SolveOptions, store: Store, broker: "Broker | None", view: View) -> Runner:
    limits, force = options.limits, options.force
    if not broker:
        return LocalRunner(limits, store, options.jobs or all_cores(), force, view.notice, view.searching)
    return _broker_runner(options, store, broker, view)


def _broker_runner(
    options: SolveOptions, store: Store | None, broker: "Broker", view: View
) -> "BrokerRunner":
    from solvitaire.cluster import BrokerRunner

    return BrokerRunner(
        broker,
        options.limits,
        store=store,
        force=options.force,
        live=options.live,
        name=options.name,
        notify=view.notice,
    )


def _send_detached(options: SolveOptions, broker: "Broker") -> int:
    """Prints the run's id. A deal that cannot be read is no part of the run."""
    view, status = JsonView() if options.as_json else View(), ANSWERED

    def on_bad_file(error: BadFile) -> None:
        nonlocal status
        status = ERROR
        view.show(view.render([error]))

    runner = _broker_runner(options, None, broker, view)
    if sent := runner.detach(options.inputs(), on_bad_file):
        print_sent(runner.remote.id, sent, as_json=options.as_json)
    return status


def print_sent(run_id: str, deals: int, *, as_json: bool) -> None:
    print(json.dumps({"run": run_id, "deals": deals}) if as_json else run_id, flush=True)
    View().notice(f"Sent {counted(deals, 'deal')}. To see the results: solvitaire runs follow {run_id}")
