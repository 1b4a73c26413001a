"""Which searches Klondike runs, and when."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, cycle
from random import Random

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.games.klondike import bounds, heuristic, loose, loose_codec, moves
from solvitaire.engine.games.klondike.codec import after_opening, encode, proved_pruning
from solvitaire.engine.games.klondike.relaxation import from_loose, from_plain
from solvitaire.engine.games.klondike.state import GAME, Lanes, PruningRule
from solvitaire.engine.interface import register
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search, Step, for_slices, in_turns
from solvitaire.engine.search.relaxation import Relaxation, new_relaxation
from solvitaire.engine.target import Target
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.deal import Deal

__all__ = ["PruningRule", "credit", "decide", "encode", "proved_pruning", "rehearsal", "shorten"]

register(
    GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    dominance=moves.dominance,
    cannot_win=bounds.cannot_win,
    estimate=heuristic.estimate,
    lane=heuristic.lane,
    credit_cost=heuristic.credit_cost,
    relax=from_plain,
)
register(
    loose.GAME,
    moves=loose.moves,
    play=loose.play,
    won=loose.won,
    key=loose.key,
    dominance=loose.dominance,
    cannot_win=loose.cannot_win,
    credit_cost=loose.credit_cost,
    relax=from_loose,
)


FIRST_WIDTH, SHORTENING_WIDTH, FIRST_CREDIT = 5, 40, 150
SLICES_OF_QUICK_RESTARTS = 24
FEW_KEPT, MANY_KEPT = 3, 8
"""The first cards of the talon are those that most often stay out of reach. A relaxation that keeps more of them
in order finds more boards lost, but has a larger game to search."""
BEAM_SETTINGS = {
    1: ((Lanes.TALON, 1.0), (Lanes.PASS_AND_HIDDEN, 0.1), (Lanes.HIDDEN, 0.2)),
    3: (
        (Lanes.PASS_AND_HIDDEN, 1.0),
        (Lanes.HIDDEN, 0.1),
        (Lanes.PASS_AND_HIDDEN, 0.3),
        (Lanes.TALON, 0.1),
        (Lanes.PASS_AND_HIDDEN, 0.1),
        (Lanes.HIDDEN, 0.4),
    ),
}
"""By draw: the lanes of a beam that shortens, and its trust in the fitted weights."""


def encode_loose(
    deal: Deal, target: Target, pruning: int = loose.PruningRule.SAFE_HOME, *, kept: int = 0
) -> EncodedDeal:
    return EncodedDeal(*loose.encode(deal, target, pruning, kept), partial(loose_codec.decode, deal))


def decide(job: Job) -> Search:
    """A narrow beam wins most deals, with a short line. The rest need the loose encoding."""
    if job.target.scored or (job.target.reveal and UNKNOWN in job.deal.stock + job.deal.waste):
        yield from shorten(job)
        return
    if not job.seed:
        yield from beam(job, encode(job.deal, job.target), FIRST_WIDTH)
    yield from _without_relaxation(job) if loose.talon_is_reserve(job.deal) else _with_relaxations(job)


def _without_relaxation(job: Job) -> Search:
    for_all, for_restarts = job.share(1, 1)
    encoded = encode_loose(job.deal, job.target)
    return in_turns((1, exhaustive(for_all, encoded)), (1, _restarts(for_restarts, encoded)))


def _with_relaxations(job: Job) -> Search:
    """Nearly all the boards of a hard deal are lost whatever the order of the talon, which a relaxation sees.

    Each thread's relaxation has to learn that afresh. So two threads gain more by dividing the searches between
    them than by sharing one.
    """
    for_all, for_its_relaxation, for_restarts, for_other = job.share(1, 8, 8, 8)
    encoded = encode_loose(job.deal, job.target, kept=_few_kept(job.deal))
    complete = exhaustive(for_all, encoded, new_relaxation(for_its_relaxation.memory, encoded))
    if not job.seed:
        quick_restarts = _alone(job, _restarts(for_restarts, encoded))
        yield from for_slices(SLICES_OF_QUICK_RESTARTS, in_turns((4, complete), (1, quick_restarts)))
    restarts, other = (
        _with_relaxation(_restarts, for_restarts, 0),
        _with_relaxation(depth_first, for_other, MANY_KEPT),
    )
    if job.thread % 2 == 0:
        yield from in_turns(
            (1 if job.seed else 4, complete), (2, _alone(job, restarts)), (1, _alone(job, other))
        )
    yield from in_turns((2, restarts), (1, other))


def _alone(job: Job, search: Search) -> Search:
    """The search, until another thread comes to help."""
    while not job.shared.helpers and (event := next(search, None)):
        yield event


def _with_relaxation(search: Callable[..., Search], job: Job, kept: int) -> Search:
    for_search, for_relaxation = job.share(1, 1)
    encoded = encode_loose(job.deal, job.target, kept=kept)
    yield from search(for_search, encoded, relaxation=new_relaxation(for_relaxation.memory, encoded))


def _restarts(job: Job, encoded: EncodedDeal, relaxation: Relaxation | None = None) -> Search:
    """One wrong early move can cost a depth-first search millions of nodes, so start afresh often."""
    for attempt in count(1):
        slices = attempt & -attempt if attempt % 4 == 0 else 1
        yield from for_slices(
            slices, depth_first(job, encoded, noise=200, seed=attempt << 32, relaxation=relaxation)
        )


def shorten(job: Job) -> Search:
    for_whole, for_endings = job.share(3, 1)
    return in_turns((5, _whole_lines(for_whole)), (1, _new_endings(for_endings)))


def _whole_lines(job: Job) -> Search:
    job, encodings, relaxation = _for_beams(job)
    yield from wider_beams(
        job, encodings, SHORTENING_WIDTH, growth=1.55, offers=5, noise=3, relaxation=relaxation
    )


def _new_endings(job: Job) -> Search:
    """On a hard deal few openings win, and a beam may drop them all. So borrow that of the line to beat."""
    if not job.target.to_beat:
        return
    job, encodings, relaxation = _for_beams(job)
    dice = Random(job.seed)
    for attempt, encoded in enumerate(cycle(encodings)):
        line = job.target.to_beat
        kept = dice.randint(0, min(len(line), job.target.max_moves) // 2)
        rest, width = after_opening(encoded, job.deal, line[:kept]), SHORTENING_WIDTH + 10 * attempt
        yield from beam(job, rest, width, offers=5, noise=3, seed=attempt << 40, relaxation=relaxation)
        yield Step("beam", None, 0)  # Gives up the turn, since even a pass that ends at once takes time.


def _for_beams(job: Job) -> tuple[Job, list[EncodedDeal], Relaxation | None]:
    """Each settings has its blind spots, and they seldom fall on the same deal.

    Without a relaxation, the beams of a hard deal fill up with lost boards and never win.
    """
    encodings = [
        encode(job.deal, job.target, None, *settings) for settings in BEAM_SETTINGS[job.deal.variant.number]
    ]
    if count_unknown(job.deal):
        return job, encodings, None
    for_beams, for_relaxation = job.share(3, 1)
    loosened = encode_loose(job.deal, job.target, kept=_few_kept(job.deal))
    return for_beams, encodings, new_relaxation(for_relaxation.memory, loosened)


def _few_kept(deal: Deal) -> int:
    return FEW_KEPT if deal.variant.number == 3 else 0


def credit(job: Job) -> Search:
    counts_moves_or_points = job.target.limited or job.target.scored or job.target.reveal
    return credit_search(
        job, (encode if counts_moves_or_points else encode_loose)(job.deal, job.target), FIRST_CREDIT
    )


def rehearsal(job: Job) -> Iterable[Search]:
    yield beam(job, encode(job.deal, job.target), 1)
    yield shorten(job)
    yield depth_first(job, encode_loose(job.deal, job.target))
    yield _with_relaxation(depth_first, job, 0)
