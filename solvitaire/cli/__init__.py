"""The `solvitaire` command. Each module here holds one subcommand, named like the module."""

import errno
import importlib
import os
import pkgutil
import sys
from typing import Any

import click

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Program(click.Command):
    """A command that a shell starts. If its output cannot be written, it says so and exits with status 2."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            try:
                return super().main(*args, **kwargs)
            finally:
                if sys.stdout:
                    sys.stdout.flush()  # Or the last of the output would fail while Python exits.
        except OSError as error:
            if error.errno not in (*DISK_FULL, errno.EPIPE):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits.
            if error.errno == errno.EPIPE:
                sys.exit(1)  # As click does: the reader has left, and needs no message.
            click.echo(f"Error: cannot write {error.filename or 'the output'}: {error.strerror}", err=True)
            sys.exit(2)


class Subcommands(Program, click.Group):
    """Imports a subcommand only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="solvitaire")
def main() -> None:
    """Solve Klondike, Spider, FreeCell, Pyramid and TriPeaks."""
