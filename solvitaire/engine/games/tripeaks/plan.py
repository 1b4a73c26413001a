"""Which searches TriPeaks runs, and when."""

from collections.abc import Iterable

from solvitaire.engine.games import rows
from solvitaire.engine.games.tripeaks import bounds, moves, state
from solvitaire.engine.games.tripeaks.codec import encode, proved_pruning
from solvitaire.engine.games.tripeaks.state import PruningRule
from solvitaire.engine.interface import register
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search

__all__ = ["PruningRule", "credit", "decide", "encode", "proved_pruning", "rehearsal", "shorten"]

FIRST_CREDIT = 60

register(
    state.GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    dominance=moves.dominance,
    cannot_win=bounds.cannot_win,
    credit_cost=rows.credit_cost,
)


def decide(job: Job) -> Search:
    return rows.search(job, encode(job.deal, job.target))


shorten = decide


def credit(job: Job) -> Search:
    return credit_search(job, encode(job.deal, job.target), FIRST_CREDIT)


def rehearsal(job: Job) -> Iterable[Search]:
    return [depth_first(job, encode(job.deal, job.target))]
