"""Starts the console, on a terminal or on pipes."""

import sys
from contextlib import closing
from pathlib import Path

from solvitaire.batch.local import all_cores
from solvitaire.settings import BadSettings, load_settings
from solvitaire.solving import Limits
from solvitaire.ui.console.capture_node import ConsoleNode
from solvitaire.ui.console.pipe_io import PipeIO
from solvitaire.ui.console.searches import Searches
from solvitaire.ui.console.session import Session
from solvitaire.ui.console.trace import Trace
from solvitaire.ui.terminal.errors import Failure, opened_store


def run_console(
    time_limit: float,
    improve: float | None,
    jobs: int | None,
    memory: int | None,
    out: Path,
    profile: str,
    *,
    can_capture: bool,
) -> None:
    try:
        settings = load_settings()
    except BadSettings as error:
        raise Failure(str(error)) from None
    io = PipeIO()
    if at_a_terminal := sys.stdin.isatty() and sys.stdout.isatty():
        from solvitaire.ui.console.terminal_io import TerminalIO

        io = TerminalIO(settings.playback_delay)
    shorten_unasked = at_a_terminal and improve is None
    improve = settings.improve_seconds if improve is None else improve
    limits = Limits(time_limit=time_limit, improve=improve, threads=jobs or all_cores(), memory=memory)
    with opened_store(out) as store:
        searches = Searches(limits, store, io, Trace(), shorten_unasked)
        with closing(ConsoleNode(profile, searches)) as node:
            Session(searches, node.open if can_capture else None).serve(node.rest)
