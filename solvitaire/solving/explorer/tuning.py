"""The planner's budgets for each variant. They were tuned on deals 1001 and up."""

import math
from dataclasses import replace
from typing import NamedTuple

from solvitaire.rules import Deal, Variant
from solvitaire.rules.limits import Limits


class Tuning(NamedTuple):
    nodes: int = 50_000
    """The node budget of one search for a win."""
    improve_nodes: int = 100_000
    """The node budget for shortening a line that wins with known cards."""
    guess_improve_nodes: int = 0
    """The node budget for shortening a line that wins with guessed cards."""
    max_length: float = math.inf
    """A longer line is ignored, as a depth-first search may wander for thousands of moves."""
    max_failed_guesses: int = 2
    """How many guesses must fail before moves are undone."""
    votes: int = 1
    """How many winning guesses vote on the next plan."""
    reveal_before_guessing: int = 0
    """A card that can be seen in this many moves is looked at before any guess."""
    reveal_before_undoing: int = 6
    """A card that can be seen in this many moves is looked at before moves are undone."""
    stock_first: bool = False
    """Whether to draw the whole stock before anything else."""


TUNING = {
    Variant.SPIDER1: Tuning(200_000, improve_nodes=0, max_length=200),
    Variant.SPIDER2: Tuning(500_000, improve_nodes=0, max_length=200, max_failed_guesses=1, stock_first=True),
    Variant.SPIDER4: Tuning(
        1_000_000, improve_nodes=0, max_length=250, max_failed_guesses=0, stock_first=True
    ),
}
"""The variants that the defaults do not suit."""


def tuning_for(variant: Variant) -> Tuning:
    return TUNING.get(variant, Tuning())


def full_limits(limits: Limits, deal: Deal) -> Limits:
    """For a complete search, whose line is briefly shortened unless a clock or the user asks for more."""
    improve_nodes = tuning_for(deal.variant).improve_nodes
    if not improve_nodes or limits.improve or deal.clock or deal.goal.open_ended:
        return limits
    return replace(limits, improve=limits.time_limit, improve_nodes=improve_nodes)
