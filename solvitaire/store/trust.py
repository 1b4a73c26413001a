"""Which stored answers are still believed. Every reader of stored answers goes through this module.

An answer is kept with the release that found it. When a release turns out to have given wrong answers,
add a `KnownFault` here: they then count as none, wherever they are stored, and are searched again.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solvitaire.formats.solutions import Solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Move, start
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.goals import SCORE_KINDS
from solvitaire.rules.options import UNLIMITED
from solvitaire.rules.results import Result, Verdict, checked
from solvitaire.store.row import Row

Release = tuple[int, ...]

FREE_RECYCLES: Release = (0, 2, 0)
"""Earlier releases took points for each recycle in Klondike."""
SOLVE_AGAIN = "solve it again; "
"""How `as_reported` begins the message of a distrusted answer."""


class KnownFault(NamedTuple):
    fixed_in: Release
    affects: Callable[[Deal, Result], bool]
    cause: str
    """What the release did, to follow its name in a sentence."""


def _recycles_mattered(deal: Deal) -> bool:
    can_recycle = deal.redeals > 0 and bool(deal.stock or deal.waste)
    return deal.variant.game == "klondike" and deal.goal.kind in ("score", "best score") and can_recycle


def _rests_on_recycle_cost(deal: Deal, result: Result) -> bool:
    return (result.optimal or result.verdict is Verdict.UNSOLVABLE) and _recycles_mattered(deal)


def _rests_on_the_relaxation(deal: Deal, result: Result) -> bool:
    """The faulty one kept three or more cards of the talon in order. In draw 1 it never served a score."""
    if deal.variant.game != "klondike" or len(deal.stock + deal.waste) <= 3:
        return False
    was_used = deal.variant.number == 3 or (deal.redeals != UNLIMITED and deal.goal.kind not in SCORE_KINDS)
    return was_used and (result.optimal or result.verdict is Verdict.UNSOLVABLE)


def _ignores_unseen_cards(deal: Deal, result: Result) -> bool:
    return result.verdict is Verdict.SOLVED and deal.goal.open_ended and count_unknown(deal) > 0


def _was_never_played(deal: Deal, result: Result) -> bool:
    untouched = not (result.moves or result.optimal or result.nodes)
    return result.verdict is Verdict.SOLVED and deal.goal.open_ended and untouched


def _is_reveal(deal: Deal, result: Result) -> bool:
    return result.verdict is Verdict.REVEAL


KNOWN_FAULTS = (
    KnownFault(FREE_RECYCLES, _rests_on_recycle_cost, "took points for a recycle, which is free"),
    KnownFault((0, 2, 0), _rests_on_the_relaxation, "could overlook a move from the waste to a column"),
    KnownFault((0, 2, 0), _ignores_unseen_cards, "did not count what unseen cards may be worth"),
    KnownFault((0, 2, 0), _was_never_played, "took a kept game with no moves for solved"),
    KnownFault((0, 2, 0), _is_reveal, "did not record whether a limit had cut the search short"),
)


@lru_cache(maxsize=256)
def is_current(solver: str) -> bool:
    """Whether this solver has no known fault, so that its answers can be judged without their deals."""
    return all(_release(solver) >= fault.fixed_in for fault in KNOWN_FAULTS)


def distrust(deal: Deal, result: Result) -> str:
    """Why the answer is not believed, or an empty string if it is."""
    release = _release(result.solver)
    for fault in KNOWN_FAULTS:
        if release < fault.fixed_in and fault.affects(deal, result):
            claim = "optimal" if result.optimal else result.verdict
            return f"its '{claim}' is not believed: {result.solver or 'an earlier release'} {fault.cause}"
    return ""


def believed(deal: Deal, result: Result) -> Result | None:
    """A stored result under today's rules: its moves replayed, and its score recomputed.

    None if it is distrusted, or if its moves do not bear it out.
    """
    if distrust(deal, result):
        return None
    return checked(deal, replace(result, moves=cut_at_goal(deal, result.moves, result.solver)))


def as_reported(deal: Deal, result: Result) -> Result | None:
    """Like `believed`, for a reader that cannot search again: a distrusted answer is `undecided`."""
    if cause := distrust(deal, result):
        return replace(
            result,
            verdict=Verdict.UNDECIDED,
            moves=(),
            optimal=False,
            moves_saved=0,
            score=deal.score,
            message=SOLVE_AGAIN + cause,
        )
    return believed(deal, result)


def believed_row(deal: Deal, row: Row) -> Row | None:
    """`believed`, for a row."""
    return _judged(deal, row, believed)


def reported_row(deal: Deal, row: Row) -> Row:
    """`as_reported`, for a row. Raises BadFile."""
    if not (reported := _judged(deal, row, as_reported)):
        raise BadFile("the moves do not fit the cards")
    return reported


def _judged(deal: Deal, row: Row, judge: Callable[[Deal, Result], Result | None]) -> Row | None:
    try:
        claimed = row.result()
    except ValueError:
        return None
    if not (result := judge(deal, claimed)):
        return None
    judged = replace(row)
    judged.set_result(deal, result)
    return judged


def moves_to_play(deal: Deal, solution: Solution) -> tuple[Move, ...]:
    """A solution file's moves, for a reader that only plays them. They may be illegal.

    Distrust is about what a file claims, so the moves of a distrusted answer can still be played.
    """
    if "solver" not in solution.header:
        return solution.moves
    return cut_at_goal(deal, solution.moves, solution.header["solver"])


def cut_at_goal(deal: Deal, moves: tuple[Move, ...], solver: str) -> tuple[Move, ...]:
    """A line that paid for its recycles may now reach its score early, and the game ends there."""
    if _release(solver) >= FREE_RECYCLES or not _recycles_mattered(deal) or deal.goal.open_ended:
        return moves
    position = start(deal)
    for move in moves:
        if position.objection(move):
            break
        position.play(move)
    return moves[: position.moves_made] if position.goal_met else moves


def _release(solver: str) -> Release:
    """A solver that is not named, or not ours, counts as older than every release."""
    match = re.match(r"solvitaire (\d{1,9})\.(\d{1,9})\.(\d{1,9})", solver)
    return tuple(map(int, match.groups())) if match else ()
