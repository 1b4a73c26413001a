"""`solvitaire report`, once its flags are read."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from solvitaire.batch.formatting import counted
from solvitaire.formats.text import BadFile, one_line
from solvitaire.reports.export import as_csv, as_json
from solvitaire.reports.page import as_html
from solvitaire.reports.summary import Group, summarize
from solvitaire.store.outcome import Outcome
from solvitaire.store.reading import read_folder
from solvitaire.store.trust import SOLVE_AGAIN
from solvitaire.ui.terminal.errors import Failure, connected, write_output
from solvitaire.ui.terminal.report_tables import as_tables
from solvitaire.ui.terminal.run_loop import ANSWERED, ERROR

FORMAT_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


def write_report(source: str, url: str | None, form: str | None, output: Path | None, hardest: int) -> int:
    """Returns the exit status. A damaged file is named, and the others are still summed up."""
    form = form or FORMAT_BY_SUFFIX.get(output.suffix.lower() if output else "", "table")
    status = ANSWERED

    def outcomes() -> Iterator[Outcome]:
        nonlocal status
        distrusted = 0
        for item in _read(source, url):
            if isinstance(item, BadFile):
                status = ERROR
                click.echo(one_line(f"Error: {item}"), err=True)
            else:
                distrusted += item.result.message.startswith(SOLVE_AGAIN)
                yield item
        if distrusted:
            answers = counted(distrusted, "answer")
            click.echo(f"Counted as undecided until solved again: {answers} of an earlier release.", err=True)

    if groups := summarize(outcomes(), hardest=hardest):
        text = _render(form, source, groups, styled=not output)
        if output:  # Excel takes a CSV file for UTF-8 only after a byte-order mark.
            write_output(output, "\ufeff" + text if form == "csv" else text)
        else:
            click.echo(text if form == "table" else text.encode(), nl=False)
    elif status != ERROR:
        raise Failure(f"run {source} has no results yet")
    return status


def _read(source: str, url: str | None) -> Iterator[Outcome | BadFile]:
    """The source is a folder, or else a run's id."""
    if not re.fullmatch("[0-9a-fA-F]{10}", source) or Path(source).is_dir():
        yield from read_folder(Path(source))
        return
    with connected(url) as broker:
        from solvitaire.cluster import run_outcomes

        yield from run_outcomes(broker, source)


def _render(form: str, source: str, groups: list[Group], *, styled: bool) -> str:
    match form:
        case "json":
            return as_json(source, groups)
        case "csv":
            return as_csv(groups)
        case "html":
            return as_html(source, groups)
    return as_tables(groups, styled=styled)
