"""`solvitaire export` and `solvitaire verify STORE`. Each function returns the exit status."""

import sys
from collections import Counter
from pathlib import Path

import click

from solvitaire.batch.formatting import counted
from solvitaire.formats.text import BadFile, one_line
from solvitaire.store import is_results_file
from solvitaire.store.exporting import as_csv_lines, as_json_lines, copy_store
from solvitaire.store.verifying import Check, verify_store
from solvitaire.ui.terminal.errors import Failure, opened_store


def print_results(path: Path, *, as_csv: bool) -> int:
    status, write = 0, sys.stdout.buffer.write
    with opened_store(path) as store:
        for line in as_csv_lines(store) if as_csv else as_json_lines(store):
            if isinstance(line, BadFile):
                status = name_damage(line)
            else:
                write(line.encode())
    return status


def copy_results(path: Path, to: Path) -> int:
    inside = to.resolve().is_relative_to(path.resolve()) and not is_results_file(to)
    if inside or to.resolve() == path.resolve():
        raise Failure(one_line(f"cannot copy {path} into itself"))
    status = copied = 0
    with opened_store(path) as source, opened_store(to) as target:
        for item in copy_store(source, target):
            if isinstance(item, BadFile):
                status = name_damage(item)
            elif item.store_error:
                raise Failure(one_line(f"{item.store_error}, after {counted(copied, 'deal')}"))
            else:
                copied += 1
    if copied:
        click.echo(one_line(f"Copied {counted(copied, 'deal')} to {to}."), err=True)
    return status


def verify_results(path: Path) -> int:
    status, counts = 0, Counter[Check]()
    with opened_store(path) as store:
        for item in verify_store(store):
            if isinstance(item, BadFile):
                status = name_damage(item)
                continue
            check, text = item
            counts[check] += 1
            if text:
                print(one_line(text))
    if counts:
        parts = ", ".join(f"{counts[check]:,} {check.value}" for check in Check if counts[check])
        print(f"{counted(counts.total(), 'deal')}: {parts}.")
    return status or int(counts[Check.WRONG] > 0)


def name_damage(error: BadFile) -> int:
    """Returns the exit status that it calls for."""
    click.echo(one_line(f"Error: {error}"), err=True)
    return 2
