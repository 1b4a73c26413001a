"""How the planner goes about each variant. The numbers were tuned on deals 1001 and up."""

import math
from typing import NamedTuple

from solvitaire.rules import Variant


class Tactics(NamedTuple):
    nodes: int
    """The budget of one search for a win."""
    polish: int = 0
    """The budget for shortening a line that wins with known cards."""
    shorten: int = 0
    """The budget for shortening a line that wins with guessed cards."""
    longest: float = math.inf
    """A longer line is passed over, as a depth-first search may wander for thousands of moves."""
    guesses: int = 2
    """How many guesses must fail before a position is given up."""
    votes: int = 1
    """How many winning guesses are heard before a move is made."""
    bargain: int = 0
    """A card that can be seen in this many moves is looked at before any guess."""
    salvage: int = 6
    """A card that can be seen in this many moves is looked at before a position is given up."""
    stock_first: bool = False
    """Whether to turn the whole stock before anything else."""


TACTICS = {
    Variant.KLONDIKE1: Tactics(50_000, polish=100_000),
    Variant.KLONDIKE3: Tactics(50_000, polish=100_000),
    Variant.SPIDER1: Tactics(200_000, longest=200),
    Variant.SPIDER2: Tactics(500_000, longest=200, guesses=1, stock_first=True),
    Variant.SPIDER4: Tactics(1_000_000, longest=250, guesses=0, stock_first=True),
    Variant.FREECELL: Tactics(50_000, polish=100_000),
    Variant.PYRAMID: Tactics(50_000, polish=100_000),
    Variant.TRIPEAKS: Tactics(50_000, polish=100_000),
}
