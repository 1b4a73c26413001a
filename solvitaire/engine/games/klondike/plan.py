"""Which searches Klondike runs, and when."""

from collections.abc import Callable, Iterable
from itertools import count, cycle
from random import Random

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.games.klondike import bounds, codec, heuristic, loose, loose_codec, moves
from solvitaire.engine.games.klondike.codec import ENCODING, after_opening
from solvitaire.engine.games.klondike.loose_codec import loose_for, talon_is_reserve
from solvitaire.engine.games.klondike.relaxation import from_loose, from_plain
from solvitaire.engine.games.klondike.state import GAME, Lanes
from solvitaire.engine.interface import register
from solvitaire.engine.plan import Plan
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import SLICE, Delay, DelayedSearch, Search, for_slices, in_turns
from solvitaire.engine.search.relaxation import Relaxation, new_relaxation
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import move_by_code

register(GAME, codec, moves, bounds, heuristic, relax=from_plain)
register(loose.GAME, loose_codec, loose, relax=from_loose)

FIRST_WIDTH, CHALLENGE_WIDTH, SHORTENING_WIDTH, FIRST_CREDIT = 1, 5, 40, 150
SHORT_SLICE = 1024
"""A depth-first search that wins at all without a relaxation mostly does so within this many nodes."""
FIRST_SLICES_BY_DRAW = {5: 4, 6: 16, 7: 64}
"""A large draw leaves few moves and is mostly lost. A depth-first search then ends on most deals within so
many slices, sooner than a beam fails or a relaxation learns anything."""
FIRST_RESTARTS, SLICES_WITH_FEW_KEPT, SLICES_OF_QUICK_RESTARTS = 3, 3, 16
FEW_KEPT, SOME_KEPT, MANY_KEPT = 3, 6, 12
"""The first cards of the talon are those that most often stay out of reach. A relaxation that keeps more of
them in order finds more boards lost, but has a larger game to search."""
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
"""For draw 1, and for draw 3 and the others: the lanes of a beam that shortens, and its trust in the fitted
weights. Each pair fails on some deals, but seldom on the same ones."""


def decide(job: Job) -> Search:
    """A narrow beam wins the easy deals, with a short line. The rest need the loose encoding."""
    deal, target = job.deal, job.target
    # The loose encoding makes no draws of its own, so it would miss a `??` that a draw shows.
    if not loose_for(deal).supports(deal, target) or (target.reveal and UNKNOWN in deal.stock + deal.waste):
        yield from shorten(job)
        return
    if not job.seed:
        yield from _first_try(job)
    yield from _without_relaxation(job) if talon_is_reserve(deal) else _with_relaxations(job)


def _first_try(job: Job) -> Search:
    deal, target = job.deal, job.target
    if target.reveal or not target.clear:  # The loose encoding's moves do not aim at a challenge's cards.
        return beam(job, ENCODING.encode(deal, target), CHALLENGE_WIDTH)
    if slices := FIRST_SLICES_BY_DRAW.get(deal.variant.number):
        return for_slices(slices, depth_first(job, _loose(job)))
    return beam(job, ENCODING.encode(deal, target, lanes=Lanes.PASS_AND_HIDDEN), FIRST_WIDTH)


def _without_relaxation(job: Job) -> Search:
    for_all, for_restarts = job.share(1, 1)
    encoded = _loose(job)
    return in_turns((1, _restarts(for_restarts, encoded)), (6, exhaustive(for_all, encoded)))


def _with_relaxations(job: Job) -> Search:
    """Nearly all the boards of a hard deal are lost whatever the order of the talon, as a relaxation shows.

    Each thread's relaxation has to learn that afresh. So two threads gain more by dividing the searches
    between them than by sharing one.
    """
    for_all, for_many, for_few, for_restarts, for_other = job.share(1, 6, 4, 6, 8)
    encoded = _loose(job, kept=_kept(job.deal, FEW_KEPT))
    quick_restarts = _alone(job, _restarts(for_restarts, encoded))
    if not job.seed:
        yield from for_slices(FIRST_RESTARTS, quick_restarts, SHORT_SLICE)
    few = new_relaxation(for_few.memory, encoded)
    if not job.seed:
        first = depth_first(for_other, encoded, relaxation=few)
        yield from for_slices(SLICES_WITH_FEW_KEPT, in_turns((4, first), (1, quick_restarts)))
    many = _loose(job, kept=_kept(job.deal, MANY_KEPT))
    complete = exhaustive(for_all, many, new_relaxation(for_many.memory, many, few))
    if not job.seed:
        yield from for_slices(SLICES_OF_QUICK_RESTARTS, in_turns((8, complete), (1, quick_restarts)))
    restarts = _with_relaxation(_restarts, for_restarts, 0)
    other = _with_relaxation(depth_first, for_other, SOME_KEPT)
    if job.thread % 2 == 0:
        yield from in_turns(
            (1 if job.seed else 4, complete), (1, _alone(job, restarts)), (2, _alone(job, other))
        )
    yield from in_turns((1, restarts), (2, other))


def _alone(job: Job, search: Search) -> Search:
    """The search, until another thread comes to help."""
    while not job.shared.helpers and (event := next(search, None)):
        yield event


def _with_relaxation(search: Callable[..., Search], job: Job, kept: int) -> Search:
    """A relaxation that keeps any cards is pruned by one that keeps none."""
    for_search, for_outer, for_inner = job.share(2, 2, 1)
    encoded = _loose(job, kept=kept)
    inner = new_relaxation(for_inner.memory, _loose(job)) if kept else None
    yield from search(for_search, encoded, relaxation=new_relaxation(for_outer.memory, encoded, inner))


def _restarts(job: Job, encoded: EncodedDeal, relaxation: Relaxation | None = None) -> Search:
    """One wrong early move can cost a depth-first search millions of nodes, so start afresh often."""
    size = SLICE if relaxation else SHORT_SLICE
    for attempt in count(1):
        noise = 200 if attempt > 1 or job.seed or relaxation else 0
        search = depth_first(
            job, encoded, noise=noise, seed=attempt << 32, relaxation=relaxation, slice_size=size
        )
        yield from for_slices(attempt & -attempt if attempt % 4 == 0 else 1, search, size)


def shorten(job: Job) -> Search:
    deal, relaxed_target = job.deal, job.target.relaxed()
    encodings = [
        ENCODING.encode(deal, job.target, lanes=lanes, trust=trust)
        for lanes, trust in BEAM_SETTINGS[1 if deal.variant.number == 1 else 3]
    ]
    relaxed = None  # Without a relaxation, the beams of a hard deal fill up with lost boards and never win.
    if loose_for(deal).supports(deal, relaxed_target) and not count_unknown(deal):
        relaxed = loose_for(deal).encode(deal, relaxed_target, kept=_kept(deal, FEW_KEPT))

    def run(beams: Callable[..., DelayedSearch], share: Job) -> DelayedSearch:
        if not relaxed:
            return beams(share, encodings, None)
        for_beams, for_relaxation = share.share(3, 1)
        return beams(for_beams, encodings, new_relaxation(for_relaxation.memory, relaxed))

    for_whole, for_endings = job.share(3, 1)
    return in_turns((5, run(_whole_lines, for_whole)), (1, run(_new_endings, for_endings)))


def _whole_lines(job: Job, encodings: list[EncodedDeal], relaxation: Relaxation | None) -> Search:
    return wider_beams(
        job, encodings, SHORTENING_WIDTH, growth=1.55, offers=5, noise=3, relaxation=relaxation
    )


def _new_endings(job: Job, encodings: list[EncodedDeal], relaxation: Relaxation | None) -> DelayedSearch:
    """On a hard deal few openings win, and a beam may drop them all. So borrow that of the line to beat."""
    if not job.target.to_beat:
        return
    random = Random(job.seed)
    for attempt, encoded in enumerate(cycle(encodings)):
        line = job.target.to_beat
        kept = random.randint(0, min(len(line), job.target.max_moves) // 2)
        opening = list(map(move_by_code, line[:kept]))
        rest, width = after_opening(encoded, job.deal, opening), SHORTENING_WIDTH + 10 * attempt
        yield from beam(job, rest, width, offers=5, noise=3, seed=attempt << 40, relaxation=relaxation)
        yield Delay(1)  # Replaying the opening takes about as long as a slice, but counts no nodes.


def _loose(job: Job, kept: int = 0) -> EncodedDeal:
    return loose_for(job.deal).encode(job.deal, job.target, kept=kept)


def _kept(deal: Deal, cards: int) -> int:
    """A relaxation has endless redeals, so in draw 1 the order of its talon does not matter."""
    return cards if deal.variant.number > 1 else 0


def credit(job: Job) -> Search:
    encoding = loose_for(job.deal)
    if job.target.reveal or not encoding.supports(job.deal, job.target):
        encoding = ENCODING
    return credit_search(job, encoding.encode(job.deal, job.target), FIRST_CREDIT)


def _later_searches(job: Job) -> Iterable[Search]:
    return depth_first(job, _loose(job)), _with_relaxation(depth_first, job, 0)


PLAN = Plan(ENCODING, decide=decide, shorten=shorten, credit=credit, later_searches=_later_searches)
