"""The `solvitaire` command. Each module here holds one subcommand, named like the module."""

import gc
import importlib
import os
import pkgutil

import click

from solvitaire.ui.terminal.errors import Program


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
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On arrays this small, more threads only spin.
    gc.set_threshold(50_000)  # At the usual 700, collecting takes a tenth of the start-up.
