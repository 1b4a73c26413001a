"""Which searches Spider runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games.spider import board, judgement, moves
from solvitaire.engine.games.spider.moves import Rule
from solvitaire.engine.games.spider.packing import pack, proved_rules
from solvitaire.engine.interface import provide
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Found, Step, Track, for_slices, in_turns

__all__ = ["Rule", "credit", "decide", "pack", "proved_rules", "rehearsal", "shorten"]

provide(
    board.GAME,
    moves=moves.moves,
    play=board.play,
    won=board.won,
    key=board.key,
    standing=board.standing,
    hopeless=judgement.hopeless,
    estimate=judgement.estimate,
    appraise=judgement.appraise,
    lane=judgement.lane,
    credit_cost=judgement.credit_cost,
)


FIRST_WIDTH = {1: 12, 2: 30, 4: 100}
FIRST_CREDIT = 2900
WANDERING, TURNS_TO_WAIT = 200, 12


def decide(job: Job) -> Track:
    """A beam that fails has filled up with variations of one dead end. Noise cures that sooner than width."""
    return _search(job, growth=1.7, noise=25)


def shorten(job: Job) -> Track:
    return _search(job, growth=3, noise=4)


def _search(job: Job, growth: float, noise: int) -> Track:
    """Beams win nearly every deal. The complete search is for small positions, where it can prove a loss."""
    for_beams, for_proof = job.share(7, 1)
    hunt, width = (
        pack(job.deal, job.aim, Rule.ONE_GAP | Rule.FEW_SPLITS),
        FIRST_WIDTH[job.deal.variant.number],
    )
    hunt.game["sorts_moves"] = False
    beams = wider_beams(for_beams, [hunt], width, growth=growth, offers=4, patience=12, noise=noise)
    yield from for_slices(8, beams)
    yield from in_turns((30, beams), (1, _unhurried(exhaustive(for_proof, pack(job.deal, job.aim)))))


def _unhurried(track: Track) -> Track:
    """A depth-first line can wander for thousands of moves. Then the beams get time to find a better one."""
    for event in track:
        if isinstance(event, Found) and len(event.line) > WANDERING:
            yield from [Step("waiting", None, 0)] * TURNS_TO_WAIT
        yield event


def credit(job: Job) -> Track:
    return credit_search(job, pack(job.deal, job.aim), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Track]:
    puzzle = pack(job.deal, job.aim)
    return beam(job, puzzle, 1), depth_first(job, puzzle)
