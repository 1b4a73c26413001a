"""Which searches Spider runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games.spider import bounds, heuristic, moves, state
from solvitaire.engine.games.spider.codec import encode, proved_pruning
from solvitaire.engine.games.spider.moves import PruningRule
from solvitaire.engine.interface import register
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Found, Search, Step, for_slices, in_turns

__all__ = ["PruningRule", "credit", "decide", "encode", "proved_pruning", "rehearsal", "shorten"]

register(
    state.GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    dominance=moves.dominance,
    cannot_win=bounds.cannot_win,
    estimate=heuristic.estimate,
    estimate_after=heuristic.estimate_after,
    lane=heuristic.lane,
    credit_cost=heuristic.credit_cost,
)


FIRST_WIDTH = {1: 12, 2: 30, 4: 100}
FIRST_CREDIT = 2900
WANDERING, TURNS_TO_WAIT = 200, 12


def decide(job: Job) -> Search:
    """A beam that fails has filled up with variations of one dead end. Noise cures that sooner than width."""
    return _search(job, growth=1.7, noise=25)


def shorten(job: Job) -> Search:
    return _search(job, growth=3, noise=4)


def _search(job: Job, growth: float, noise: int) -> Search:
    """Beams win nearly every deal. The complete search is for small positions, where it can prove a loss."""
    for_beams, for_proof = job.share(7, 1)
    pruned, width = (
        encode(job.deal, job.target, PruningRule.ONE_GAP | PruningRule.FEW_SPLITS),
        FIRST_WIDTH[job.deal.variant.number],
    )
    pruned.game["sorts_moves"] = False
    beams = wider_beams(for_beams, [pruned], width, growth=growth, offers=4, patience=12, noise=noise)
    yield from for_slices(8, beams)
    yield from in_turns((30, beams), (1, _unhurried(exhaustive(for_proof, encode(job.deal, job.target)))))


def _unhurried(search: Search) -> Search:
    """A depth-first line can wander for thousands of moves. Then the beams get time to find a better one."""
    for event in search:
        if isinstance(event, Found) and len(event.line) > WANDERING:
            yield from [Step("waiting", None, 0)] * TURNS_TO_WAIT
        yield event


def credit(job: Job) -> Search:
    return credit_search(job, encode(job.deal, job.target), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Search]:
    encoded = encode(job.deal, job.target)
    return beam(job, encoded, 1), depth_first(job, encoded)
