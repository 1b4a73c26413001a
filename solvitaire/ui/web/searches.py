"""Searches that run beside the server, each in a thread of its own, and report as they go."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar
from uuid import uuid4

from pydantic import Field

from solvitaire import solving
from solvitaire.rules import CLEAR, Deal, Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits, Strategy, Watch, default_memory
from solvitaire.ui.web.game import Game, Message

MAX_SEARCHES = 4
REPORT_SECONDS = 0.1

T = TypeVar("T")


class Busy(Exception):
    """As many searches are running as are allowed."""


class Question(Game):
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


class Answer(Message):
    phase: Literal["done"]
    verdict: Verdict
    moves: list[str]
    optimal: bool
    score: int
    seconds: float
    message: str


@dataclass
class Search:
    deal: Deal
    limits: Limits
    id: str = field(default_factory=lambda: uuid4().hex)
    watch: Watch = field(default_factory=Watch)


@dataclass
class _Kernel:
    """One game's compiled search. Compiling cannot be stopped, so all searches wait for the same run."""

    compiling: threading.Event
    ready: Future[None]


class Searches:
    """Only the server's event loop may call these methods."""

    def __init__(self) -> None:
        self.running: dict[str, Search] = {}
        self._kernels: dict[tuple[Variant, Strategy], _Kernel] = {}

    @contextmanager
    def begin(self, question: Question) -> Iterator[Search]:
        """Holds one of the places for a search, and stops the search on leaving, whatever the cause."""
        if len(self.running) >= MAX_SEARCHES:
            raise Busy(f"{MAX_SEARCHES} searches are running already; cancel one, or try again soon")
        search = Search(_deal(question), _limits(question))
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
        for search in self.running.values():
            search.watch.stop()

    async def reports(self, search: Search) -> AsyncIterator[Progress | Answer]:
        kernel = self._kernel(search)
        while not (kernel.ready.done() or search.watch.stopped):
            yield _progress(search, "compiling" if kernel.compiling.is_set() else "starting")
            await asyncio.sleep(REPORT_SECONDS)
        if search.watch.stopped:
            yield _answer(Result(verdict=Verdict.UNDECIDED, message="stopped"))
            return
        result = asyncio.wrap_future(_in_thread(solving.solve, search.deal, search.limits, search.watch))
        while not result.done():
            yield _progress(search, "searching")
            await asyncio.wait([result], timeout=REPORT_SECONDS)
        error = result.exception()
        yield _answer(Result(verdict=Verdict.ERROR, message=str(error)) if error else result.result())

    def _kernel(self, search: Search) -> _Kernel:
        key = search.deal.variant, search.limits.strategy
        if key not in self._kernels:
            compiling = threading.Event()
            ready = _in_thread(
                solving.warm_up, search.deal.variant, search.limits, lambda *_: compiling.set()
            )
            self._kernels[key] = _Kernel(compiling, ready)
        return self._kernels[key]


def _deal(question: Question) -> Deal:
    deal = question.played().position.as_deal()
    return replace(deal, goal=CLEAR) if question.check and deal.goal.open_ended else deal


def _limits(question: Question) -> Limits:
    return Limits(
        time_limit=question.time_limit,
        improve=question.improve,
        strategy=question.strategy,
        threads=1 if question.check else max(1, (os.cpu_count() or 1) - 1),  # One core is the browser's.
        memory=default_memory() // MAX_SEARCHES,
    )


def _in_thread(function: Callable[..., T], *arguments: object) -> Future[T]:
    """Unlike an executor's threads, this one does not keep the program from ending while it compiles."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="table search", daemon=True).start()
    return future


def _progress(search: Search, phase: Literal["starting", "compiling", "searching"]) -> Progress:
    counters = {name: getattr(search.watch, name) for name in Progress.model_fields.keys() - {"phase", "id"}}
    return Progress(phase=phase, id=search.id, **counters)


def _answer(result: Result) -> Answer:
    return Answer(
        phase="done",
        verdict=result.verdict,
        moves=list(map(str, result.moves)),
        optimal=result.optimal,
        score=result.score,
        seconds=result.seconds,
        message=result.message,
    )
