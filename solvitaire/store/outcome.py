"""A deal with its result, and where that is stored."""

from dataclasses import dataclass

from solvitaire.rules import Deal
from solvitaire.rules.results import Result


@dataclass(frozen=True, kw_only=True)
class Outcome:
    deal: Deal
    result: Result
    file: str | None = None
    """The solution file, unless none was written."""
    stored: bool = False
    """Whether the result comes from the store, with no search."""
    store_error: str = ""
    """Why the files could not be written. The result stands all the same."""
