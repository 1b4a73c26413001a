"""`solvitaire capture run` and `doctor`, once their flags are read."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from wsgiref.simple_server import WSGIServer

import click

from solvitaire.batch.formatting import counted
from solvitaire.capture import metrics
from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.desktop.keys import parse_hotkey
from solvitaire.capture.doctor import Doctor
from solvitaire.capture.input import Stopped
from solvitaire.capture.playing import Adviser, CaptureNode, NodeOptions, Stuck
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.playing.heartbeat import Heartbeat
from solvitaire.capture.profiles import load_profile, profile_names
from solvitaire.capture.status import Status
from solvitaire.capture.vision import BadPicture
from solvitaire.capture.window import WindowUnavailable
from solvitaire.cli.options.common import overrides
from solvitaire.cluster import Broker, BrokerError, FallbackService
from solvitaire.formats.text import one_line
from solvitaire.paths import trace_folder
from solvitaire.rules import Deal, InvalidDeal
from solvitaire.rules.options import parse_option
from solvitaire.rules.results import Result
from solvitaire.settings import BadSettings, load_settings
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Plan
from solvitaire.solving.service import LocalService
from solvitaire.ui.terminal.capture_view import CaptureView
from solvitaire.ui.terminal.errors import Failure
from solvitaire.ui.terminal.run_loop import ANSWERED, UNDECIDED, exit_status

R = TypeVar("R", bound=NodeComponents)
Address = tuple[str, int | None]
"""Where to serve metrics. Without a port, nowhere."""


def read_options(profile: str, flags: dict[str, Any], **given: Any) -> NodeOptions:
    """`flags` holds the challenge and the settings, with None for those that were not given."""
    challenge = overrides(**{key: flags.pop(key, None) for key in ("goal", "max_moves", "redeals")})
    given |= {key.replace(" ", "_"): parse_option(key, text) for key, text in challenge.items()}
    try:
        changes = {name: value for name, value in flags.items() if value is not None}
        options = NodeOptions(
            profile=load_profile(profile), settings=load_settings().model_copy(update=changes), **given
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
    except (DesktopError, BrokerError, BadPicture, InvalidDeal) as error:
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
                for outcome in node.games(count, pause):
                    view.outcome(outcome, time.monotonic() - began)
                    began, status = time.monotonic(), max(status, exit_status(outcome))
        finally:
            view.notice(view.tally())
    return status


def _pause(node: CaptureNode, view: CaptureView, plan: Plan) -> None:
    view.notice(f"Solved, with {counted(len(plan.moves), 'move')} left. Press Enter here to play them.")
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


@contextmanager
def solving(url: str | None, limits: Limits, folder: Path) -> Iterator[Callable[[Deal], Result]]:
    """For `watch`, which Ctrl-C ends."""
    status = Status(notify=partial(click.echo, err=True), game="screenshots")
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            limits = replace(limits, improve=load_settings().improve_seconds)
            heartbeat = stack.enter_context(closing(Heartbeat(Broker(url), status))) if url else None
            service = FallbackService(heartbeat, status.notify) if heartbeat else LocalService(status.notify)

            def solve(deal: Deal) -> Result:
                result = service.solve(deal, limits, status.begin_search(limits))
                status.now("waiting")
                return result

            yield solve
        except (BrokerError, BadSettings) as error:
            raise Failure(str(error)) from None
        except OSError as error:
            raise Failure(f"cannot read {folder}: {error.strerror or error}") from None


def examine(options: NodeOptions, path: Path | None) -> int:
    doctor, status = Doctor(options), ANSWERED
    for subject, text, fine in doctor.findings():
        mark = click.style("ok   ", "green") if fine else click.style("FAULT", "red")
        click.echo(f"{mark} {subject:<8} {one_line(text)}")
        status = status if fine else UNDECIDED
    path = path or trace_folder() / "doctor.zip"
    try:
        doctor.save(path)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None
    click.echo(f"For a bug report: {path}")
    return status
