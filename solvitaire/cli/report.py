"""`solvitaire report`."""

from pathlib import Path

import click

from solvitaire.cli.options.broker import broker_option

FORMATS = ("table", "json", "csv", "html")


@click.command()
@click.argument("source", default="games")
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="[default: by the suffix of --output, else table]"
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, such as report.html.",
)
@click.option(
    "--hardest",
    type=click.IntRange(0, 1000),
    default=3,
    show_default=True,
    metavar="N",
    help="How many of the slowest deals to list for each game.",
)
@broker_option
def report(
    source: str, form: str | None, as_json: bool, output: Path | None, hardest: int, url: str | None
) -> None:
    """Sum up the results in a folder (by default, games), or of the run with this id on a broker.

    For each game: the winnable share with its 95% interval, the lengths, the times and the hardest deals.
    """
    from solvitaire.ui.terminal.report_command import write_report

    raise SystemExit(write_report(source, url, "json" if as_json else form, output, hardest))
