"""The games/ folder: each deal's cards beside the best result found for it."""

from contextlib import suppress
from pathlib import Path

from solvitaire.formats.cards import deal_id, format_deal, read_deal
from solvitaire.formats.solutions import NewerFormat, format_solution, read_solution
from solvitaire.formats.text import BadFile
from solvitaire.formats.writing import write_first, write_whole
from solvitaire.rules import Deal, IllegalMove, Move, replay
from solvitaire.rules.results import Result, better
from solvitaire.store.trust import believed, moves_to_play


class Store:
    """Any number of threads and processes may share one folder."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, deal: Deal) -> Path:
        """Where the deal's solution file belongs."""
        return self.root.joinpath(deal.variant.value, f"solution_cards{deal_id(deal)}")

    def load(self, deal: Deal) -> Result | None:
        """The stored answer, with its moves replayed just now. None if the deal needs a search."""
        try:
            stored = _read(deal, self.path(deal))
        except NewerFormat:
            return None
        return believed(deal, stored) if stored and stored.final else None

    def moves(self, deal: Deal) -> tuple[Move, ...]:
        """The stored moves if they are legal, whether or not the answer is final or believed."""
        try:
            moves = moves_to_play(deal, read_solution(self.path(deal)))
            replay(deal, moves)
        except (BadFile, IllegalMove):
            return ()
        return moves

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
            stored = _read(deal, path)
            old = believed(deal, stored) if stored else None
            best = better(deal, old, believed(deal, result) or old) if old else result
            if best != stored:
                write_whole(path, format_solution(deal, best))


def _read(deal: Deal, path: Path) -> Result | None:
    """What the file says, unchecked. None if it is missing, damaged or about another deal."""
    try:
        solution = read_solution(path)
        return solution.result() if solution.header.get("id") == deal_id(deal) else None
    except NewerFormat:
        raise
    except BadFile:
        return None


def _save_cards(deal: Deal, path: Path) -> None:
    with suppress(BadFile):
        if path.exists() and read_deal(path) == deal:
            return
    write_whole(path, format_deal(deal))
