"""A command's answer as a table, as CSV or as JSON."""

import csv
import io
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from solvitaire.ladder.ranks import Floats, Ladder


@dataclass(frozen=True)
class Column:
    heading: str  # A line break in it is a space in CSV.
    values: Sequence[Any] | Floats
    show: Callable[[Any], str] = "{:.2%}".format


@dataclass(frozen=True)
class Report:
    title: str
    columns: list[Column]
    records: list[dict[str, Any]]
    notes: list[str] = field(default_factory=list)

    def as_table(self) -> str:
        depth = max(column.heading.count("\n") for column in self.columns)
        columns = []
        for column in self.columns:
            heading = [""] * (depth - column.heading.count("\n")) + column.heading.split("\n")
            cells = heading + [column.show(value) for value in column.values]
            width = max(map(len, cells))
            columns.append([cell.rjust(width) for cell in cells])
        table = "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
        return "\n\n".join(filter(None, [self.title, table, "\n".join(self.notes)]))

    def as_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(column.heading.replace("\n", " ") for column in self.columns)
        for row in zip(*(column.values for column in self.columns), strict=True):
            writer.writerow(map(finite, row))
        return text.getvalue().rstrip("\n")

    def as_json(self) -> str:
        return "\n".join(json.dumps(record, default=lambda array: array.tolist()) for record in self.records)


def finite(value: Any) -> Any:
    """Neither JSON nor a spreadsheet has infinity."""
    return None if value == math.inf else value


def share_columns(ladder: Ladder, by: str, shares: dict[str, Floats], signed: str = "") -> list[Column]:
    """Shares by sublevel as columns by rank or by sublevel, after those that name the rows."""
    if by == "rank":
        labels = [Column("rank", ladder.names, str), Column("from\nsublevel", first_sublevels(ladder), str)]
        shares = {heading: ladder.by_rank(values) for heading, values in shares.items()}
    else:
        names = [rank.name for rank in ladder.ranks for _ in range(rank.sublevels)]
        labels = [Column("rank", names, str), Column("sublevel", range(1, ladder.top + 1), str)]
    return labels + [
        Column(heading, values, ("{:+z.2%}" if heading == signed else "{:.2%}").format)
        for heading, values in shares.items()
    ]


def first_sublevels(ladder: Ladder) -> list[int]:
    return [span.start for span in ladder.spans]
