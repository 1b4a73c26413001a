"""The web application: the routes, the static page, and the error responses.

Run as a module, it prints the OpenAPI description of the routes.
"""

import json
import mimetypes
from functools import partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from solvitaire.formats.text import BadFile
from solvitaire.rules import IllegalMove, InvalidDeal
from solvitaire.settings import BadSettings
from solvitaire.ui.web.game_state import BadRequest
from solvitaire.ui.web.routes import router
from solvitaire.ui.web.same_origin import SameOriginMiddleware
from solvitaire.ui.web.saved_games import SavedGames
from solvitaire.ui.web.screenshots import MAX_SCREENSHOT
from solvitaire.ui.web.searches import Searches, TooManySearches
from solvitaire.ui.web.wording import validation_message

MAX_REQUEST = 2_000_000
"""Bytes: room for the page's 1 MB of files, once JSON has escaped their line ends."""
MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Windows' registry may have others, and a browser refuses a module that comes as plain text."""


def create_app(games: Path) -> FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(
        title="Solvitaire table",
        version=version("solvitaire"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both viewers load their scripts from the network.
        redoc_url=None,
    )
    app.state.saved_games = SavedGames(games)
    app.state.searches = Searches()
    app.include_router(router)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(_with_body_limits)
    app.add_middleware(SameOriginMiddleware)
    for fault in (BadRequest, BadFile, BadSettings, IllegalMove, InvalidDeal, RequestValidationError):
        app.add_exception_handler(fault, partial(_error_response, 422))
    app.add_exception_handler(TooManySearches, partial(_error_response, 429))
    return app


def _with_body_limits(app: ASGIApp) -> ASGIApp:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        limit = MAX_SCREENSHOT if scope.get("path") == "/api/screenshots" else MAX_REQUEST
        await RequestBodyLimitMiddleware(app, max_body_size=limit)(scope, receive, send)

    return limited


async def _error_response(status: int, request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": validation_message(error.errors()[0])}, status)
    return JSONResponse({"detail": str(error)}, status)


if __name__ == "__main__":
    print(json.dumps(create_app(Path("games")).openapi()))
