"""Which searches FreeCell runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games.freecell import bounds, judgement, moves
from solvitaire.engine.games.freecell.board import GAME, Rule
from solvitaire.engine.games.freecell.packing import pack, proved_rules
from solvitaire.engine.games.freecell.weights import SHORT
from solvitaire.engine.interface import provide
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.best_first import best_first
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Track, for_slices, in_turns

__all__ = ["Rule", "credit", "decide", "pack", "proved_rules", "rehearsal", "shorten"]

provide(
    GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    hopeless=bounds.hopeless,
    estimate=judgement.estimate,
    credit_cost=judgement.credit_cost,
)

SLICES_A_TRY = (1, 1, 1, 1, 2, 2, 4, 4, 8, 16, 32, 64, 256, 1024)
NOISE = 16
FIRST_WIDTH, FIRST_CREDIT = 64, 400


def decide(job: Job) -> Track:
    """Most deals fall to the first try. One that does not is seldom hard: the search has only gone astray."""
    puzzle = pack(job.deal, job.aim)
    for attempt, slices in enumerate(SLICES_A_TRY):
        noise = NOISE if attempt or job.seed else 0
        yield from for_slices(slices, best_first(job, puzzle, noise=noise, seed=attempt << 40))
    hunting, proving = job.share(7, 1)
    yield from in_turns((1, best_first(hunting, puzzle, noise=NOISE)), (1, exhaustive(proving, puzzle)))


def shorten(job: Job) -> Track:
    return wider_beams(job, [pack(job.deal, job.aim, weights=SHORT)], FIRST_WIDTH, growth=4)


def credit(job: Job) -> Track:
    return credit_search(job, pack(job.deal, job.aim), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Track]:
    puzzle = pack(job.deal, job.aim)
    return best_first(job, puzzle), beam(job, puzzle, 1), depth_first(job, puzzle)
