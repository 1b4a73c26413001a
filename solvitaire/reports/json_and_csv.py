"""A report as JSON or CSV."""

import csv
import json
from io import StringIO
from typing import Any

from solvitaire.formats.csv_cells import text_cell
from solvitaire.reports.summary import Group, Spread
from solvitaire.rules.results import Verdict

FORMAT = 1


def as_json(source: str, groups: list[Group]) -> str:
    return (
        json.dumps({"format": FORMAT, "source": source, "games": list(map(_fields, groups))}, indent=2) + "\n"
    )


def as_csv(groups: list[Group]) -> str:
    """One row a game, with the JSON's nested names joined by underscores."""
    rows = [_flat(_fields(group)) for group in groups]
    text = StringIO()
    columns = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
    writer = csv.DictWriter(text, list(columns), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _fields(group: Group) -> dict[str, Any]:
    return {
        "game": str(group.variant),
        "terms": group.terms,
        "deals": group.deals,
        **{verdict.value: group.verdicts[verdict] for verdict in Verdict},
        "optimal": group.optimal,
        "confidence": group.confidence,
        "winnable": _rounded(group.winnable._asdict()),
        "moves": _spread(group.moves),
        "seconds": _spread(group.seconds),
        "hardest": [hard._asdict() for hard in group.hardest],
        **({"value": _rounded(reached._asdict())} if (reached := group.reached) else {}),
    }


def _spread(spread: Spread | None) -> dict[str, Any]:
    return _rounded(spread._asdict()) if spread else dict.fromkeys(Spread._fields)


def _rounded(figures: dict[str, Any]) -> dict[str, Any]:
    return {name: value and round(value, 6) for name, value in figures.items()}


def _flat(value: Any, name: str = "") -> dict[str, Any]:
    if not isinstance(value, dict | list):
        return {name: text_cell(value) if name.endswith("_name") or _is_formula(value) else value}
    row: dict[str, Any] = {}
    for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
        if key != "id":  # A spreadsheet would take some ids for numbers.
            row |= _flat(item, f"{name}_{key}".lstrip("_"))
    return row


def _is_formula(value: Any) -> bool:
    """The terms come from the source, which anybody may have written."""
    return isinstance(value, str) and not value[:1].isalnum()
