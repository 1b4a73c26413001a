"""Errors that end a command with one line on standard error and the exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from solvitaire.cluster import Broker


class Failure(click.ClickException):
    """Bad input, said in one line."""

    exit_code = 2


def write_output(path: Path, text: str) -> None:
    """Raises Failure if the file cannot be written."""
    from solvitaire.formats.writing import write_named

    try:
        write_named(path, text)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None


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
