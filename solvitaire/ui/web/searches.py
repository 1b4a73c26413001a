"""Searches that run beside the server, each in a thread of its own, and report as they go."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar
from uuid import uuid4

from pydantic import Field

from solvitaire.rules import CLEAR, Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits, Strategy, Watch, default_memory
from solvitaire.solving.service import LocalService, Solve, in_daemon_thread
from solvitaire.ui.web.game_state import Game, Message

MAX_SEARCHES = 4
REPORT_SECONDS = 0.1

T = TypeVar("T")


class TooManySearches(Exception):
    """As many searches are running as are allowed."""


class SearchRequest(Game):
    """Asks for a way to the goal from the position after the moves."""

    time_limit: float = Field(default=60, gt=0, le=3_600)
    improve: float = Field(default=0, ge=0, le=86_400)
    strategy: Strategy = "auto"
    check: bool = False
    """Only asks whether the game can be won: on one core, and not for the best score."""


class Progress(Message):
    """The engine's own counters."""

    phase: Literal["starting", "compiling", "searching"]
    id: str
    line: str
    """The search that is running now."""
    seconds: float
    nodes: int
    depth: int
    backed_out: int
    base_credit: int
    credit_left: int
    progress: float
    best_length: int | None
    """Of the best solution so far."""


class SearchResult(Message):
    phase: Literal["done"]
    verdict: Verdict
    moves: list[str]
    optimal: bool
    score: int
    seconds: float
    message: str


@dataclass
class Search:
    limits: Limits
    id: str = field(default_factory=lambda: uuid4().hex)
    watch: Watch = field(default_factory=Watch)


class Searches:
    """Only the server's event loop may call these methods."""

    def __init__(self) -> None:
        self.running: dict[str, Search] = {}
        self._service = LocalService()

    @contextmanager
    def begin(self, request: SearchRequest) -> Iterator[Search]:
        """Holds one of the places for a search, and stops the search on leaving, whatever the cause."""
        if len(self.running) >= MAX_SEARCHES:
            raise TooManySearches(
                f"{MAX_SEARCHES} searches are running already; cancel one, or try again soon"
            )
        request.played()  # An illegal move must be refused before the reports begin.
        search = Search(_limits(request))
        self.running[search.id] = search
        try:
            yield search
        finally:
            search.watch.stop()
            del self.running[search.id]

    def stop(self, search_id: str) -> None:
        if search := self.running.get(search_id):
            search.watch.stop()

    def stop_all(self) -> None:
        self._service.stop()

    async def reports(self, search: Search, job: Callable[[Solve, Limits], T]) -> AsyncIterator[Progress | T]:
        """Runs the job, and yields its progress and then its answer. It may solve any number of deals."""

        def solve(deal: Deal, limits: Limits) -> Result:
            return self._service.solve(deal, limits, search.watch)

        answer = asyncio.wrap_future(in_daemon_thread("table search", job, solve, search.limits))
        while not answer.done():
            yield _progress(search)
            await asyncio.wait([answer], timeout=REPORT_SECONDS)
        yield answer.result()


def solve_from_position(request: SearchRequest, solve: Solve, limits: Limits) -> SearchResult:
    deal = request.played().position.as_deal()
    deal = replace(deal, goal=CLEAR) if request.check and deal.goal.open_ended else deal
    return result_message(solve(deal, limits))


def _limits(request: SearchRequest) -> Limits:
    return Limits(
        time_limit=request.time_limit,
        improve=request.improve,
        strategy=request.strategy,
        threads=1 if request.check else max(1, (os.cpu_count() or 1) - 1),  # One core is the browser's.
        memory=default_memory() // MAX_SEARCHES,
    )


def _progress(search: Search) -> Progress:
    counters = {name: getattr(search.watch, name) for name in Progress.model_fields.keys() - {"id"}}
    return Progress(id=search.id, **counters)


def result_message(result: Result) -> SearchResult:
    return SearchResult(
        phase="done",
        verdict=result.verdict,
        moves=list(map(str, result.moves)),
        optimal=result.optimal,
        score=result.score,
        seconds=result.seconds,
        message=result.message,
    )
