"""Results as the JSON lines that `solve --json` and `export` print."""

import json
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, TextIO

from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.move_codes import format_moves
from solvitaire.rules.options import FIELD_NAMES, RULES, parse_option
from solvitaire.rules.results import Verdict
from solvitaire.store.figures import Figures, reached
from solvitaire.store.row import Row, split_options
from solvitaire.store.schema import VARIANTS, VERDICTS

MAX_LINE = 2_000_000
MAX_LINES_BEFORE_A_RESULT = 20

_RULE_FIELDS = {FIELD_NAMES[key]: key for key in RULES}
_OMITTED_IF_EMPTY = ("moves_saved", "message", "hint", "solver", "stored", "store_error", "assumed")


def json_line(row: Row) -> str:
    """Without the line feed. Raises ValueError if a store has damaged the row's line."""
    fields = {
        "name": row.name,
        **game_and_rules(row.variant, row.options),
        "id": row.id,
        "result": row.verdict.value,
        "moves": format_moves(row.line),
        "optimal": row.optimal,
        "score": row.score,
        "nodes": row.nodes,
        "seconds": round(row.seconds, 6),
        "file": row.file,
    }
    if (best := reached(row)) is not None:
        fields["value"] = best
    return json.dumps(fields | {name: value for name in _OMITTED_IF_EMPTY if (value := getattr(row, name))})


def error_line(error: BadFile) -> str:
    """For a deal that could not be read."""
    nothing = {"moves": [], "optimal": False, "score": 0, "nodes": 0, "seconds": 0.0, "file": None}
    return json.dumps(
        {"name": error.name, "game": None, "result": Verdict.ERROR.value, **nothing, "message": str(error)}
    )


def read_json_lines(stream: TextIO, source: str) -> Iterator[Figures | BadFile]:
    """Takes each line at its word, since it has no cards to check it by."""
    results = others = 0
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            yield BadFile(f"more than {MAX_LINE:,} characters; the rest was not read", number, source)
            return
        if not (line := line.strip("\ufeff \t\n")):  # Joined files keep their byte-order marks.
            continue
        try:
            yield _figures(json.loads(line))
            results += 1
        except BadFile as error:
            yield BadFile(error.cause, number, source)
        except (ValueError, TypeError, KeyError, RecursionError):
            yield BadFile("this is not a line of `solve --json`", number, source)
            if (others := others + 1) == MAX_LINES_BEFORE_A_RESULT and not results:
                yield BadFile("no results so far; the rest was not read", number, source)
                return
    if not results and not others:
        yield BadFile("no results here; `solvitaire solve --json` prints them", 0, source)


def _figures(fields: Any) -> Figures:
    """Raises BadFile for a deal that could not be read, and other errors for any other kind of line."""
    if fields["game"] is None and fields["result"] == Verdict.ERROR:
        raise BadFile(f"a deal that could not be read: {fields['message']}")
    moves, seconds, nodes, optimal = fields["moves"], fields["seconds"], fields["nodes"], fields["optimal"]
    if (
        type(moves) is not list
        or type(nodes) is not int
        or not (type(value := fields.get("value", 0)) is int and abs(value) < 2**31)
        or type(optimal) is not bool
        or not 0 <= seconds < 1e12
    ):
        raise ValueError
    options = ""
    if not _RULE_FIELDS.keys().isdisjoint(fields):
        options = "; ".join(f"{key}: {fields[name]}" for name, key in _RULE_FIELDS.items() if name in fields)
    variant, verdict = VARIANTS[fields["game"]], VERDICTS[fields["result"]]
    name, deal_id = str(fields["name"]), str(fields.get("id", ""))  # Release 0.1.0 gave no ID.
    return Figures(
        variant, options, verdict, len(moves), optimal, seconds, nodes, deal_id, name, fields.get("value")
    )


@lru_cache(maxsize=256)
def game_and_rules(variant: Variant, options: str) -> dict[str, object]:
    """Numbers stay numbers. Other values are spelt as in a card file."""
    fields: dict[str, object] = {"game": str(variant)}
    for key, text in split_options(options).items():
        if key in RULES:
            value = parse_option(key, text)
            fields[FIELD_NAMES[key]] = value if type(value) is int else text
    return fields
