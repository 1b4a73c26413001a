"""A results file: every deal and its best result in one SQLite database."""

import heapq
import json
import math
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, compress, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Move, Variant
from solvitaire.store import database, schema
from solvitaire.store.base import Store
from solvitaire.store.best_result import to_keep
from solvitaire.store.figures import Figures, Totals, has_open_goal
from solvitaire.store.row import Row
from solvitaire.store.schema import DEAL_COLUMNS, RESULT_COLUMNS, SEARCH_COLUMNS, VARIANTS, VERDICTS, Search
from solvitaire.store.trust import cut_at_goal, is_current

ROWS_A_STATEMENT = 50
"""A statement for each row would take half as long again."""

T = TypeVar("T")
Values = tuple[Any, ...]
Searches = dict[int, Search]

_COLUMNS = DEAL_COLUMNS + RESULT_COLUMNS
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM deals"
_IF_NEW = "DO NOTHING"
_OVER_THE_OLD = "DO UPDATE SET " + ", ".join(f"{column} = excluded.{column}" for column in _COLUMNS[1:])
_GROUPS = """
SELECT game, options, result, optimal, plain, group_concat(place), group_concat(moves), group_concat(time)
FROM (SELECT game, options, result, optimal, place, length(line) / 2 AS moves,
    CAST(seconds * 1e6 + 0.5 AS INTEGER) AS time,
    typeof(options) = 'text' AND typeof(line) = 'blob' AND length(line) % 2 = 0 AND typeof(nodes) = 'integer'
        AND seconds BETWEEN 0 AND 1e12 AND search IN (SELECT value FROM json_each(?)) AS plain
    FROM deals LIMIT -1)
GROUP BY 1, 2, 3, 4, 5"""
"""Three lists for each kind of result reach Python far sooner than every row would.

The LIMIT keeps SQLite from merging the two queries, which would make it sort the lines too.
"""
_FAULTS = (sqlite3.Error, OSError, BadFile, OverflowError)


class ResultsFile(Store):
    """Each `save` is one transaction."""

    is_one_file = True

    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        database.check_file(path)
        self.__setstate__(path)

    def __getstate__(self) -> Path:
        return self.path

    def __setstate__(self, path: Path) -> None:
        self.path, self._file = path, str(path)
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._writable = False

    def save(self, rows: Sequence[Row], *, sync: bool = False) -> None:
        file, cause = None, ""
        try:
            with self._lock:
                (connection := self._writer()).execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
                with database.transaction(connection):
                    if _write(connection, _IF_NEW, rows) < len(rows):
                        self._replace_if_better(connection, rows)
            file = self._file
        except _FAULTS as error:
            reason = error.cause if isinstance(error, BadFile) else getattr(error, "strerror", None) or error
            cause = f"cannot write to {self.path}: {reason}"
        for row in rows:
            row.file, row.store_error = file, cause

    def find(self, rows: Sequence[Row]) -> list[Row | BadFile | None]:
        found = self._by_id([row.id for row in rows])
        return [found.get(row.id) for row in rows]

    def entries(self) -> Iterator[Row | BadFile]:
        return self._scan(self._read_all)

    def figures(self, slowest: int) -> Iterator[Figures | Totals | BadFile]:
        return self._scan(partial(self._figures, slowest))

    def newest(self, variant: Variant | None, count: int) -> list[tuple[Variant, str]]:
        query = "SELECT game, id FROM deals WHERE ?1 IS NULL OR game = ?1 ORDER BY place DESC LIMIT ?2"
        with self._lock, suppress(*_FAULTS):
            found = self._reader().execute(query, (variant and str(variant), count)).fetchall()
            return [(VARIANTS[game], str(deal_id)) for game, deal_id in found if game in VARIANTS]
        return []

    def deal(self, variant: Variant, deal_id: str) -> Deal:
        if not isinstance(found := self._by_id([deal_id]).get(deal_id), Row):
            raise found or BadFile(f"no deal has the ID {deal_id}", 0, self._file)
        return found.deal()

    def moves(self, deal: Deal) -> tuple[Move, ...]:
        [found] = self.find([Row.of(deal)])
        try:
            return cut_at_goal(deal, found.result().moves, found.solver) if isinstance(found, Row) else ()
        except ValueError:
            return ()

    def close(self) -> None:
        """The last connection to close moves the log into the file, and removes it."""
        with self._lock, suppress(*_FAULTS):
            if database.log_file(self.path).exists():
                self._reader()  # Two processes that closed together may each have left that to the other.
            self._disconnect()

    def _disconnect(self) -> None:
        connection, self._connection, self._writable = self._connection, None, False
        if connection:
            connection.close()

    def _reader(self) -> sqlite3.Connection:
        if not self._connection:
            if not database.has_content(self.path):
                raise FileNotFoundError
            self._connection = database.connect_to_read(self.path)
        return self._connection

    def _writer(self) -> sqlite3.Connection:
        if not (self._connection and self._writable):
            self._disconnect()
            self._connection, self._writable = database.connect_to_write(self.path), True
        return self._connection

    def _by_id(self, ids: Sequence[str]) -> dict[str, Row | BadFile]:
        """A file that cannot be read has nothing. The save that follows says what is wrong with it."""
        with self._lock, suppress(*_FAULTS):
            return self._select(self._reader(), ids)
        return {}

    def _select(self, connection: sqlite3.Connection, ids: Sequence[str]) -> dict[str, Row | BadFile]:
        query = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))"
        found = connection.execute(query, [json.dumps(ids)]).fetchall()
        searches = _searches(connection, {values[_COLUMNS.index("search")] for values in found})
        return {values[0]: self._read(values, searches) for values in found}

    def _read(self, values: Values, searches: Searches) -> Row | BadFile:
        try:
            return schema.read_row(values, searches, self._file)
        except ValueError as error:
            return BadFile(f"{values[1]} ({values[0]}): {error}", 0, self._file)

    def _read_all(self, connection: sqlite3.Connection, searches: Searches) -> Iterator[Row | BadFile]:
        return (self._read(values, searches) for values in connection.execute(f"{_SELECT} ORDER BY place"))

    def _figures(
        self, slowest: int, connection: sqlite3.Connection, searches: Searches
    ) -> Iterator[Figures | Totals | BadFile]:
        """Reads a row in full only if it is among the slowest, has a value, is old, or is damaged."""
        current = json.dumps([search for search, (solver, _) in searches.items() if is_current(solver)])
        for game, options, result, optimal, plain, *lists in connection.execute(_GROUPS, [current]):
            places, lengths, times = (json.loads(f"[{numbers}]") for numbers in lists)
            if plain and game in VARIANTS and result in VERDICTS and not has_open_goal(options):
                least = min(heapq.nlargest(slowest, times), default=math.inf)
                quick = [time < least for time in times]
                places = [place for place, is_quick in zip(places, quick, strict=True) if not is_quick]
                lengths, times = list(compress(lengths, quick)), [t / 1e6 for t in compress(times, quick)]
                if times:
                    yield Totals(VARIANTS[game], options, VERDICTS[result], bool(optimal), lengths, times)
            for place in places:
                item = self._read(
                    connection.execute(f"{_SELECT} WHERE place = ?", [place]).fetchone(), searches
                )
                item = self.reported(item) if isinstance(item, Row) else item
                yield Figures.of(item) if isinstance(item, Row) else item

    def _scan(self, read: Callable[[sqlite3.Connection, Searches], Iterator[T]]) -> Iterator[T | BadFile]:
        """Reads from one snapshot, on a connection of its own, so that writers go on meanwhile."""
        try:
            self.path.stat()
            with closing(database.connect_to_read(self.path)) as connection:
                connection.execute("BEGIN")
                if database.is_blank(connection) or not connection.execute("SELECT 1 FROM deals").fetchone():
                    raise BadFile("no results here; `solvitaire solve` writes them", 0, self._file)
                numbers = [number for (number,) in connection.execute("SELECT search FROM searches")]
                yield from read(connection, _searches(connection, numbers))
        except sqlite3.Error as error:
            yield database.unreadable(self.path, error)
        except OSError as error:
            yield BadFile(error.strerror or str(error), 0, self._file)
        except BadFile as error:
            yield error

    def _replace_if_better(self, connection: sqlite3.Connection, rows: Sequence[Row]) -> None:
        stored = self._select(connection, [row.id for row in rows])
        for row in rows:
            old = stored[row.id]
            best = to_keep(old, row) if isinstance(old, Row) else row
            if best is not old:
                stored[row.id] = kept = replace(row, name=old.name if isinstance(old, Row) else row.name)
                kept.copy_result(best)
                _write(connection, _OVER_THE_OLD, [kept])


def _write(connection: sqlite3.Connection, on_conflict: str, rows: Sequence[Row]) -> int:
    """Returns how many rows were written."""
    values: list[Values] = []
    for (solver, limits), group in groupby(rows, attrgetter("solver", "limits")):
        search = _search_number(connection, schema.search_values(solver, limits))
        values += [schema.row_values(row, search) for row in group]
    parts = (values[start : start + ROWS_A_STATEMENT] for start in range(0, len(values), ROWS_A_STATEMENT))
    return sum(
        connection.execute(_insert(len(part), on_conflict), list(chain.from_iterable(part))).rowcount
        for part in parts
    )


@cache
def _insert(count: int, on_conflict: str) -> str:
    """OR FAIL spares SQLite a journal for each statement. A failure undoes the whole transaction anyway."""
    marks = ", ".join([f"({', '.join('?' * len(_COLUMNS))})"] * count)
    return f"INSERT OR FAIL INTO deals ({', '.join(_COLUMNS)}) VALUES {marks} ON CONFLICT (id) {on_conflict}"


def _search_number(connection: sqlite3.Connection, values: tuple[object, ...]) -> int:
    columns, marks = ", ".join(SEARCH_COLUMNS), ", ".join("?" * len(SEARCH_COLUMNS))
    for (search,) in connection.execute(
        f"SELECT search FROM searches WHERE ({columns}) IS ({marks})", values
    ).fetchall():
        return int(search)
    return connection.execute(f"INSERT INTO searches ({columns}) VALUES ({marks})", values).lastrowid or 0


def _searches(connection: sqlite3.Connection, numbers: Iterable[int]) -> Searches:
    query = f"SELECT {', '.join(SEARCH_COLUMNS)} FROM searches WHERE search = ?"
    return {
        number: schema.read_search(*values)
        for number in numbers
        for values in connection.execute(query, [number])
    }
