"""`solvitaire report`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solvitaire.cli.options.broker import broker_option, connected
from solvitaire.cli.options.common import Failure, write_output

if TYPE_CHECKING:
    from solvitaire.batch.runner import Outcome
    from solvitaire.formats.text import BadFile
    from solvitaire.reports.summary import Group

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
    from solvitaire.formats.text import BadFile, one_line
    from solvitaire.reports.summary import summarize

    form = "json" if as_json else form or _form_of(output)
    damaged = False

    def outcomes() -> Iterator["Outcome"]:
        nonlocal damaged
        for item in _read(source, url):
            if isinstance(item, BadFile):
                damaged = True
                click.echo(one_line(f"Error: {item}"), err=True)
            else:
                yield item

    if groups := summarize(outcomes(), hardest=hardest):
        text = _render(form, source, groups, styled=not output)
        if output:
            write_output(output, "\ufeff" + text if form == "csv" else text)  # Excel needs the mark.
        else:
            click.echo(text if form == "table" else text.encode(), nl=False)
    elif not damaged:
        raise Failure(f"run {source} has no results yet")
    raise SystemExit(2 if damaged else 0)


def _form_of(output: Path | None) -> str:
    suffix = output.suffix.lower().lstrip(".") if output else ""
    return "html" if suffix == "htm" else suffix if suffix in FORMATS else "table"


def _read(source: str, url: str | None) -> Iterator["Outcome | BadFile"]:
    from solvitaire.store.reading import read_folder

    if not re.fullmatch("[0-9a-fA-F]{10}", source) or Path(source).is_dir():
        yield from read_folder(Path(source))
        return
    with connected(url) as broker:
        from solvitaire.cluster import run_outcomes

        yield from run_outcomes(broker, source)


def _render(form: str, source: str, groups: list["Group"], *, styled: bool) -> str:
    from solvitaire.reports.data import as_csv, as_json
    from solvitaire.reports.page import as_html
    from solvitaire.ui.terminal.report_tables import as_tables

    match form:
        case "json":
            return as_json(source, groups)
        case "csv":
            return as_csv(groups)
        case "html":
            return as_html(source, groups)
    return as_tables(groups, styled=styled)
