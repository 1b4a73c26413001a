"""Serves the table on this machine alone."""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import uvicorn

from solvitaire.formats.text import BadFile, one_line
from solvitaire.ui.terminal.errors import Failure
from solvitaire.ui.web.app import create_app

LOOPBACK = "127.0.0.1"


class TableServer(uvicorn.Server):
    """Listens from the moment that it is made, so `url` may be opened before `run` is called."""

    def __init__(self, games: Path, port: int) -> None:
        """Port 0 takes any that is free. Raises OSError if the port cannot be had, and BadFile."""
        self.app = create_app(games)
        self.listener = socket.create_server((LOOPBACK, port))
        # Without this, each answer's body waits some 40 ms for its headers to be acknowledged.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{LOOPBACK}:{self.listener.getsockname()[1]}/"
        super().__init__(
            uvicorn.Config(self.app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run(sockets or [self.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.app.state.searches.stop_all()  # The server waits for open requests, and a search is one.
        await super().shutdown(sockets)


def serve(games: Path, port: int, *, open_browser: bool) -> None:
    """`solvitaire play`: prints the address, and serves until Ctrl-C."""
    try:
        server = TableServer(games, port)
    except BadFile as error:
        raise Failure(one_line(str(error))) from None
    except OSError as error:
        cause = "Address already in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise click.ClickException(f"cannot use port {port}: {cause}. Choose another with --port") from None
    click.echo(f"The table is at {server.url} (Ctrl-C closes it)")
    if open_browser:  # Some browsers keep their caller waiting until they close.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
