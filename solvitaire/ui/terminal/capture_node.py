"""`solvitaire capture run` and `doctor`, once their flags are read."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from wsgiref.simple_server import WSGIServer

import click

from solvitaire.batch.formatting import counted
from solvitaire.batch.local import all_cores
from solvitaire.capture import metrics
from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.desktop.keys import parse_hotkey
from solvitaire.capture.doctor import Doctor
from solvitaire.capture.input import Stopped
from solvitaire.capture.playing import Adviser, CaptureNode, NodeOptions, Stuck
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.profiles import load_profile, profile_names
from solvitaire.capture.vision import BadPicture
from solvitaire.capture.window import WindowUnavailable
from solvitaire.cluster import BrokerError
from solvitaire.formats.text import BadFile, one_line
from solvitaire.paths import trace_folder
from solvitaire.rules import InvalidDeal
from solvitaire.rules.options import parse_options
from solvitaire.settings import Settings, load_settings
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Plan
from solvitaire.ui.terminal.capture_view import CaptureView
from solvitaire.ui.terminal.errors import Failure
from solvitaire.ui.terminal.rendering import ANSWERED, UNDECIDED, exit_status

R = TypeVar("R", bound=NodeComponents)
Address = tuple[str, int | None]
"""Where to serve metrics. Without a port, nowhere."""


def search_limits(time_limit: float, jobs: int | None, memory: int | None) -> Limits:
    return Limits(time_limit=time_limit, threads=jobs or all_cores(), memory=memory)


def read_options(rules: dict[str, str], profile: str, url: str | None, **flags: Any) -> NodeOptions:
    """A flag that is named after a setting overrides it, unless it is None."""
    settings = {name: flags.pop(name, None) for name in Settings.model_fields}
    if "time_limit" in flags:
        flags["limits"] = search_limits(flags.pop("time_limit"), flags.pop("jobs"), flags.pop("memory"))
    try:
        changes = {name: value for name, value in settings.items() if value is not None}
        options = NodeOptions(
            profile=load_profile(profile),
            settings=load_settings().model_copy(update=changes),
            rules=parse_options(rules),
            broker=url,
            **flags,
        )
        parse_hotkey(options.abort_key)
    except ValueError as error:
        raise Failure(str(error)) from None
    return options


@contextmanager
def _running(kind: type[R], options: NodeOptions, view: CaptureView, address: Address) -> Iterator[R]:
    """Ctrl-C stops the node as its abort key does."""
    try:
        with kind(options, view.status) as node, ExitStack() as stack:
            if address[1] is not None:
                server = _serve_metrics(view, address[0], address[1])
                stack.callback(server.shutdown)
            for number in (signal.SIGINT, signal.SIGTERM):
                old = signal.signal(number, lambda *_: node.guard.stop("interrupted"))
                stack.callback(signal.signal, number, old)
            yield node
    except Stopped as reason:
        view.notice(f"Stopped: {reason}.")
    except WindowUnavailable as error:
        others = ", ".join(profile_names())
        raise Failure(f"{error}. Open the game, or name another --profile: {others}") from None
    except (DesktopError, BrokerError, BadPicture, BadFile, InvalidDeal) as error:
        raise Failure(str(error)) from None
    except Stuck as error:
        raise Failure(f"{error}. See {trace_folder()}, and try: solvitaire capture doctor") from None


def _serve_metrics(view: CaptureView, host: str, port: int) -> WSGIServer:
    try:
        server = metrics.serve(view.status, host, port)
    except OSError as error:
        raise Failure(f"cannot serve metrics at {host}:{port}: {error.strerror or error}") from None
    view.notice(f"Metrics are at http://{host}:{server.server_port}/metrics")
    return server


def play(options: NodeOptions, count: int | None, address: Address) -> int:
    """Returns the exit status."""
    view, status = CaptureView(), ANSWERED
    with _running(CaptureNode, options, view, address) as node:
        view.notice(f"To stop, press {options.abort_key.upper()} or move the mouse.")
        pause = None if options.settings.no_pause or count else partial(_pause, node, view)
        try:
            with view:
                began = time.monotonic()
                for row in node.games(count, pause):
                    view.finished(row, time.monotonic() - began)
                    began, status = time.monotonic(), max(status, exit_status(row))
        finally:
            view.notice(view.tally())
    return status


def _pause(node: CaptureNode, view: CaptureView, plan: Plan) -> None:
    moves = counted(len(plan.moves), "move")
    if plan.final:
        view.notice(f"Solved, with {moves} left. Press Enter here to play them.")
    else:
        view.notice(f"This board is done in {moves}. Press Enter here to play them, and the later boards.")
    reader = threading.Thread(target=sys.stdin.readline, daemon=True)
    reader.start()
    while reader.is_alive():
        node.guard.sleep(0.05)


def advise(options: NodeOptions, address: Address) -> int:
    view = CaptureView()
    with _running(Adviser, options, view, address) as adviser, view:
        for line in adviser.advice():
            view.say(line)
    return ANSWERED


def doctor(options: NodeOptions, path: Path | None) -> int:
    """Prints the findings and saves the bug report. Returns the exit status."""
    checks, status = Doctor(options), ANSWERED
    for subject, text, ok in checks.findings():
        mark = click.style("ok   ", "green") if ok else click.style("FAULT", "red")
        click.echo(f"{mark} {subject:<8} {one_line(text)}")
        status = status if ok else UNDECIDED
    path = path or trace_folder() / "doctor.zip"
    try:
        checks.save(path)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None
    click.echo(f"For a bug report: {path}")
    return status
