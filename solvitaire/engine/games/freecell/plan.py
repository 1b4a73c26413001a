"""Which searches FreeCell runs, and when."""

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.games.freecell import bounds, codec, heuristic, lookahead, moves
from solvitaire.engine.games.freecell.codec import ENCODING
from solvitaire.engine.games.freecell.state import GAME
from solvitaire.engine.games.freecell.weights import SHORT
from solvitaire.engine.interface import register
from solvitaire.engine.plan import Plan
from solvitaire.engine.search.beam import wider_beams
from solvitaire.engine.search.best_first import best_first
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search, for_slices, in_turns

register(GAME, codec, moves, bounds, heuristic, lookahead)

BRIEF_SLICES = 2
SLICES_A_TRY = (1, 1, 1, 2, 2, 4, 4, 8, 16, 32, 64, 256, 1024)
NOISE = 16
PROVING_SHARE = {0: 8, 1: 4, 2: 1}
"""By the number of cells, where many deals are lost: the complete search's weight against the restarts."""
SLICES_WITH_FEW_CELLS, SLICES_BEFORE_PROVING = 32, sum(SLICES_A_TRY[:10])
FIRST_WIDTH, FIRST_CREDIT = 64, 400


def decide(job: Job) -> Search:
    """With few cells the first try is long, since it proves most losses, which a restart would begin anew."""
    encoded = ENCODING.encode(job.deal, job.target)
    searching, proving = job.share(7, 1)
    share = PROVING_SHARE.get(job.deal.free_cells)
    first = best_first(searching, encoded, noise=NOISE if job.seed else 0)
    yield from for_slices(SLICES_WITH_FEW_CELLS if share else BRIEF_SLICES, first)
    restarts = _restarts(searching, encoded)
    if not share:
        yield from for_slices(SLICES_BEFORE_PROVING, restarts)
    yield from in_turns((1, restarts), (share or 1, exhaustive(proving, encoded)))


def _restarts(job: Job, encoded: EncodedDeal) -> Search:
    """With noise, since a deal that outlasts the first try is seldom hard in another order."""
    for attempt, slices in enumerate(SLICES_A_TRY, 1):
        yield from for_slices(slices, best_first(job, encoded, noise=NOISE, seed=attempt << 40))
    yield from best_first(job, encoded, noise=NOISE)


def shorten(job: Job) -> Search:
    return wider_beams(job, [ENCODING.encode(job.deal, job.target, weights=SHORT)], FIRST_WIDTH, growth=4)


PLAN = Plan(
    ENCODING,
    decide=decide,
    shorten=shorten,
    first_credit=FIRST_CREDIT,
    brief_slices=BRIEF_SLICES,
    later_searches=lambda job: [depth_first(job, ENCODING.encode(job.deal, job.target))],
)
