"""Checks lines from Python: with the game's compiled checker if it has one, and by the rules if not."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solvitaire.engine.check.replay import OUTCOME, has_checker, replay, scratch_for
from solvitaire.engine.deal_array import DEAL, NO_LIMIT, Deals, deal_of, deal_record
from solvitaire.engine.runtime.jit import Array, Record, blank, kernel
from solvitaire.rules import Variant, start
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import move_by_code
from solvitaire.rules.results import reveals


class Outcome(NamedTuple):
    legal: bool
    """Whether every move is, up to the cut."""
    holds: bool
    """Whether the line is legal, and meets the goal or, with `reveal`, shows a `??`."""
    length: int
    """The moves that were played. In an illegal line, that is the index of the first illegal move.

    A line is cut where it first shows the `??` that it is for, or meets a goal that ends the game. It is not
    cut under `best score`, `most` or a goal that needs the table cleared.
    """
    score: int
    """After those moves."""
    value: int
    """What `best score` and `most` make as high as they can; 0 under the other goals."""


def check_line(deal: Deal, line: bytes, *, reveal: bool = False, obey_max_moves: bool = True) -> Outcome:
    """Checks one line, as `pack_line` writes it."""
    codes = np.frombuffer(bytearray(line), "<u2")
    if deal.is_series or not has_checker(deal.variant.game):
        return _by_rules(deal if obey_max_moves else replace(deal, max_moves=None), codes.tolist(), reveal)
    outcome = blank(OUTCOME)
    replay_line(scratch_for(deal.variant.game), deal_record(deal), codes, reveal, obey_max_moves, outcome)
    return Outcome(*outcome.item()[1:])


def check_lines(
    variant: Variant,
    deals: Deals,
    codes: ArrayLike,
    starts: ArrayLike,
    *,
    reveal: ArrayLike = False,
    obey_max_moves: bool = True,
) -> NDArray[np.void]:
    """An OUTCOME for each deal, whose line is `codes[starts[i] : starts[i + 1]]`.

    `reveal` is one flag for all the lines, or one for each. A series comes back not `checked`, since its
    record lacks the later boards: give it to `check_line`.
    """
    # Arrays of any other type, or read-only ones, would each get a compilation of their own.
    deals, moves = np.require(deals, DEAL, ["C", "W"]), np.require(codes, np.uint16, ["C", "W"])
    bounds, to_reveal = np.require(starts, np.int64, ["C", "W"]), np.full(len(deals), reveal, np.bool_)
    if len(bounds) != len(deals) + 1:
        raise ValueError("each deal needs the start of its line, and the last one its end too")
    outcomes = np.zeros(len(deals), OUTCOME)
    if has_checker(variant.game):
        _replay_all(scratch_for(variant.game), deals, moves, bounds, to_reveal, obey_max_moves, outcomes)
        return outcomes
    if not obey_max_moves:
        deals = deals.copy()
        deals["options"]["max_moves"] = NO_LIMIT
    for i, (first, end) in enumerate(pairwise(bounds)):
        if deals[i]["options"]["deals"] == NO_LIMIT:
            outcomes[i] = (
                True,
                *_by_rules(deal_of(variant, deals[i]), moves[first:end].tolist(), to_reveal[i]),
            )
    return outcomes


@kernel
def replay_line(
    scratch: Record, deal: Record, line: Array, reveal: bool, obey_max_moves: bool, out: Record
) -> None:
    replay(scratch, deal, line, reveal, obey_max_moves, out)


@kernel
def _replay_all(
    scratch: Record,
    deals: Array,
    codes: Array,
    starts: Array,
    to_reveal: Array,
    obey_max_moves: bool,
    out: Array,
) -> None:
    for i in range(len(deals)):
        replay(scratch, deals[i], codes[starts[i] : starts[i + 1]], to_reveal[i], obey_max_moves, out[i])


def _by_rules(deal: Deal, codes: list[int], reveal: bool) -> Outcome:
    position, legal = start(deal), True
    is_cut = reveal or not (deal.goal.needs_clear or deal.goal.open_ended)

    def holds() -> bool:
        return reveals(position) if reveal else position.goal_met

    try:
        for code in codes:
            if is_cut and holds():
                break
            position.play(move_by_code(code))
    except ValueError:  # An illegal move, or a number that is no move's code.
        legal = False
    return Outcome(legal, legal and holds(), position.moves_made, position.score, position.goal_value)
