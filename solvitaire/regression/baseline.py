"""A baseline file: the budget of a corpus, and each deal's result within that budget."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, get_args

from solvitaire.formats.text import BadFile, numbered_lines, one_line, open_text, quoted
from solvitaire.rules.results import Verdict
from solvitaire.solving import Strategy

FORMAT = 1
COLUMNS = ["id", "result", "moves", "value", "nodes", "name"]


@dataclass(frozen=True)
class Budget:
    nodes: int = 2_000_000
    improve_nodes: int = 0
    strategy: Strategy = "auto"


class Record(NamedTuple):
    verdict: Verdict
    moves: int
    value: int
    """What the moves are worth under `best score` and `most`; else 0."""
    nodes: int


@dataclass
class Baseline:
    budget: Budget = field(default_factory=Budget)
    records: dict[str, Record] = field(default_factory=dict)
    """By the deal's id, so renaming and reordering deals changes nothing."""
    names: dict[str, str] = field(default_factory=dict)
    """By id too, for messages about deals that have left the corpus."""


def format_baseline(budget: Budget, rows: Iterable[tuple[str, str, Record]]) -> str:
    """Each row is a deal's id, its name and its record."""
    lines = [
        "# Recorded by `solvitaire regress --update`.",
        f"format: {FORMAT}",
        f"nodes: {budget.nodes}",
        f"improve nodes: {budget.improve_nodes}",
        f"strategy: {budget.strategy}",
        "\t".join(COLUMNS),
        *("\t".join(map(str, (deal, *record, one_line(name)))) for deal, name, record in rows),
    ]
    return "\n".join(lines) + "\n"


def read_baseline(path: Path) -> Baseline | None:
    """None if there is no such file. Raises BadFile."""
    baseline, number, seen = Baseline(), 0, set()
    try:
        with open_text(path) as stream:
            for number, line in numbered_lines(stream):  # noqa: B007
                seen.add(_read_line(line, baseline))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadFile(error.strerror or str(error), 0, str(path)) from None
    except BadFile as error:
        raise BadFile(error.cause, error.line or number, str(path)) from None
    if missing := [key for key in ("format", "nodes") if key not in seen]:
        raise BadFile(f"this is no baseline: it has no '{missing[0]}' line", 0, str(path))
    return baseline


def _read_line(line: str, baseline: Baseline) -> str:
    """Returns the key, if it is a line of the header."""
    words = line.split()
    if line[0] == "#" or words == COLUMNS:
        return ""
    try:
        if re.fullmatch("[0-9a-f]{16}", words[0]):
            verdict, moves, value, nodes = words[1:5]
            baseline.records[words[0]] = Record(Verdict(verdict), int(moves), int(value), int(nodes))
            baseline.names[words[0]] = " ".join(words[5:])
            return ""
        key, text = (part.strip() for part in line.split(":"))
        baseline.budget = replace(baseline.budget, **_setting(key, text))
    except BadFile:
        raise
    except ValueError:
        raise BadFile(f"{quoted(line)} is no line of a baseline; delete the file to record it anew") from None
    return key


def _setting(key: str, text: str) -> dict[str, Any]:
    if key == "format":
        if int(text) > FORMAT:
            raise BadFile(f"format {int(text)} needs a newer Solvitaire")
        return {}
    if key in ("nodes", "improve nodes") and (key == "nodes") <= int(text) < 2**62:
        return {key.replace(" ", "_"): int(text)}
    if key == "strategy" and text in get_args(Strategy):
        return {key: text}
    raise ValueError(key)
