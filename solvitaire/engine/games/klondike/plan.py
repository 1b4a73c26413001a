"""Which searches Klondike runs, and when."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, cycle
from random import Random

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.games.klondike import bounds, judgement, loose, loose_spelling, moves, relaxing
from solvitaire.engine.games.klondike.board import GAME, Lanes, Rule
from solvitaire.engine.games.klondike.packing import after_opening, pack, proved_rules
from solvitaire.engine.interface import provide
from solvitaire.engine.search.beam import beam, wider_beams
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Step, Track, for_slices, in_turns
from solvitaire.engine.search.relaxation import Scout, new_scout
from solvitaire.engine.target import Aim
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.deal import Deal

__all__ = ["Rule", "credit", "decide", "pack", "proved_rules", "rehearsal", "shorten"]

provide(
    GAME,
    moves=moves.moves,
    play=moves.play,
    won=moves.won,
    key=moves.key,
    standing=moves.standing,
    hopeless=bounds.hopeless,
    estimate=judgement.estimate,
    lane=judgement.lane,
    credit_cost=judgement.credit_cost,
    relax=relaxing.from_plain,
)
provide(
    loose.GAME,
    moves=loose.moves,
    play=loose.play,
    won=loose.won,
    key=loose.key,
    standing=loose.standing,
    hopeless=loose.hopeless,
    credit_cost=loose.credit_cost,
    relax=relaxing.from_loose,
)


FIRST_WIDTH, SHORTENING_WIDTH, FIRST_CREDIT = 5, 40, 150
SLICES_OF_QUICK_HUNTS = 24
FEW_KEPT, MANY_KEPT = 3, 8
"""The first cards of the talon are those that most often stay out of reach. A scout that keeps more of them
in order finds more boards lost, but has a larger game to search."""
OUTLOOKS = {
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


def pack_loose(deal: Deal, aim: Aim, rules: int = loose.Rule.SAFE_HOME, *, kept: int = 0) -> Puzzle:
    return Puzzle(*loose.pack(deal, aim, rules, kept), partial(loose_spelling.spell, deal))


def decide(job: Job) -> Track:
    """A narrow beam wins most deals, with a short line. The rest need the loose encoding."""
    if job.aim.scored or (job.aim.reveal and UNKNOWN in job.deal.stock + job.deal.waste):
        yield from shorten(job)
        return
    if not job.seed:
        yield from beam(job, pack(job.deal, job.aim), FIRST_WIDTH)
    yield from _unscouted(job) if loose.talon_is_reserve(job.deal) else _scouted(job)


def _unscouted(job: Job) -> Track:
    for_all, for_hunts = job.share(1, 1)
    puzzle = pack_loose(job.deal, job.aim)
    return in_turns((1, exhaustive(for_all, puzzle)), (1, _hunts(for_hunts, puzzle)))


def _scouted(job: Job) -> Track:
    """Nearly all the boards of a hard deal are lost whatever the order of the talon, which a scout sees.

    Each thread's scout has to learn that afresh. So two threads gain more by dividing the searches between
    them than by sharing one.
    """
    for_all, for_its_scout, for_hunts, for_other = job.share(1, 8, 8, 8)
    puzzle = pack_loose(job.deal, job.aim, kept=_few_kept(job.deal))
    complete = exhaustive(for_all, puzzle, new_scout(for_its_scout.memory, puzzle))
    if not job.seed:
        quick_hunts = _alone(job, _hunts(for_hunts, puzzle))
        yield from for_slices(SLICES_OF_QUICK_HUNTS, in_turns((4, complete), (1, quick_hunts)))
    hunts, other = _with_scout(_hunts, for_hunts, 0), _with_scout(depth_first, for_other, MANY_KEPT)
    if job.thread % 2 == 0:
        yield from in_turns(
            (1 if job.seed else 4, complete), (2, _alone(job, hunts)), (1, _alone(job, other))
        )
    yield from in_turns((2, hunts), (1, other))


def _alone(job: Job, track: Track) -> Track:
    """The track, until another thread comes to help."""
    while not job.common.helpers and (event := next(track, None)):
        yield event


def _with_scout(search: Callable[..., Track], job: Job, kept: int) -> Track:
    for_search, for_scout = job.share(1, 1)
    puzzle = pack_loose(job.deal, job.aim, kept=kept)
    yield from search(for_search, puzzle, scout=new_scout(for_scout.memory, puzzle))


def _hunts(job: Job, puzzle: Puzzle, scout: Scout | None = None) -> Track:
    """One wrong early move can cost a depth-first search millions of nodes, so start afresh often."""
    for attempt in count(1):
        slices = attempt & -attempt if attempt % 4 == 0 else 1
        yield from for_slices(slices, depth_first(job, puzzle, noise=200, seed=attempt << 32, scout=scout))


def shorten(job: Job) -> Track:
    for_whole, for_endings = job.share(3, 1)
    return in_turns((5, _whole_lines(for_whole)), (1, _new_endings(for_endings)))


def _whole_lines(job: Job) -> Track:
    job, puzzles, scout = _for_beams(job)
    yield from wider_beams(job, puzzles, SHORTENING_WIDTH, growth=1.55, offers=5, noise=3, scout=scout)


def _new_endings(job: Job) -> Track:
    """On a hard deal few openings win, and a beam may drop them all. So borrow that of the line to beat."""
    if not job.aim.to_beat:
        return
    job, puzzles, scout = _for_beams(job)
    dice = Random(job.seed)
    for attempt, puzzle in enumerate(cycle(puzzles)):
        line = job.aim.to_beat
        kept = dice.randint(0, min(len(line), job.aim.max_moves) // 2)
        rest, width = after_opening(puzzle, job.deal, line[:kept]), SHORTENING_WIDTH + 10 * attempt
        yield from beam(job, rest, width, offers=5, noise=3, seed=attempt << 40, scout=scout)
        yield Step("beam", None, 0)  # Gives up the turn, since even a pass that ends at once takes time.


def _for_beams(job: Job) -> tuple[Job, list[Puzzle], Scout | None]:
    """Each outlook has its blind spots, and they seldom fall on the same deal.

    Without a scout, the beams of a hard deal fill up with lost boards and never win.
    """
    puzzles = [pack(job.deal, job.aim, None, *outlook) for outlook in OUTLOOKS[job.deal.variant.number]]
    if count_unknown(job.deal):
        return job, puzzles, None
    for_beams, for_scout = job.share(3, 1)
    loosened = pack_loose(job.deal, job.aim, kept=_few_kept(job.deal))
    return for_beams, puzzles, new_scout(for_scout.memory, loosened)


def _few_kept(deal: Deal) -> int:
    return FEW_KEPT if deal.variant.number == 3 else 0


def credit(job: Job) -> Track:
    counts_moves_or_points = job.aim.limited or job.aim.scored or job.aim.reveal
    return credit_search(
        job, (pack if counts_moves_or_points else pack_loose)(job.deal, job.aim), FIRST_CREDIT
    )


def rehearsal(job: Job) -> Iterable[Track]:
    yield beam(job, pack(job.deal, job.aim), 1)
    yield shorten(job)
    yield depth_first(job, pack_loose(job.deal, job.aim))
    yield _with_scout(depth_first, job, 0)
