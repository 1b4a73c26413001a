"""Which searches TriPeaks runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games import rows
from solvitaire.engine.games.tripeaks import bounds, peaks
from solvitaire.engine.games.tripeaks.peaks import Rule, pack, proved_rules
from solvitaire.engine.interface import provide
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Track

__all__ = ["Rule", "credit", "decide", "pack", "proved_rules", "rehearsal", "shorten"]

FIRST_CREDIT = 60

provide(
    peaks.GAME,
    moves=peaks.moves,
    play=peaks.play,
    won=peaks.won,
    key=peaks.key,
    standing=peaks.standing,
    hopeless=bounds.hopeless,
    credit_cost=rows.credit_cost,
)


def decide(job: Job) -> Track:
    return rows.search(job, pack(job.deal, job.aim))


shorten = decide


def credit(job: Job) -> Track:
    return credit_search(job, pack(job.deal, job.aim), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Track]:
    return [depth_first(job, pack(job.deal, job.aim))]
