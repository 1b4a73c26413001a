"""`solvitaire.solve_many`."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from solvitaire.batch.chunks import Item, ListChunk
from solvitaire.batch.local import LocalRunner, all_cores
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.store.row import Row

_DEFAULTS = Limits()


def solve_many(
    deals: Iterable[Deal | BadFile], limits: Limits = _DEFAULTS, jobs: int | None = None
) -> Iterator[Result]:
    """A result for each deal, in their order, found on `jobs` cores: by default, all.

    `limits.memory` is for all of them together. A BadFile, as `read_deals` yields it, gets an `error`.
    """
    if jobs is not None and jobs < 1:
        raise ValueError("jobs must be at least 1")
    waiting: deque[Deal | BadFile] = deque()
    finished: defaultdict[int, list[Item]] = defaultdict(list)  # By the identity of the deal.

    def read() -> Iterator[Deal | BadFile]:
        for deal in deals:
            if not isinstance(deal, Deal | BadFile):
                raise TypeError(f"solve_many takes deals, not {type(deal).__name__}")
            waiting.append(deal)
            yield deal

    for chunk, items in LocalRunner(limits, jobs=jobs or all_cores()).run_chunks(read(), _without_cards):
        assert isinstance(chunk, ListChunk)
        for deal, item in zip(chunk.entries, items, strict=True):
            finished[id(deal)].append(item)
        while waiting and (key := id(waiting[0])) in finished:
            waiting.popleft()
            item = finished[key].pop()
            if not finished[key]:
                del finished[key]
            yield item.result() if isinstance(item, Row) else Result(verdict=Verdict.ERROR, message=str(item))


def _without_cards(items: Sequence[Item]) -> Sequence[Item]:
    for item in items:
        if isinstance(item, Row):
            item.cards = ""
    return items
