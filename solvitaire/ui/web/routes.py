"""The routes that the page calls. /api/openapi.json describes them."""

from collections.abc import AsyncIterable, AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request

from solvitaire.rules import Variant
from solvitaire.settings import Settings, load_settings, update_settings
from solvitaire.ui.web import boards
from solvitaire.ui.web.files import Files, Opened, Uploads, files_of, open_files
from solvitaire.ui.web.game import Game, Message
from solvitaire.ui.web.orders import Dealt, Order, new_game
from solvitaire.ui.web.searches import Answer, Progress, Question, Search, Searches
from solvitaire.ui.web.shelf import ID, Listing, Shelf
from solvitaire.ui.web.view import Sighting, View, view, with_sighting


class Problem(Message):
    detail: str


class Stored(Message):
    file: str


router = APIRouter(prefix="/api", responses={"4XX": {"model": Problem, "description": "Refused, and why"}})


async def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


async def _searches(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


TheShelf = Annotated[Shelf, Depends(_shelf)]
TheSearches = Annotated[Searches, Depends(_searches)]


async def _begun(question: Question, searches: TheSearches) -> AsyncIterator[Search]:
    with searches.begin(question) as search:
        yield search


@router.post("/deal")
def deal(order: Order) -> Dealt:
    """A new game."""
    return new_game(order)


@router.post("/view")
async def position(game: Game) -> View:
    """The position after the moves, and the moves that it allows. An illegal move is refused."""
    return view(game.played())


@router.post("/reveal")
def reveal(sighting: Sighting) -> Game:
    """Names a `??` that has turned up."""
    return with_sighting(sighting)


@router.post("/searches")
async def search(
    begun: Annotated[Search, Depends(_begun)], searches: TheSearches
) -> AsyncIterable[Progress | Answer]:
    """Searches, and sends a line of progress ten times a second, then the answer. Hanging up ends it."""
    async for report in searches.reports(begun):
        yield report


@router.delete("/searches/{search_id}")
async def stop(search_id: str, searches: TheSearches) -> None:
    """Ends a search, which then answers with the best that it has found."""
    searches.stop(search_id)


@router.post("/open")
def open_uploads(uploads: Uploads) -> Opened:
    """Reads the text of card files, or of a card file and its solution."""
    return open_files(uploads)


@router.post("/files")
def files(game: Game) -> Files:
    """The text of the game's card file and solution file."""
    return files_of(game.played())


@router.get("/games")
def stored_games(
    shelf: TheShelf, variant: Variant | None = None, skip: Annotated[int, Query(ge=0)] = 0
) -> Listing:
    """A page of the games folder."""
    return shelf.listing(variant, skip)


@router.get("/games/{variant}/{deal_id}")
def stored_game(shelf: TheShelf, variant: Variant, deal_id: Annotated[str, Path(pattern=f"^{ID}$")]) -> Game:
    """A stored deal, with the moves of its solution."""
    return shelf.load(variant, deal_id)


@router.post("/games")
def store_game(shelf: TheShelf, game: Game) -> Stored:
    """Stores the game in the games folder. A better solution that is there already stays."""
    return Stored(file=str(shelf.save(game.played())))


@router.get("/boards/{variant}")
def blank_board(variant: Variant) -> boards.Board:
    """An opening layout of unseen cards, for the editor."""
    return boards.blank(variant)


@router.post("/boards")
def board(game: Game) -> boards.Board:
    """The position after the moves, for the editor."""
    return boards.board_of(game.played().position.as_deal())


@router.post("/boards/review")
def review_board(board: boards.Board) -> boards.Review:
    """Which cards are left, and the board's card file or what is wrong with it."""
    return boards.review(board)


@router.get("/settings")
def settings() -> Settings:
    """The user's settings file."""
    return load_settings()


@router.patch("/settings")
def change_settings(changes: Settings) -> Settings:
    """Saves the settings that are given, and keeps the others."""
    return update_settings(**changes.model_dump(exclude_unset=True))
