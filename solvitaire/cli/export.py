"""`solvitaire export`."""

from pathlib import Path

import click

from solvitaire.cli.options.common import StorePath


@click.command()
@click.argument("store", type=StorePath())
@click.option("--format", "form", type=click.Choice(["json", "csv"]), help="[default: json]")
@click.option(
    "--to", type=StorePath(), metavar="STORE", help="Print nothing, and copy into this folder or NAME.sqlite."
)
def export(store: Path, form: str | None, to: Path | None) -> None:
    """Print the results in a games folder or a results file, a line for each deal, or copy them.

    A damaged entry is named and left out, and the exit status is then 2.
    """
    from solvitaire.ui.terminal.store_commands import copy_results, print_results

    if to and form:
        raise click.UsageError("--to copies into a store, so it takes no --format")
    raise SystemExit(copy_results(store, to) if to else print_results(store, as_csv=form == "csv"))
