"""Where results are kept: a games/ folder, or one results file."""

from pathlib import Path

from solvitaire.store.base import Store
from solvitaire.store.folder import Folder

__all__ = ["Store", "is_results_file", "open_store"]


def is_results_file(path: Path) -> bool:
    """By its name alone."""
    return path.suffix.lower() == ".sqlite"


def open_store(path: Path) -> Store:
    """Creates nothing until a save. Raises BadFile for a file that is not ours, or is too new."""
    if not is_results_file(path):
        return Folder(path)
    from solvitaire.store.results_file import ResultsFile  # Only these runs need to load sqlite3.

    return ResultsFile(path)
