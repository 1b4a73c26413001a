"""The store, as the page browses it. A request names a variant and an ID, never a path."""

from contextlib import closing
from pathlib import Path

from solvitaire.formats.atomic_write import write_whole
from solvitaire.formats.solutions import read_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.results import Result, Verdict, unsearched
from solvitaire.store import open_store
from solvitaire.store.folder import Folder
from solvitaire.store.one_deal import stored_moves
from solvitaire.store.row import Row
from solvitaire.store.trust import reported_row
from solvitaire.ui.web.game_state import BadRequest, Game, Message, PlayedGame

PAGE_SIZE = 50


class SavedGame(Message):
    variant: Variant
    id: str
    name: str
    summary: str
    """Its result, or why it cannot be read."""
    unfinished: bool
    """Whether the moves of an unfinished game are kept with it."""


class SavedGamePage(Message):
    entries: list[SavedGame]
    """The newest first."""
    more: bool


class SavedGames:
    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self._store = open_store(path.resolve())
        own = self._store.path
        self._folder = own if isinstance(self._store, Folder) else own.with_name(f"{own.name}.moves")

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

    def load_unfinished(self, variant: Variant, deal_id: str) -> Game:
        """Raises BadFile if no unfinished game is kept."""
        cards = self.load(variant, deal_id).cards
        moves = read_solution(self._moves_file(variant, deal_id)).moves
        return Game(cards=cards, moves=list(map(str, moves)))

    def save(self, played: PlayedGame) -> str:
        """Stores the cards, and the moves if they are the best answer yet. Returns the file.

        A store holds only answers, so the moves of an unfinished game go into a file of their own.
        """
        unfinished = Result(verdict=Verdict.UNDECIDED, message="saved from the table")
        result = unsearched(played.position, played.moves) or unfinished
        row = Row.of(played.deal, result)
        self._check_links(row.variant, row.id)
        with closing(self._store) as store:
            store.save([row])
        if not row.file:
            raise BadRequest(row.store_error)
        path, position = self._moves_file(row.variant, row.id), played.position
        finished = position.goal_met and not position.legal_moves()
        if finished or not played.moves:
            return row.file
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(str(path), "".join(f"{move}\n" for move in played.moves))
        except OSError as error:
            raise BadRequest(f"cannot write {path}: {error.strerror or error}") from None
        return str(path)

    def _moves_file(self, variant: Variant, deal_id: str) -> Path:
        return self._folder / variant.value / f"moves_cards{deal_id}"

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
        unfinished = self._moves_file(variant, deal_id).is_file()
        return SavedGame(variant=variant, id=deal_id, name=name, summary=summary, unfinished=unfinished)

    def _check_links(self, variant: Variant, deal_id: str) -> None:
        """Raises BadRequest if a file of this deal resolves outside the games folder."""
        files = self._store.files(variant, deal_id) if isinstance(self._store, Folder) else ()
        for file in (*files, self._moves_file(variant, deal_id)):
            if not Path(file).resolve().is_relative_to(self._folder):
                raise BadRequest("that file is a link that leads out of the games folder")
