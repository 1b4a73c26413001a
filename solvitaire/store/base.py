"""What the two kinds of store share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Move, Variant
from solvitaire.rules.limits import Limits
from solvitaire.store.best_result import covers
from solvitaire.store.figures import Figures, Totals
from solvitaire.store.row import Row
from solvitaire.store.trust import believed_row, is_current, reported_row


class Store(ABC):
    """The best result found for each deal. It pickles, and threads and processes may share it."""

    is_one_file: ClassVar[bool]

    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self, rows: Sequence[Row], limits: Limits | None) -> None:
        """Fills in the rows that need no search under these limits. With None, only final answers will do.

        It sets their `stored` and `file`. The caller must still replay their lines.
        """
        for row, found in zip(rows, self.find(rows), strict=True):
            if not isinstance(found, Row) or not (found.final or (limits and covers(found, limits))):
                continue
            if answer := found if is_current(found.solver) else believed_row(row.deal(), found):
                row.copy_result(answer)

    def rows(self) -> Iterator[Row | BadFile]:
        """Every result, for a reader that cannot search again: a distrusted answer comes as `undecided`."""
        return (item if isinstance(item, BadFile) else self.reported(item) for item in self.entries())

    def figures(self, slowest: int) -> Iterator[Figures | Totals | BadFile]:
        """What a report needs of `rows`. At least so many of the slowest of each kind come one by one."""
        return (item if isinstance(item, BadFile) else Figures.of(item) for item in self.rows())

    def reported(self, row: Row) -> Row | BadFile:
        """One of `entries`, as `rows` gives it."""
        try:
            return row if is_current(row.solver) else reported_row(row.deal(), row)
        except BadFile as error:
            return row.damage(error.cause)

    @abstractmethod
    def save(self, rows: Sequence[Row], *, sync: bool = False) -> None:
        """Keeps each result unless one as good is there. Sets the row's `file`, or else its `store_error`.

        With `sync` it waits for the disk, so that the results outlast a power cut.
        """

    @abstractmethod
    def find(self, rows: Sequence[Row]) -> list[Row | BadFile | None]:
        """What is stored for each of these deals, unchecked."""

    @abstractmethod
    def entries(self) -> Iterator[Row | BadFile]:
        """All that is stored, distrusted or not. A store with nothing in it gives one BadFile."""

    @abstractmethod
    def newest(self, variant: Variant | None, count: int) -> list[tuple[Variant, str]]:
        """The IDs of the deals that were added last, the newest first."""

    @abstractmethod
    def deal(self, variant: Variant, deal_id: str) -> Deal:
        """Raises BadFile."""

    @abstractmethod
    def moves(self, deal: Deal) -> tuple[Move, ...]:
        """The stored moves, whether or not the answer is final or believed. They may be illegal."""

    def close(self) -> None:  # noqa: B027
        """The store may still be used afterwards."""
