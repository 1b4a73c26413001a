"""A CSV file of amounts by rank or by number of games, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from solvitaire.ladder.inputs import LadderError, read_text
from solvitaire.ladder.spreadsheet_numbers import read_column, readings

Rows = dict[int, list[str]]  # The cells, by line number.

_AMOUNT = re.compile(r"share|percent|%|fraction|proportion|weight|observed|player|count|people", re.I)
_PEOPLE = re.compile(r"((number|no\.?|#) of )?(players?|people)?[ _]?(count)?", re.I)
_TOTAL = re.compile(r"(grand |sub)?totals?\b|sum\b", re.I)
_NO_VALUE = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "null"}


@dataclass(frozen=True)
class KeyColumn:
    """The column that says what each row is about."""

    name: str
    heading: str  # A regular expression that finds its heading.
    expected: str  # What its cells should hold, for error messages.
    parse: Callable[[str], int | None]


@dataclass(frozen=True)
class _Layout:
    """Where the data are. Columns count from 0, and lines from 1."""

    key: int
    amount: int  # -1 if several columns could be meant.
    width: int
    first_line: int
    header: list[str]


def read_spreadsheet(path: Path, key: KeyColumn) -> dict[int, float]:
    """The amounts by key. Only their proportions mean anything: they may be shares, percentages or counts."""
    text = read_text(path)
    try:
        # csv.Sniffer fails on title rows and decimal commas, so take the delimiter that gives most data.
        # Commas come last: a tie means that they are decimal marks.
        delimiter = max(";\t|,", key=lambda delimiter: _count_data_rows(text, delimiter))
        rows = _split(text, delimiter)
        layout = _find_layout(rows, key)
        lines = _find_entries(rows, layout, key)
        counts_people = bool(layout.header and _PEOPLE.fullmatch(layout.header[layout.amount]))
        cells = {line: rows[line][layout.amount] for line in lines.values()}
        amounts = read_column(cells, counts_people, delimiter)
    except (LadderError, csv.Error) as error:
        raise LadderError(f"{path}: {error}") from None
    if not any(amounts):
        raise LadderError(f"{path}: no row has any players")
    return dict(zip(lines, amounts, strict=True))


def _split(text: str, delimiter: str, most: int | None = None) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, [cell.strip() for cell in row]) for row in islice(reader, most))
    return {line: row for line, row in rows if any(row) and not row[0].startswith("# ")}


def _filled(row: list[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if cell]


def _is_data(row: list[str]) -> bool:
    return len(_filled(row)) > 1 and any(readings(cell) for cell in row)


def _count_data_rows(text: str, delimiter: str) -> int:
    return sum(map(_is_data, _split(text, delimiter, most=200).values()))


def _find_layout(rows: Rows, key: KeyColumn) -> _Layout:
    """Columns are found by their headings. Without known ones there must be two, the key first."""
    headed = None
    for line, row in rows.items():
        if not _is_data(row):
            # A later header wins: the earlier one was a title such as "Ranks, share of players".
            headed = _read_header(line, row, key) or headed
        elif headed:
            return headed
    first = next((line for line, row in rows.items() if _is_data(row)), None)
    if first is None:
        raise LadderError(f"found no rows of {key.name} and share, separated by commas, semicolons or tabs")
    columns = _filled(rows[first])
    if len(columns) > 2:
        raise LadderError(f'line {first} has over two columns; head the right ones "{key.name}" and "share"')
    return _Layout(columns[0], columns[1], columns[1] + 1, first, [])


def _read_header(line: int, row: list[str], key: KeyColumn) -> _Layout | None:
    keys = [column for column, cell in enumerate(row) if re.search(key.heading, cell, re.I)]
    if not keys or len(_filled(row)) < 2:
        return None
    # "share after 700 games" names the games too, but it is the amount.
    key_column = min(keys, key=lambda column: (bool(_AMOUNT.search(row[column])), len(row[column])))
    others = [column for column in _filled(row) if column != key_column]
    amounts = [column for column in others if _AMOUNT.search(row[column])] or others
    plain = [column for column in amounts if row[column].casefold() == "share"] or amounts
    # Several candidates are refused only once this row is known not to be a title.
    return _Layout(key_column, plain[0] if len(plain) == 1 else -1, _filled(row)[-1] + 1, line + 1, row)


def _find_entries(rows: Rows, layout: _Layout, key: KeyColumn) -> dict[int, int]:
    """The line of each key that has an amount."""
    if layout.amount < 0:
        names = ", ".join(repr(cell) for cell in layout.header if cell)
        raise LadderError(f'which of {names} holds the shares? Head that column "share"')
    lines: dict[int, int] = {}
    for line, row in rows.items():
        if line < layout.first_line or row == layout.header:
            continue
        padded = row + [""] * layout.width
        label, amount = padded[layout.key], padded[layout.amount]
        found = key.parse(label)
        is_note = not any(map(readings, row)) and not label[:1].isdigit()
        if found is None and (is_note or _TOTAL.match(row[_filled(row)[0]])):
            continue
        if found is None:
            raise LadderError(f"line {line}: {label!r} is not {key.expected}")
        if any(map(readings, row[layout.width :])):
            raise LadderError(
                f"line {line} has a number too many; if it is a decimal comma, put it in quotes"
            )
        if amount.casefold() in _NO_VALUE:
            continue
        if found in lines:
            raise LadderError(f"line {line}: {label!r} is on line {lines[found]} already")
        lines[found] = line
    return lines
