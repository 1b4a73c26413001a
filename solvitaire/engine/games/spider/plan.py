"""Which searches Spider runs, and when."""

from collections.abc import Callable
from functools import partial

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.games.spider import bounds, codec, heuristic, moves, state
from solvitaire.engine.games.spider.codec import ENCODING
from solvitaire.engine.games.spider.state import PruningRule
from solvitaire.engine.interface import register
from solvitaire.engine.plan import Plan
from solvitaire.engine.search.beam import NOTHING_DROPPED, Window, beam, wider_beams
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Delay, DelayedSearch, Found, Search, for_slices, in_turns

register(state.GAME, codec, moves, bounds, heuristic)

FIRST_WIDTH = {1: 12, 2: 30, 4: 100}
NARROW = {1: (5, Window(3, 2)), 2: (10, Window(3, 2)), 4: (30, Window(2, 2))}
"""By suits: the width of the first narrow beam, and the lanes that these beams search."""
NARROW_PASSES, NARROW_GROWTH = 10, 1.3
OFFERS, PATIENCE, NOISE = 4, 12, 25
FIRST_CREDIT = 2900
LONG_LINE, SLICES_TO_WAIT = 200, 12


def decide(job: Job) -> Search:
    """A beam that fails has filled up with variations of one dead end. Noise cures that sooner than width."""

    def beams(share: Job) -> Search:
        if job.target.clear and not job.target.scored:
            yield from _narrow_beams(share)
        yield from _wide_beams(share, growth=1.7, noise=NOISE)

    return _search(job, beams)


def shorten(job: Job) -> Search:
    return _search(job, partial(_wide_beams, growth=3, noise=4))


def _search(job: Job, make_beams: Callable[[Job], Search]) -> Search:
    """Beams win nearly every deal. The complete search is for small positions, where it can prove a loss."""
    for_beams, for_proof = job.share(7, 1)
    beams = make_beams(for_beams)
    yield from for_slices(8, beams)
    complete = exhaustive(for_proof, ENCODING.encode(job.deal, job.target))
    yield from in_turns((30, beams), (1, delay_long_lines(complete)))


def _narrow_beams(job: Job) -> Search:
    """They deal when the table gets no tidier, and never go back. That is quicker, but takes more moves."""
    encoded, (width, window) = _for_beams(job), NARROW[job.deal.variant.number]
    for attempt in range(NARROW_PASSES):
        ending = yield from beam(
            job,
            encoded,
            round(width * NARROW_GROWTH**attempt),
            offers=OFFERS,
            patience=PATIENCE + attempt,
            noise=NOISE if attempt or job.seed else 0,
            seed=attempt << 40,
            window=window,
        )
        if ending == NOTHING_DROPPED:
            return


def _wide_beams(job: Job, growth: float, noise: int) -> Search:
    encoded, width = _for_beams(job), FIRST_WIDTH[job.deal.variant.number]
    return wider_beams(job, [encoded], width, growth=growth, offers=OFFERS, patience=PATIENCE, noise=noise)


def _for_beams(job: Job) -> EncodedDeal:
    pruning = ENCODING.proved_pruning(job.deal, job.target) | PruningRule.FEW_SPLITS
    return ENCODING.encode(job.deal, job.target, pruning, sorts_moves=False)


def delay_long_lines(search: Search) -> DelayedSearch:
    """A depth-first line can be thousands of moves long. Then the beams get time to find a better one."""
    for event in search:
        if isinstance(event, Found) and len(event.line) > LONG_LINE:
            yield Delay(SLICES_TO_WAIT)
        yield event


PLAN = Plan(
    ENCODING,
    decide=decide,
    shorten=shorten,
    first_credit=FIRST_CREDIT,
    later_searches=lambda job: [depth_first(job, ENCODING.encode(job.deal, job.target))],
)
