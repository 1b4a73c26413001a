"""Which searches Spider runs, and when."""

from solvitaire.engine.games.spider import bounds, codec, heuristic, moves, state
from solvitaire.engine.games.spider.codec import ENCODING
from solvitaire.engine.games.spider.state import PruningRule
from solvitaire.engine.interface import register
from solvitaire.engine.plan import Plan
from solvitaire.engine.search.beam import wider_beams
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Delay, DelayedSearch, Found, Search, for_slices, in_turns

register(state.GAME, codec, moves, bounds, heuristic)

FIRST_WIDTH = {1: 12, 2: 30, 4: 100}
FIRST_CREDIT = 2900
LONG_LINE, SLICES_TO_WAIT = 200, 12


def decide(job: Job) -> Search:
    """A beam that fails has filled up with variations of one dead end. Noise cures that sooner than width."""
    return _search(job, growth=1.7, noise=25)


def shorten(job: Job) -> Search:
    return _search(job, growth=3, noise=4)


def _search(job: Job, growth: float, noise: int) -> Search:
    """Beams win nearly every deal. The complete search is for small positions, where it can prove a loss."""
    for_beams, for_proof = job.share(7, 1)
    pruning = ENCODING.proved_pruning(job.deal, job.target) | PruningRule.FEW_SPLITS
    pruned, width = (
        ENCODING.encode(job.deal, job.target, pruning, sorts_moves=False),
        FIRST_WIDTH[job.deal.variant.number],
    )
    beams = wider_beams(for_beams, [pruned], width, growth=growth, offers=4, patience=12, noise=noise)
    yield from for_slices(8, beams)
    complete = exhaustive(for_proof, ENCODING.encode(job.deal, job.target))
    yield from in_turns((30, beams), (1, delay_long_lines(complete)))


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
