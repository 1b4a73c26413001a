"""Which searches FreeCell runs, and when."""

from solvitaire.engine.games.freecell import bounds, codec, heuristic, moves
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

register(GAME, codec, moves, bounds, heuristic)

SLICES_A_TRY = (1, 1, 1, 1, 2, 2, 4, 4, 8, 16, 32, 64, 256, 1024)
NOISE = 16
FIRST_WIDTH, FIRST_CREDIT = 64, 400


def decide(job: Job) -> Search:
    """Restarts with noise, since a deal that outlasts the first try is seldom hard in another order."""
    encoded = ENCODING.encode(job.deal, job.target)
    for attempt, slices in enumerate(SLICES_A_TRY):
        noise = NOISE if attempt or job.seed else 0
        yield from for_slices(slices, best_first(job, encoded, noise=noise, seed=attempt << 40))
    searching, proving = job.share(7, 1)
    yield from in_turns((1, best_first(searching, encoded, noise=NOISE)), (1, exhaustive(proving, encoded)))


def shorten(job: Job) -> Search:
    return wider_beams(job, [ENCODING.encode(job.deal, job.target, weights=SHORT)], FIRST_WIDTH, growth=4)


PLAN = Plan(
    ENCODING,
    decide=decide,
    shorten=shorten,
    first_credit=FIRST_CREDIT,
    brief_slices=SLICES_A_TRY[0],
    later_searches=lambda job: [depth_first(job, ENCODING.encode(job.deal, job.target))],
)
