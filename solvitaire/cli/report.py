"""`solvitaire report`."""

from contextlib import suppress
from pathlib import Path

import click

from solvitaire.cli.options.broker import broker_option

FORMATS = ("table", "json", "csv", "html")


def _read_confidence(_context: click.Context, _parameter: click.Parameter, text: str) -> float:
    with suppress(ValueError):
        number = float(text.removesuffix("%"))
        share = number / 100 if number > 1 or text.endswith("%") else number
        if 0.5 <= share < 1:
            return round(share, 15)
    raise click.BadParameter("give a level from 50% to under 100%, such as 99 or 0.99")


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
@click.option(
    "--confidence",
    default="95%",
    show_default=True,
    callback=_read_confidence,
    metavar="LEVEL",
    help="Of the interval, such as 99 or 0.99.",
)
@broker_option
def report(
    source: str,
    form: str | None,
    as_json: bool,
    output: Path | None,
    hardest: int,
    confidence: float,
    url: str | None,
) -> None:
    """Sum up the results in SOURCE.

    That is a folder (by default, games), a results file, the lines of `solve --json` (- for standard input),
    or the id of a run on a broker.

    For each game: the winnable share with its interval, the lengths, the times and the hardest deals.
    """
    from solvitaire.ui.terminal.report_command import write_report

    raise SystemExit(write_report(source, url, "json" if as_json else form, output, hardest, confidence))
