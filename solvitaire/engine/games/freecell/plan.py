"""Which searches FreeCell runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games.freecell import bounds, heuristic, moves
from solvitaire.engine.games.freecell.codec import encode, proved_pruning
from solvitaire.engine.games.freecell.state import GAME, PruningRule
from solvitaire.engine.games.freecell.weights import SHORT
from solvitaire.engine.interface import register
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.best_first import best_first
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search, for_slices, in_turns

__all__ = ["PruningRule", "credit", "decide", "encode", "proved_pruning", "rehearsal", "shorten"]

register(
    GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    cannot_win=bounds.cannot_win,
    estimate=heuristic.estimate,
    credit_cost=heuristic.credit_cost,
)

SLICES_A_TRY = (1, 1, 1, 1, 2, 2, 4, 4, 8, 16, 32, 64, 256, 1024)
NOISE = 16
FIRST_WIDTH, FIRST_CREDIT = 64, 400


def decide(job: Job) -> Search:
    """Most deals fall to the first try. One that does not is seldom hard: the search has only gone astray."""
    encoded = encode(job.deal, job.target)
    for attempt, slices in enumerate(SLICES_A_TRY):
        noise = NOISE if attempt or job.seed else 0
        yield from for_slices(slices, best_first(job, encoded, noise=noise, seed=attempt << 40))
    searching, proving = job.share(7, 1)
    yield from in_turns((1, best_first(searching, encoded, noise=NOISE)), (1, exhaustive(proving, encoded)))


def shorten(job: Job) -> Search:
    return wider_beams(job, [encode(job.deal, job.target, weights=SHORT)], FIRST_WIDTH, growth=4)


def credit(job: Job) -> Search:
    return credit_search(job, encode(job.deal, job.target), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Search]:
    encoded = encode(job.deal, job.target)
    return best_first(job, encoded), beam(job, encoded, 1), depth_first(job, encoded)
