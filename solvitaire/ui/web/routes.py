"""The routes that the page calls. /api/openapi.json describes them."""

from collections.abc import AsyncIterable, AsyncIterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.concurrency import run_in_threadpool

from solvitaire.rules import ALL_VARIANTS, Variant
from solvitaire.settings import Settings, load_settings, update_settings
from solvitaire.store.folder import ID_PATTERN
from solvitaire.ui.web import editor
from solvitaire.ui.web.card_files import Files, OpenedFiles, Uploads, files_of, open_files
from solvitaire.ui.web.corrections import CorrectionRequest, NamedCard, named_cards, with_corrected_card
from solvitaire.ui.web.dailies import Daily, all_dailies
from solvitaire.ui.web.game_state import Game, Message
from solvitaire.ui.web.naming import NextBoardRequest, RevealRequest, with_next_board, with_revealed_card
from solvitaire.ui.web.new_game import DealRequest, NewGame, new_game
from solvitaire.ui.web.plans import PlanRequest, PlanResult, next_plan
from solvitaire.ui.web.position_view import View, view
from solvitaire.ui.web.saved_games import SavedGamePage, SavedGames
from solvitaire.ui.web.screenshots import ReadBoard, read_screenshot
from solvitaire.ui.web.searches import Progress, Searches, SearchRequest, SearchResult, solve_from_position
from solvitaire.ui.web.variants import VariantInfo, variant_info


class ErrorMessage(Message):
    detail: str


class Stored(Message):
    file: str


router = APIRouter(
    prefix="/api", responses={"4XX": {"model": ErrorMessage, "description": "Refused, and why"}}
)


async def _saved_games(request: Request) -> SavedGames:
    saved_games: SavedGames = request.app.state.saved_games
    return saved_games


async def _searches(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


SavedGamesDep = Annotated[SavedGames, Depends(_saved_games)]
SearchesDep = Annotated[Searches, Depends(_searches)]
DealId = Annotated[str, Path(pattern=f"^{ID_PATTERN}$")]


async def _search_reports(
    request: SearchRequest, searches: SearchesDep
) -> AsyncIterator[AsyncIterator[Progress | SearchResult]]:
    with searches.begin(request) as search:
        yield searches.reports(search, partial(solve_from_position, request))


async def _plan_reports(
    request: PlanRequest, searches: SearchesDep
) -> AsyncIterator[AsyncIterator[Progress | PlanResult]]:
    with searches.begin(request) as search:
        yield searches.reports(search, partial(next_plan, request))


@router.get("/variants")
def variants() -> list[VariantInfo]:
    """The games, with their options and layouts."""
    return list(map(variant_info, ALL_VARIANTS))


@router.get("/dailies")
def dailies() -> list[Daily]:
    """The real daily challenges that `/deal` can deal."""
    return all_dailies()


@router.post("/deal")
def deal(request: DealRequest) -> NewGame:
    """A new game."""
    return new_game(request)


@router.post("/view")
async def position(game: Game) -> View:
    """The position after the moves, and the moves that it allows. An illegal move is refused."""
    return view(game.played())


@router.post("/reveal")
def reveal(request: RevealRequest) -> Game:
    """Names a `??` that has turned up."""
    return with_revealed_card(request)


@router.post("/next-board")
def next_board(request: NextBoardRequest) -> Game:
    """Names the cards of the board that a series has come to."""
    return with_next_board(request)


@router.post("/named-cards")
def correctable_cards(game: Game) -> list[NamedCard]:
    """The cards that can be corrected, each with its place."""
    return named_cards(game)


@router.post("/corrections")
def correct(request: CorrectionRequest) -> Game:
    """Puts a misnamed card right. The moves are kept as far as they are still legal."""
    return with_corrected_card(request)


@router.post("/searches")
async def search(
    reports: Annotated[AsyncIterator[Progress | SearchResult], Depends(_search_reports)],
) -> AsyncIterable[Progress | SearchResult]:
    """Searches, and sends a line of progress ten times a second, then the answer. Disconnecting ends it."""
    async for report in reports:
        yield report


@router.post("/plans")
async def plan(
    reports: Annotated[AsyncIterator[Progress | PlanResult], Depends(_plan_reports)],
) -> AsyncIterable[Progress | PlanResult]:
    """Like a search, but answers with the explorer's plan: what to undo, and then what to play."""
    async for report in reports:
        yield report


@router.delete("/searches/{search_id}")
async def stop(search_id: str, searches: SearchesDep) -> None:
    """Ends a search, which then answers with the best that it has found."""
    searches.stop(search_id)


@router.post("/open")
def open_uploads(uploads: Uploads) -> OpenedFiles:
    """Reads the text of card files, or of a card file and its solution."""
    return open_files(uploads)


@router.post("/files")
def files(game: Game) -> Files:
    """The text of the game's card file and solution file."""
    return files_of(game.played())


@router.get("/games")
def stored_games(
    saved_games: SavedGamesDep, variant: Variant | None = None, skip: Annotated[int, Query(ge=0)] = 0
) -> SavedGamePage:
    """A page of the games folder."""
    return saved_games.listing(variant, skip)


@router.get("/games/{variant}/{deal_id}")
def stored_game(saved_games: SavedGamesDep, variant: Variant, deal_id: DealId) -> Game:
    """A stored deal, with the moves of its solution."""
    return saved_games.load(variant, deal_id)


@router.get("/games/{variant}/{deal_id}/unfinished")
def unfinished_game(saved_games: SavedGamesDep, variant: Variant, deal_id: DealId) -> Game:
    """A stored deal, with the moves of the unfinished game that was kept last."""
    return saved_games.load_unfinished(variant, deal_id)


@router.post("/games")
def store_game(saved_games: SavedGamesDep, game: Game) -> Stored:
    """Stores the game in the games folder. A better solution that is there already stays."""
    return Stored(file=saved_games.save(game.played()))


@router.get("/boards/{variant}")
def blank_board(variant: Variant) -> editor.Board:
    """An opening layout of unseen cards, for the editor."""
    return editor.blank(variant)


@router.post("/boards")
def board(game: Game) -> editor.Board:
    """The position after the moves, for the editor."""
    return editor.board_of(game.played().position.as_deal())


@router.post("/boards/review")
def review_board(board: editor.Board) -> editor.BoardReview:
    """Which cards are left, and the board's card file or what is wrong with it."""
    return editor.review(board)


@router.post("/screenshots")
async def screenshot(request: Request, variant: Variant | None = None) -> ReadBoard:
    """Reads the picture in the body, for the editor. `variant` tells the draw count, if it is that game."""
    return await run_in_threadpool(read_screenshot, await request.body(), variant)


@router.get("/settings")
def settings() -> Settings:
    """The user's settings file."""
    return load_settings()


@router.patch("/settings")
def change_settings(changes: Settings) -> Settings:
    """Saves the settings that are given, and keeps the others."""
    return update_settings(**changes.model_dump(exclude_unset=True))
