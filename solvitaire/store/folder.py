"""The games/ folder: each deal's cards beside the best result found for it."""

# Paths are strings here, since pathlib would cost as much as writing the files.
# ruff: noqa: PTH118, PTH123

import heapq
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from solvitaire.formats.atomic_write import write_first, write_whole
from solvitaire.formats.cards import deal_id, name_line, read_deal
from solvitaire.formats.solutions import NewerFormat, Solution, read_solution, solution_text
from solvitaire.formats.text import BadFile
from solvitaire.rules import ALL_VARIANTS, Deal, IllegalMove, Move, Variant
from solvitaire.rules.move_codes import format_moves
from solvitaire.store.base import Store
from solvitaire.store.best_result import to_keep
from solvitaire.store.row import Row
from solvitaire.store.trust import moves_to_play, reported_row

ID_PATTERN = "[0-9a-f]" * 16


class Folder(Store):
    is_one_file = False

    def files(self, variant: Variant, deal_id: str) -> tuple[str, str]:
        """Where a deal's card file and its solution file belong."""
        folder = f"{self.path}{os.sep}{variant.value}{os.sep}"
        return f"{folder}cards{deal_id}", f"{folder}solution_cards{deal_id}"

    def save(self, rows: Sequence[Row], *, sync: bool = False) -> None:
        for row in rows:
            cards, solution = self.files(row.variant, row.id)
            try:
                _save_cards(row, cards)
                if not write_first(solution, _solution_text(row)):  # The usual case needs no lock.
                    self._replace_if_better(row, solution)
                row.file, row.store_error = solution, ""
            except OSError as error:
                row.file, row.store_error = None, f"cannot write to {self.path}: {error.strerror or error}"
        if sync and sys.platform != "win32":
            os.sync()

    def find(self, rows: Sequence[Row]) -> list[Row | BadFile | None]:
        return [_find(row, self.files(row.variant, row.id)[1]) for row in rows]

    def entries(self) -> Iterator[Row | BadFile]:
        failures: list[OSError] = []
        found = False
        for folder, folders, files in os.walk(self.path, onerror=failures.append):
            folders.sort()
            for name in sorted(name for name in files if name.startswith("solution_cards")):
                found = True
                yield _read_pair(folder, name)
        yield from (BadFile(error.strerror or str(error), 0, str(error.filename)) for error in failures)
        if not found and not failures:
            yield BadFile("no solution files here; `solvitaire solve` writes them", 0, str(self.path))

    def newest(self, variant: Variant | None, count: int) -> list[tuple[Variant, str]]:
        dated = []
        for folder in [variant] if variant else ALL_VARIANTS:
            for path in (self.path / folder.value).glob(f"cards{ID_PATTERN}"):
                with suppress(OSError):  # Another program may have removed it since.
                    dated.append((path.lstat().st_mtime, folder.value, path.name.removeprefix("cards")))
        return [(Variant(folder), deal_id) for _, folder, deal_id in heapq.nlargest(count, dated)]

    def deal(self, variant: Variant, deal_id: str) -> Deal:
        return read_deal(self.files(variant, deal_id)[0])

    def moves(self, deal: Deal) -> tuple[Move, ...]:
        try:
            return moves_to_play(deal, read_solution(self.files(deal.variant, deal_id(deal))[1]))
        except BadFile:
            return ()

    def reported(self, row: Row) -> Row | BadFile:
        """Anybody can edit these files, so every line is replayed."""
        try:
            return reported_row(row.deal(), row)
        except BadFile:
            return row.damage(_MISFIT)

    def _replace_if_better(self, row: Row, path: str) -> None:
        from filelock import FileLock  # Slow to import, and most runs never come here.

        with FileLock(self.path / ".lock"):
            old = _find(row, path)
            best = to_keep(old, row) if isinstance(old, Row) else row
            if best is not old and not isinstance(old, NewerFormat):
                write_whole(path, _solution_text(best))


_MISFIT = "this solution does not fit the card file beside it"


def _solution_text(row: Row) -> str:
    return solution_text(row.name, row.variant, row.id, row, format_moves(row.line), row.limits)


def _save_cards(row: Row, path: str) -> None:
    """A file that is there stays, with its name, unless it is damaged."""
    if write_first(path, text := name_line(row.name) + (row.cards or row.card_text())):
        return
    with suppress(OSError, BadFile), open(path, "rb") as file:
        if file.read(len(text) + 1) == text.encode() or deal_id(read_deal(path)) == row.id:
            return
    write_whole(path, text)


def _find(row: Row, path: str) -> Row | BadFile | None:
    if not os.access(path, os.F_OK):
        return None
    try:
        return _stored(row, read_solution(path), path)
    except BadFile as error:
        return error


def _read_pair(folder: str, name: str) -> Row | BadFile:
    path = os.path.join(folder, name)
    try:
        deal = read_deal(os.path.join(folder, name.removeprefix("solution_")))
        return _stored(Row.of(deal), read_solution(path), path)
    except BadFile as error:
        error.source = error.source or path
        return error


def _stored(row: Row, solution: Solution, path: str) -> Row:
    """The row's deal, with what the solution file says. Raises BadFile."""
    result = solution.result()
    if solution.header.get("id") != row.id:
        raise BadFile(_MISFIT)
    found = replace(row, limits=solution.limits(), stored=True, file=path, store_error="")
    try:
        found.set_result(row.deal() if row.goal.open_ended else None, result)
    except (IllegalMove, ValueError):
        raise BadFile(_MISFIT) from None
    return found
