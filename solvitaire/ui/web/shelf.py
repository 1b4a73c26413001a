"""The games/ folder, as the page browses it. A request names a variant and an ID, never a path."""

import heapq
from contextlib import suppress
from pathlib import Path

from solvitaire.formats.cards import read_deal
from solvitaire.formats.solutions import read_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.store.folder import Store
from solvitaire.ui.web.files import result_of
from solvitaire.ui.web.game import Game, Message, Refusal, Table

PAGE = 50
ID = "[0-9a-f]" * 16


class Entry(Message):
    variant: Variant
    id: str
    name: str
    summary: str
    """Its result, or why it cannot be read."""


class Listing(Message):
    entries: list[Entry]
    """The newest first."""
    more: bool


class Shelf:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def listing(self, variant: Variant | None, skip: int) -> Listing:
        dated = []
        for folder in [variant] if variant else Variant:
            for path in (self.root / folder.value).glob(f"cards{ID}"):
                with suppress(OSError):  # Another program may have removed it since.
                    dated.append((path.lstat().st_mtime, folder.value, path.name.removeprefix("cards")))
        newest = heapq.nlargest(skip + PAGE, dated)[skip:]
        entries = [self._entry(Variant(folder), deal_id) for _, folder, deal_id in newest]
        return Listing(entries=entries, more=len(dated) > skip + PAGE)

    def load(self, variant: Variant, deal_id: str) -> Game:
        deal = read_deal(self._inside(self.root / variant.value / f"cards{deal_id}"))
        store = Store(self.root)
        self._inside(store.path(deal))
        result = store.load(deal)
        return Game.of(deal, result.moves if result else ())

    def save(self, table: Table) -> Path:
        """Stores the cards, and the moves if they are the best answer yet. Returns the solution file."""
        store = Store(self.root)
        self._inside(store.path(table.deal))
        result = result_of(table) or Result(verdict=Verdict.UNDECIDED, message="saved from the table")
        try:
            return store.save(table.deal, result)
        except OSError as error:
            raise Refusal(f"cannot write to {self.root}: {error.strerror or error}") from None

    def _entry(self, variant: Variant, deal_id: str) -> Entry:
        folder, name, summary = self.root / variant.value, deal_id, "no answer yet"
        try:
            name = read_deal(self._inside(folder / f"cards{deal_id}")).name
            if (path := self._inside(folder / f"solution_cards{deal_id}")).exists():
                result = read_solution(path).result()
                summary = f"{result.verdict}, {len(result.moves)} moves" if result.moves else result.verdict
        except (BadFile, Refusal):
            summary = "cannot be read"
        return Entry(variant=variant, id=deal_id, name=name, summary=summary)

    def _inside(self, path: Path) -> Path:
        if not path.resolve().is_relative_to(self.root):
            raise Refusal("that file is a link that leads out of the games folder")
        return path
