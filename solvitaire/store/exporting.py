"""A whole store as JSON lines, as CSV, or copied into another store."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from types import SimpleNamespace

from solvitaire.formats.csv_cells import id_cell, text_cell
from solvitaire.formats.text import BadFile
from solvitaire.rules.move_codes import format_moves
from solvitaire.rules.options import FIELD_NAMES, RULES
from solvitaire.store.base import Store
from solvitaire.store.json_lines import game_and_rules, json_line
from solvitaire.store.row import Row
from solvitaire.store.trust import SOLVE_AGAIN

ROWS_A_SAVE = 2000
_RULE_COLUMNS = [FIELD_NAMES[key] for key in RULES]
CSV_COLUMNS = [
    *("name", "game", *_RULE_COLUMNS, "id", "result", "moves", "optimal", "score", "nodes", "seconds"),
    *("solver", "time_limit", "node_limit", "strategy", "seed", "message", "solution"),
]
# A writer returns what its file's `write` returns, so this one returns each line.
_csv_line = csv.writer(SimpleNamespace(write=str), lineterminator="\n").writerow


def as_json_lines(store: Store) -> Iterator[str | BadFile]:
    return _lines(store, lambda row: json_line(row) + "\n")


def as_csv_lines(store: Store) -> Iterator[str | BadFile]:
    yield _csv_line(CSV_COLUMNS)
    yield from _lines(store, lambda row: _csv_line(_cells(row)))


def copy_store(source: Store, target: Store) -> Iterator[Row | BadFile]:
    """Yields each row once it has been saved, or has its `store_error`. A better result there stays."""
    items = (
        item if isinstance(item, BadFile) else _to_copy(item, source, target) for item in source.entries()
    )
    while batch := list(islice(items, ROWS_A_SAVE)):
        if rows := [item for item in batch if isinstance(item, Row)]:
            target.save(rows)
        yield from batch


def _to_copy(row: Row, source: Store, target: Store) -> Row | BadFile:
    """A distrusted answer is copied as it is, with its solver's name, so it stays distrusted."""
    if isinstance(reported := source.reported(row), BadFile):
        return reported
    row = row if reported.message.startswith(SOLVE_AGAIN) else reported
    try:
        format_moves(row.line)
        if row.cards or not target.is_one_file:
            row.cards = row.card_text()
    except ValueError as error:
        return row.damage(str(error))
    return row


def _lines(store: Store, format_row: Callable[[Row], str]) -> Iterator[str | BadFile]:
    for item in store.rows():
        if isinstance(item, BadFile):
            yield item
            continue
        try:
            yield format_row(item)
        except ValueError as error:
            yield item.damage(str(error))


def _cells(row: Row) -> list[object]:
    rules, limits = game_and_rules(row.variant, row.options), row.limits
    return [
        text_cell(row.name),
        rules["game"],
        *(rules.get(column) for column in _RULE_COLUMNS),
        id_cell(row.id),
        *(row.verdict.value, row.length, int(row.optimal), row.score, row.nodes, f"{row.seconds:.6f}"),
        text_cell(row.solver),
        *(
            (limits.time_limit, limits.nodes, text_cell(limits.strategy), limits.seed)
            if limits
            else [None] * 4
        ),
        text_cell(row.message),
        ", ".join(format_moves(row.line)),
    ]
