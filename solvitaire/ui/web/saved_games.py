"""The store, as the page browses it. A request names a variant and an ID, never a path."""

from contextlib import closing
from pathlib import Path

from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.store import open_store
from solvitaire.store.folder import Folder
from solvitaire.store.one_deal import stored_moves
from solvitaire.store.row import Row
from solvitaire.store.trust import reported_row
from solvitaire.ui.web.card_files import result_of
from solvitaire.ui.web.game_state import BadRequest, Game, Message, PlayedGame

PAGE_SIZE = 50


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
    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self._store = open_store(path.resolve())

    def listing(self, variant: Variant | None, skip: int) -> SavedGamePage:
        end = skip + PAGE_SIZE
        with closing(self._store) as store:
            newest = store.newest(variant, end + 1)
            return SavedGamePage(
                entries=[self._entry(*deal) for deal in newest[skip:end]], more=len(newest) > end
            )

    def load(self, variant: Variant, deal_id: str) -> Game:
        self._check_links(variant, deal_id)
        with closing(self._store) as store:
            deal = store.deal(variant, deal_id)
            self._check_links(deal.variant, Row.of(deal).id)
            return Game.of(deal, stored_moves(deal, store))

    def save(self, played: PlayedGame) -> str:
        """Stores the cards, and the moves if they are the best answer yet. Returns the file."""
        result = result_of(played) or Result(verdict=Verdict.UNDECIDED, message="saved from the table")
        row = Row.of(played.deal, result)
        self._check_links(row.variant, row.id)
        with closing(self._store) as store:
            store.save([row])
        if not row.file:
            raise BadRequest(row.store_error)
        return row.file

    def _entry(self, variant: Variant, deal_id: str) -> SavedGame:
        name, summary = deal_id, "no answer yet"
        try:
            self._check_links(variant, deal_id)
            deal = self._store.deal(variant, deal_id)
            name, asked = deal.name, Row.of(deal)
            self._check_links(asked.variant, asked.id)
            [found] = self._store.find([asked])
            if isinstance(found, BadFile):
                raise found
            if found:
                row = reported_row(deal, found)
                summary = f"{row.verdict}, {row.length} moves" if row.line else row.verdict
        except (BadFile, BadRequest):
            summary = "cannot be read"
        return SavedGame(variant=variant, id=deal_id, name=name, summary=summary)

    def _check_links(self, variant: Variant, deal_id: str) -> None:
        """Raises BadRequest if a file of this deal resolves outside the games folder."""
        for file in self._store.files(variant, deal_id) if isinstance(self._store, Folder) else ():
            if not Path(file).resolve().is_relative_to(self._store.path):
                raise BadRequest("that file is a link that leads out of the games folder")
