"""The one function that turns a chunk into results. The local pool and the Celery task both call it."""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import wait
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from solvitaire import solving
from solvitaire.batch.chunks import Chunk, Item, Loaded, assumptions
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import this_solver
from solvitaire.solving import Limits, Watch
from solvitaire.solving.answer import Answer
from solvitaire.solving.service import in_daemon_thread
from solvitaire.solving.shortening import under_clock
from solvitaire.store import Store
from solvitaire.store.best_result import needs_shortening
from solvitaire.store.row import Row

if TYPE_CHECKING:
    from solvitaire.solving.deal_records import Deals

CHUNK_SECONDS = 0.2
"""How long a chunk is meant to take: long enough that its few milliseconds of setting up count for little."""
REPORT_SECONDS = 0.5
"""A chunk that takes longer reports what it has, and does so again at this interval."""
MAX_CHUNK = 2000


@dataclass(frozen=True)
class Settings:
    """What all the chunks of a run share."""

    limits: Limits
    store: Store | None = None
    force: bool = False
    """Search even if the store has an answer."""


class Progress(NamedTuple):
    items: Sequence[Item]
    """The next deals of the chunk, in order, with their results saved."""
    assumptions: dict[str, str] = {}  # noqa: RUF012
    held: int = 0
    """How many deals after those are still to come. Any beyond them are handed back."""
    compiling: str = ""
    """The game whose solver the search is waiting for, if any."""


def next_chunk_size(deals: int, seconds: float) -> int:
    """After so many deals took so long. It grows with care, since a few deals may have been easy by luck."""
    return max(1, min(int(deals * CHUNK_SECONDS / max(seconds, 1e-6)), 4 * deals, MAX_CHUNK))


def solve_chunk(
    chunk: Chunk, settings: Settings, watch: Watch, *, hand_back: bool, after: float = 0
) -> Generator[Progress, None, None]:
    """Reads the deals, looks them up, searches the rest, and saves the results.

    With `hand_back`, a slow chunk keeps only the deal that it is searching, so that others can take the
    rest; `after` so many seconds, if given. Stopping the watch does the same, and ends that search with the
    best that it has found. Closing the iterator ends the search, and saves nothing of it.
    """
    loaded = chunk.load()
    search = _Search(loaded, needing_a_search(loaded, settings), settings.limits, watch)
    reported, slow_at = 0, time.monotonic() + after
    try:
        while True:
            finished = search.wait(REPORT_SECONDS)
            if (hand_back and time.monotonic() >= slow_at) or watch.stopped:
                search.drop_unstarted()
            done, searched = search.collect()
            if settings.store and searched:
                settings.store.save(searched)
            items, end = loaded.items[reported:done], done if finished else search.end
            notices = assumptions(chunk[reported:done], items)
            yield Progress(items, notices, end - done, search.compiling())
            if (reported := done) == end:
                return
    except BaseException:
        watch.stop()
        raise


def needing_a_search(loaded: Loaded, settings: Settings) -> dict[int, Row]:
    """By place. The others get their stored answers, once those have been replayed."""
    rows = {place: item for place, item in enumerate(loaded.items) if isinstance(item, Row)}
    if not settings.store or settings.force:
        return rows
    settings.store.load(list(rows.values()), settings.limits)
    for row in refuted(loaded, {place: row for place, row in rows.items() if row.stored}):
        row.stored = False
    for row in rows.values():
        if row.stored and needs_shortening(row, under_clock(settings.limits, row.clock)):
            row.stored = False
    return {place: row for place, row in rows.items() if not row.stored}


def refuted(loaded: Loaded, rows: dict[int, Row]) -> Iterator[Row]:
    """Those of the rows, given by place, whose lines do not bear out their verdicts."""
    for variant, _, places in _like_deals(rows):
        claims = [(rows[place].verdict, rows[place].line) for place in places]
        holding = solving.check_claims(variant, claims, _DealsAt(loaded, places))
        yield from (rows[place] for place, holds in zip(places, holding, strict=True) if not holds)


def _like_deals(rows: dict[int, Row]) -> Iterator[tuple[Variant, int | None, list[int]]]:
    """The places of neighbours that have the same variant and clock."""
    for (variant, clock), places in groupby(rows, lambda place: (rows[place].variant, rows[place].clock)):
        yield variant, clock, list(places)


class _DealsAt(NamedTuple):
    """Some deals of a chunk, as a `solving.DealBatch`."""

    loaded: Loaded
    places: list[int]

    def records(self) -> "Deals":
        return self.loaded.records(self.places)

    def deal(self, number: int, /) -> Deal:
        return self.loaded.deal(self.places[number])


class _Search:
    """Searches the deals in order, on a thread of its own, so that a long search holds up no report."""

    def __init__(self, loaded: Loaded, rows: dict[int, Row], limits: Limits, watch: Watch) -> None:
        self._rows, self._limits, self._watch = rows, limits, watch
        self._unanswered = deque(rows)
        self._answers: deque[Answer] = deque()
        """For the first of the unanswered places."""
        self.end = len(loaded.items)
        """The deals from here on are handed back."""
        self._thread = in_daemon_thread("search", self._search, loaded)

    def wait(self, seconds: float) -> bool:
        """Returns whether no more answers will come."""
        if not wait([self._thread], seconds).done:
            return False
        self._thread.result()
        return True

    def drop_unstarted(self) -> None:
        if (current := len(self._answers)) < len(self._unanswered):
            self.end = min(self.end, self._unanswered[current] + 1)

    def collect(self) -> tuple[int, list[Row]]:
        """How many deals of the chunk are done, and the rows that have been answered since the last call."""
        rows, solver, limits = [], this_solver(), self._limits
        while self._answers and self._unanswered[0] < self.end:
            row = self._rows[self._unanswered.popleft()]
            row.set_answer(self._answers.popleft(), solver, under_clock(limits, row.clock))
            rows.append(row)
        return min(self._unanswered[0], self.end) if self._unanswered else self.end, rows

    def compiling(self) -> str:
        waiting = self._watch.phase == "compiling" and self._unanswered
        return self._rows[self._unanswered[0]].variant.game if waiting else ""

    def _search(self, loaded: Loaded) -> None:
        for variant, clock, places in _like_deals(self._rows):
            limits = under_clock(self._limits, clock)
            answers = solving.solve_batch(variant, _DealsAt(loaded, places), limits, self._watch)
            for place in places:
                if place >= self.end or self._watch.stopped:
                    return
                self._answers.append(next(answers))
