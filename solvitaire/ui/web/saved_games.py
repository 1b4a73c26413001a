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
from solvitaire.store.trust import as_reported
from solvitaire.ui.web.card_files import result_of
from solvitaire.ui.web.game_state import BadRequest, Game, Message, PlayedGame

PAGE_SIZE = 50
ID = "[0-9a-f]" * 16


class SavedGame(Message):
    variant: Variant
    id: str
    name: str
    summary: str
    """Its result, or why it cannot be read."""


class SavedGamePage(Message):
    entries: list[SavedGame]
    """The newest first."""
    more: bool


class SavedGames:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def listing(self, variant: Variant | None, skip: int) -> SavedGamePage:
        dated = []
        for folder in [variant] if variant else Variant:
            for path in (self.root / folder.value).glob(f"cards{ID}"):
                with suppress(OSError):  # Another program may have removed it since.
                    dated.append((path.lstat().st_mtime, folder.value, path.name.removeprefix("cards")))
        newest = heapq.nlargest(skip + PAGE_SIZE, dated)[skip:]
        entries = [self._entry(Variant(folder), deal_id) for _, folder, deal_id in newest]
        return SavedGamePage(entries=entries, more=len(dated) > skip + PAGE_SIZE)

    def load(self, variant: Variant, deal_id: str) -> Game:
        deal = read_deal(self._inside(self.root / variant.value / f"cards{deal_id}"))
        store = Store(self.root)
        self._inside(store.path(deal))
        return Game.of(deal, store.moves(deal))

    def save(self, played: PlayedGame) -> Path:
        """Stores the cards, and the moves if they are the best answer yet. Returns the solution file."""
        store = Store(self.root)
        self._inside(store.path(played.deal))
        result = result_of(played) or Result(verdict=Verdict.UNDECIDED, message="saved from the table")
        try:
            return store.save(played.deal, result)
        except OSError as error:
            raise BadRequest(f"cannot write to {self.root}: {error.strerror or error}") from None

    def _entry(self, variant: Variant, deal_id: str) -> SavedGame:
        folder, name, summary = self.root / variant.value, deal_id, "no answer yet"
        try:
            deal = read_deal(self._inside(folder / f"cards{deal_id}"))
            name = deal.name
            if (path := self._inside(folder / f"solution_cards{deal_id}")).exists():
                if not (result := as_reported(deal, read_solution(path).result())):
                    raise BadFile("the moves do not fit the cards")
                summary = f"{result.verdict}, {len(result.moves)} moves" if result.moves else result.verdict
        except (BadFile, BadRequest):
            summary = "cannot be read"
        return SavedGame(variant=variant, id=deal_id, name=name, summary=summary)

    def _inside(self, path: Path) -> Path:
        """The path itself. Raises BadRequest if it resolves outside the games folder."""
        if not path.resolve().is_relative_to(self.root):
            raise BadRequest("that file is a link that leads out of the games folder")
        return path
