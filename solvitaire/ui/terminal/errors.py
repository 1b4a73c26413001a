"""Errors that end a command with one line on standard error and the exit status 2."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from solvitaire.cluster import Broker
    from solvitaire.store import Store

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Program(click.Command):
    """A command that a shell starts. If its output cannot be written, it says so and exits with status 2."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)  # A pipe would get a code page.
        try:
            try:
                return super().main(*args, **kwargs)
            finally:
                if sys.stdout:
                    sys.stdout.flush()  # Or the last of the output would fail while Python exits.
        except OSError as error:
            if error.errno not in DISK_FULL and not _is_broken_pipe(error):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits.
            if _is_broken_pipe(error):
                sys.exit(1)  # As click does: the reader has left, and needs no message.
            click.echo(f"Error: cannot write {error.filename or 'the output'}: {error.strerror}", err=True)
            sys.exit(2)


def _is_broken_pipe(error: OSError) -> bool:
    """On Windows, a write to a pipe that its reader has closed is an "invalid argument"."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or error.errno == errno.EPIPE


class Failure(click.ClickException):
    """Bad input, said in one line."""

    exit_code = 2


def write_output(path: Path, text: str) -> None:
    """Raises Failure if the file cannot be written."""
    from solvitaire.formats.atomic_write import write_named

    try:
        write_named(path, text)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def opened_store(path: Path) -> Iterator["Store"]:
    """Raises Failure for a file that is not a results file, or is from a newer release."""
    from solvitaire.formats.text import BadFile, one_line
    from solvitaire.store import open_store

    try:
        store = open_store(path)
    except BadFile as error:
        raise Failure(one_line(str(error))) from None
    with closing(store):
        yield store


@contextmanager
def connected(url: str | None, **options: float) -> Iterator["Broker"]:
    """A broker that answers. Whatever goes wrong with it, now or in the block, becomes a Failure."""
    if not url:
        raise click.UsageError("name the broker: --broker redis://localhost:6379, or set SOLVITAIRE_BROKER")
    from solvitaire.cluster import Broker, BrokerError

    try:
        broker = Broker(url, **options)
        broker.check()
        yield broker
    except BrokerError as error:
        raise Failure(str(error)) from None
