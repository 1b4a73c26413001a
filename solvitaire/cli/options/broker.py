"""What the commands that use a broker share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from solvitaire.cli.options.common import Failure

if TYPE_CHECKING:
    from solvitaire.cluster import Broker
    from solvitaire.rules import Deal
    from solvitaire.solving import Limits
    from solvitaire.ui.terminal.running import Inputs

broker_option = click.option(
    "--broker",
    "url",
    metavar="URL",
    envvar="SOLVITAIRE_BROKER",
    show_envvar=True,
    help="The Redis that the workers use, such as redis://localhost:6379.",
)


@contextmanager
def connected(url: str | None, **options: float) -> Iterator["Broker"]:
    """A broker that answers. Whatever goes wrong with it, now or in the block, is said in one line."""
    if not url:
        raise click.UsageError("name the broker: --broker redis://localhost:6379, or set SOLVITAIRE_BROKER")
    from solvitaire.cluster import Broker, BrokerError

    try:
        broker = Broker(url, **options)
        broker.check()
        yield broker
    except BrokerError as error:
        raise Failure(str(error)) from None


def send_detached(
    broker: "Broker", limits: "Limits", inputs: "Inputs", *, force: bool, live: bool, as_json: bool
) -> int:
    """Prints the run's id, and returns the exit status. A deal that cannot be read is no part of the run."""
    from solvitaire.batch.formatting import counted
    from solvitaire.cluster import BrokerRunner
    from solvitaire.formats.text import BadFile
    from solvitaire.ui.terminal.run_view import JsonView, View
    from solvitaire.ui.terminal.running import ANSWERED, ERROR

    view, status = JsonView() if as_json else View(), ANSWERED

    def readable() -> Iterator["Deal"]:
        nonlocal status
        for item in inputs:
            if isinstance(item, BadFile):
                status = ERROR
                view.bad_file(item)
            else:
                yield item

    runner = BrokerRunner(broker, limits, force=force, live=live, notify=view.notice)
    if sent := runner.detach(readable()):
        run = runner.remote.id
        print(json.dumps({"run": run, "deals": sent}) if as_json else run, flush=True)
        view.notice(f"Sent {counted(sent, 'deal')}. To see the results: solvitaire runs follow {run}")
    return status


def span(seconds: float) -> str:
    """Roughly, in one unit."""
    for unit, length in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"
