"""Results as the JSON lines that `solve --json` and `export` print."""

import json
from functools import lru_cache

from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.move_codes import spell_line
from solvitaire.rules.options import FIELD_NAMES, RULES, parse_option
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row, split_options

_OMITTED_IF_EMPTY = ("moves_saved", "message", "solver", "stored", "store_error", "assumed")


def json_line(row: Row) -> str:
    """Without the line feed. Raises ValueError if a store has damaged the row's line."""
    fields = {
        "name": row.name,
        **_game_and_rules(row.variant, row.options),
        "id": row.id,
        "result": row.verdict.value,
        "moves": spell_line(row.line),
        "optimal": row.optimal,
        "score": row.score,
        "nodes": row.nodes,
        "seconds": round(row.seconds, 6),
        "file": row.file,
    }
    return json.dumps(fields | {name: value for name in _OMITTED_IF_EMPTY if (value := getattr(row, name))})


def error_line(error: BadFile) -> str:
    """For a deal that could not be read."""
    nothing = {"moves": [], "optimal": False, "score": 0, "nodes": 0, "seconds": 0.0, "file": None}
    return json.dumps(
        {"name": error.name, "game": None, "result": Verdict.ERROR.value, **nothing, "message": str(error)}
    )


@lru_cache(maxsize=256)
def _game_and_rules(variant: Variant, options: str) -> dict[str, object]:
    """Numbers stay numbers. Other values are spelt as in a card file."""
    fields: dict[str, object] = {"game": str(variant)}
    for key, text in split_options(options).items():
        if key in RULES:
            value = parse_option(key, text)
            fields[FIELD_NAMES[key]] = value if type(value) is int else text
    return fields
