"""`solvitaire report`, once its flags are read."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from solvitaire.batch.formatting import counted
from solvitaire.formats.text import BadFile, open_text
from solvitaire.reports.json_and_csv import as_csv, as_json
from solvitaire.reports.page import Damage, as_html
from solvitaire.reports.summary import Group, summarize
from solvitaire.store import is_results_file
from solvitaire.store.figures import Figures, Totals
from solvitaire.store.json_lines import read_json_lines
from solvitaire.ui.terminal.errors import Failure, connected, opened_store, write_output
from solvitaire.ui.terminal.rendering import ANSWERED, ERROR
from solvitaire.ui.terminal.report_tables import as_tables
from solvitaire.ui.terminal.store_commands import name_damage

FORMAT_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


def write_report(
    source: str, url: str | None, form: str | None, output: Path | None, hardest: int, confidence: float
) -> int:
    """Returns the exit status. A damaged entry is named, and the others are still summed up."""
    if output and (is_results_file(output) or output.resolve() == Path(source).resolve()):
        raise Failure("the report would replace the results; give --output another name")
    form = form or FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "table")
    damage = Damage()

    def deals() -> Iterator[Figures | Totals]:
        distrusted = 0
        for item in _read(source, url, hardest):
            if isinstance(item, BadFile):
                damage.add(str(item))
                name_damage(item)
            else:
                distrusted += isinstance(item, Figures) and item.distrusted
                yield item
        if distrusted:
            answers = counted(distrusted, "answer")
            click.echo(f"Counted as undecided until solved again: {answers} of an earlier release.", err=True)

    if groups := summarize(deals(), hardest=hardest, confidence=confidence):
        text = _render(form, source, groups, damage, styled=not output)
        if output:  # Excel takes a CSV file for UTF-8 only after a byte-order mark.
            write_output(output, "\ufeff" + text if form == "csv" else text)
        else:
            click.echo(text if form == "table" else text.encode(), nl=False)
    elif not damage.count:
        raise Failure(f"run {source} has no results yet")
    return ERROR if damage.count else ANSWERED


def _read(source: str, url: str | None, hardest: int) -> Iterator[Figures | Totals | BadFile]:
    """The source is a store, JSON lines, or else a run's id."""
    path = Path(source)
    if re.fullmatch("[0-9a-fA-F]{10}", source) and not path.exists():
        with connected(url) as broker:
            from solvitaire.cluster import run_rows

            yield from (
                row if isinstance(row, BadFile) else Figures.of(row) for row in run_rows(broker, source)
            )
    elif source != "-" and (is_results_file(path) or os.path.isdir(path)):  # noqa: PTH112  It never raises.
        with opened_store(path) as store:
            yield from store.figures(hardest)
    else:
        try:
            with open_text(sys.stdin.fileno() if source == "-" else path) as stream:
                yield from read_json_lines(stream, "standard input" if source == "-" else source)
        except OSError as error:
            yield BadFile(error.strerror or str(error), 0, source)


def _render(form: str, source: str, groups: list[Group], damage: Damage, *, styled: bool) -> str:
    match form:
        case "json":
            return as_json(source, groups)
        case "csv":
            return as_csv(groups)
        case "html":
            return as_html(source, groups, damage)
    return as_tables(groups, styled=styled)
