"""The games/ folder: each deal's cards beside the best result found for it."""

from contextlib import suppress
from pathlib import Path

from solvitaire.formats.cards import deal_id, format_deal, read_deal
from solvitaire.formats.solutions import NewerFormat, format_solution, read_solution
from solvitaire.formats.text import BadFile
from solvitaire.formats.writing import write_first, write_whole
from solvitaire.rules import Deal
from solvitaire.rules.results import Result, Verdict, better, checked


class Store:
    """Any number of threads and processes may share one folder."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, deal: Deal) -> Path:
        """Where the deal's solution file belongs."""
        return self.root.joinpath(deal.variant.value, f"solution_cards{deal_id(deal)}")

    def load(self, deal: Deal) -> Result | None:
        """The stored answer, with its moves replayed just now. None if the deal has no answer yet."""
        try:
            result = _stored(deal, self.path(deal))
        except NewerFormat:
            return None
        return result if result and result.verdict not in (Verdict.UNDECIDED, Verdict.ERROR) else None

    def save(self, deal: Deal, result: Result) -> Path:
        """Keeps the result unless one as good is there, and returns the solution file. Raises OSError."""
        path = self.path(deal)
        _save_cards(deal, path.with_name(path.name.removeprefix("solution_")))
        if not write_first(path, format_solution(deal, result)):  # The usual case needs no lock.
            self._replace_if_better(deal, result, path)
        return path

    def _replace_if_better(self, deal: Deal, result: Result, path: Path) -> None:
        from filelock import FileLock  # Slow to import, and most runs never come here.

        with FileLock(self.root / ".lock"), suppress(NewerFormat):
            old = _stored(deal, path)
            best = better(deal, old, checked(deal, result) or old) if old else result
            if best != old:
                write_whole(path, format_solution(deal, best))


def _stored(deal: Deal, path: Path) -> Result | None:
    try:
        solution = read_solution(path)
        return checked(deal, solution.result()) if solution.header.get("id") == deal_id(deal) else None
    except NewerFormat:
        raise
    except BadFile:
        return None


def _save_cards(deal: Deal, path: Path) -> None:
    with suppress(BadFile):
        if path.exists() and read_deal(path) == deal:
            return
    write_whole(path, format_deal(deal))
