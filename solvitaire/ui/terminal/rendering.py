"""What a run shows of its results. The process that solved a chunk renders it, and the parent prints."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from solvitaire.batch.chunks import Item
from solvitaire.batch.formatting import describe
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict
from solvitaire.store.json_lines import error_line, json_line
from solvitaire.store.row import Row

ANSWERED, UNDECIDED, ERROR = 0, 1, 2
"""Exit statuses."""
LISTED_DEALS = 20
"""Past this many, a terminal gets a line only for an undecided deal."""


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    moves: int = 0
    """Of the solutions."""
    seconds: float = 0.0
    slowest: float = 0.0
    stored: int = 0

    def add(self, other: "Tally") -> None:
        self.verdicts += other.verdicts
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)
        self.stored += other.stored


@dataclass
class Output:
    count: int
    status: int
    errors: list[str]
    store_errors: list[str]
    tallies: dict[Variant, Tally]
    text: str = ""
    """For standard output."""
    rows: list[Row] = field(default_factory=list)
    """Those that the view shows by itself."""


def exit_status(item: Item) -> int:
    if isinstance(item, BadFile) or item.store_error or item.verdict is Verdict.ERROR:
        return ERROR
    return UNDECIDED if item.verdict is Verdict.UNDECIDED else ANSWERED


def result_line(row: Row) -> str:
    return one_line(f"{row.name}: {describe(row)}")


def as_json(items: Sequence[Item]) -> Output:
    lines = (json_line(item) if isinstance(item, Row) else error_line(item) for item in items)
    return _output(items, text="\n".join([*lines, ""]))


def as_lines(items: Sequence[Item]) -> Output:
    return _output(items, text="".join(result_line(row) + "\n" for row in _rows(items)))


def undecided_lines(items: Sequence[Item]) -> Output:
    undecided = (row for row in _rows(items) if row.verdict is Verdict.UNDECIDED)
    return _output(items, text="".join(result_line(row) + "\n" for row in undecided))


def first_and_undecided_rows(items: Sequence[Item]) -> Output:
    rows = _rows(items)
    later = [row for row in rows[LISTED_DEALS + 1 :] if row.verdict is Verdict.UNDECIDED]
    return _output(items, rows=rows[: LISTED_DEALS + 1] + later)


def all_rows(items: Sequence[Item]) -> Output:
    return _output(items, rows=[item for item in items if isinstance(item, Row)])


def _rows(items: Sequence[Item]) -> list[Row]:
    """Errors are reported apart."""
    return [item for item in items if isinstance(item, Row) and item.verdict is not Verdict.ERROR]


def _output(items: Sequence[Item], text: str = "", rows: Sequence[Row] = ()) -> Output:
    errors, by_variant = [], defaultdict(list)
    for item in items:
        if isinstance(item, BadFile):
            errors.append(str(item))
            continue
        by_variant[item.variant].append(item)
        if item.verdict is Verdict.ERROR:
            errors.append(f"{item.name}: {item.message}")
    store_errors = {
        row.store_error: None for group in by_variant.values() for row in group if row.store_error
    }
    tallies = {variant: _tally(group) for variant, group in by_variant.items()}
    status = max(map(exit_status, items), default=ANSWERED)
    return Output(len(items), status, errors, sorted(store_errors), tallies, text, list(rows))


def _tally(rows: list[Row]) -> Tally:
    times = [row.seconds for row in rows]
    return Tally(
        Counter(row.verdict for row in rows),
        sum(row.length for row in rows if row.verdict is Verdict.SOLVED),
        sum(times),
        max(times),
        sum(row.stored for row in rows),
    )
