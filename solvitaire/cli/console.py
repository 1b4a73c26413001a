"""`solvitaire console`, which is also installed as `solvitairec`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from solvitaire.cli import Program
from solvitaire.cli.options.capture import has_capture_extra, profile_option
from solvitaire.cli.options.common import jobs_option, memory_option, out_option, seconds, time_limit_option
from solvitaire.ui.terminal.errors import Failure


@click.command(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@time_limit_option
@click.option(
    "--improve",
    type=seconds,
    metavar="S",
    help="Further seconds to hunt for a better solution.  [default: improve_seconds in the settings]",
)
@jobs_option
@memory_option
@out_option
@profile_option
def console(
    time_limit: float, improve: float | None, jobs: int | None, memory: int | None, out: Path, profile: str
) -> None:
    """Deal, solve and play by typed commands. An empty line lists them.

    Another program can drive it through pipes: each answer ends in a line that begins with 'ok' or 'error'.
    """
    from solvitaire.batch.local import all_cores
    from solvitaire.settings import BadSettings, load_settings
    from solvitaire.solving import Limits
    from solvitaire.store.folder import Store
    from solvitaire.ui.console.capture_node import ConsoleNode
    from solvitaire.ui.console.pipe_io import PipeIO
    from solvitaire.ui.console.searches import Searches
    from solvitaire.ui.console.session import Session
    from solvitaire.ui.console.trace import Trace

    try:
        settings = load_settings()
    except BadSettings as error:
        raise Failure(str(error)) from None
    io = PipeIO()
    if sys.stdin.isatty() and sys.stdout.isatty():
        from solvitaire.ui.console.terminal_io import TerminalIO

        io = TerminalIO(settings.playback_delay)
    improve = settings.improve_seconds if improve is None else improve
    limits = Limits(time_limit=time_limit, improve=improve, threads=jobs or all_cores(), memory=memory)
    searches = Searches(limits, Store(out), io, Trace())
    with closing(ConsoleNode(profile, searches)) as node:
        Session(searches, node.open if has_capture_extra() else None).serve(node.rest)
