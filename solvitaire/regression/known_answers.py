"""A corpus's answers: what is true of its deals, whichever solver is asked."""

import csv
from pathlib import Path
from typing import NamedTuple

from solvitaire.formats.text import BadFile, numbered_lines, open_text, quoted
from solvitaire.rules.results import Verdict

VERDICTS = (Verdict.SOLVED, Verdict.UNSOLVABLE, Verdict.REVEAL)


class Answer(NamedTuple):
    verdict: Verdict
    best_moves: int | None
    """The length of the shortest solution that is known."""
    source: str


def read_answers(path: Path) -> dict[str, Answer]:
    """By the deal's `id` or, without that column, its `name`. Empty if there is no file. Raises BadFile."""
    try:
        with open_text(path) as stream:
            lines = list(numbered_lines(stream))
        rows = ((number, _cells(line)) for number, line in lines if line[0] != "#")
        number, header = next(rows, (1, []))
        columns = [cell.lower().replace(" ", "_") for cell in header]
        if "verdict" not in columns or not {"id", "name"} & set(columns):
            raise BadFile(
                "expected the columns 'name' (or 'id') and 'verdict', with tabs between them", number
            )
        return dict(_answer(number, dict(zip(columns, cells, strict=False))) for number, cells in rows)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadFile(error.strerror or str(error), 0, str(path)) from None
    except BadFile as error:
        raise BadFile(error.cause, error.line, str(path)) from None


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter="\t"))]


def _answer(number: int, row: dict[str, str]) -> tuple[str, Answer]:
    verdict, moves = row.get("verdict", "").lower(), row.get("best_moves", "").removesuffix(".0")
    if verdict not in VERDICTS:
        raise BadFile(f"the verdict {quoted(verdict)} is none of {', '.join(VERDICTS)}", number)
    if moves and not (moves.isdecimal() and len(moves) < 10):
        raise BadFile(f"{quoted(moves)} is not a number of moves", number)
    answer = Answer(Verdict(verdict), int(moves) if moves else None, row.get("source", ""))
    return row.get("id") or row.get("name", ""), answer
