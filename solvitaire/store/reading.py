"""The results in a games/ folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from solvitaire.formats.cards import deal_id, read_deal
from solvitaire.formats.solutions import read_solution
from solvitaire.formats.text import BadFile
from solvitaire.store.outcome import Outcome
from solvitaire.store.trust import as_reported


def read_folder(root: Path) -> Iterator[Outcome | BadFile]:
    """Every stored result, with its moves replayed.

    A distrusted answer comes as `undecided`, and a damaged one as a BadFile.
    """
    failures: list[OSError] = []
    found = False
    for folder, folders, files in os.walk(root, onerror=failures.append):
        folders.sort()
        for name in sorted(name for name in files if name.startswith("solution_cards")):
            found = True
            try:
                yield _read_pair(Path(folder, name))
            except BadFile as error:
                error.source = error.source or str(Path(folder, name))
                yield error
    yield from (BadFile(error.strerror or str(error), 0, str(error.filename)) for error in failures)
    if not found and not failures:
        yield BadFile("no solution files here; `solvitaire solve` writes them", 0, str(root))


def _read_pair(path: Path) -> Outcome:
    deal = read_deal(path.with_name(path.name.removeprefix("solution_")))
    solution = read_solution(path, deal)
    result = as_reported(deal, solution.result())
    if result is None or solution.header.get("id") != deal_id(deal):
        raise BadFile("this solution does not fit the card file beside it")
    return Outcome(deal=deal, result=result, file=str(path), stored=True)
