"""`solvitaire console`, which is also installed as `solvitairec`."""

from pathlib import Path

import click

from solvitaire.cli.options.capture import has_capture_extra, profile_option
from solvitaire.cli.options.common import jobs_option, memory_option, out_option, seconds, time_limit_option
from solvitaire.ui.terminal.errors import Program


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
    from solvitaire.ui.console.main import run_console

    run_console(time_limit, improve, jobs, memory, out, profile, can_capture=has_capture_extra())
