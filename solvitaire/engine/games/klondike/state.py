"""Klondike's general, *plain* encoding: real columns, with moves and points counted."""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games.klondike.talon import TALON
from solvitaire.engine.games.klondike.weights import WEIGHTS
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.engine.target import TARGET, scored
from solvitaire.rules.games.klondike import POINTS


class PruningRule(IntEnum):
    DRAW_ON_DEMAND = 1
    """Draws are part of the move that plays a card from the waste. They change nothing else, so any line
    can put them off until then. Not under a score if a recycle costs points: the score stops at 0, which
    makes an early recycle cheaper."""
    ONE_GAP = 2
    """A king goes to the first gap, and never from one gap to another: empty columns are all alike."""
    SPLIT_TO_GO_HOME = 4
    """Part of a run moves only as the first half of sending the card under it home. It can only move to that
    card's twin, and until one twin goes home it makes no difference which of them carries it."""
    SAFE_HOME = 8
    """A safe card in a column goes home at once and stays there; see `safe_home`. The argument takes no
    card back from the foundation. Not under a standard score, which pays for a stop in a column, nor under a
    limit on moves when the target may not need that card."""
    NEVER_PASS_A_SAFE_CARD = 16
    """In draw 1 the same holds for the top of the waste, since a smaller talon brings every other card up no
    later. So no move draws past a safe card."""


class Lanes(IntEnum):
    """What the boards that compete in a beam have in common."""

    HIDDEN = 0
    """As many hidden cards, so that lines which turn them up early and late both get their chance."""
    TALON = 1
    """As many cards in the talon, for the same reason."""
    PASS_AND_HIDDEN = 2
    """The same pass too, since a recycle costs many draws at once and pays only later."""


COLUMNS, DEEPEST = 7, 20
WASTE, HOME, STOCK = 7, 8, 9
TO_COLUMN, TURNED = POINTS["waste to column"], POINTS["card turned"]
TO_HOME, FROM_HOME = POINTS["to foundation"], POINTS["from foundation"]

HIDDEN = record(
    top=np.int8,
    buriers=np.int8,  # How many of them lie over a lower card of their suit.
    cost=np.int32,  # Their part of the estimate.
    burying=np.int64,  # The cards that would bury a lower one of their suit here,
    orphans=np.int64,  # and those that would bury a parent.
)
"""The hidden cards of a column."""
GAME = record(
    target=TARGET,
    pruning=np.int64,
    draw=np.int64,
    may_return=np.int64,  # The cards that may leave the foundation: all or none.
    recycle_cost=np.int64,
    vegas=np.int64,
    any_cards=np.int64,  # Whether the target asks only for a number of cards at home, as a Vegas score does.
    wanted=np.int64,
    unknown=np.int64,
    best_score=np.int64,  # At the start, if no point were ever lost.
    lanes=np.int64,
    weights=WEIGHTS,
    face_down=(np.int8, (COLUMNS,)),
    hidden=(HIDDEN, (COLUMNS, DEEPEST)),  # By column, and by how many are left.
)
BOARD = record(
    runs=(np.int64, (COLUMNS,)),  # The face-up cards. The lowest bit is the playable one.
    home=np.int64,
    talon=TALON,
    length=np.int32,
    score=np.int32,
    down=(np.int8, (COLUMNS,)),  # The hidden cards, with any `??` that was turned up and what lies under it.
    recycles=np.int8,
)


@inlined
def new_move(card: int, source: int, dest: int, detail: int) -> int:
    """From the waste, `detail` is the card's place. Else it is 0, or 1 + the column that takes its cover."""
    return card | source << 8 | dest << 12 | detail << 16


@inlined
def move_fields(move: int) -> tuple[int, int, int, int]:
    return move & 63, move >> 8 & 15, move >> 12 & 15, move >> 16


@inlined
def standard_score(game: Record) -> bool:
    """Whether the target has a score that depends on the line. A Vegas score follows from the foundation."""
    return scored(game.target) and not game.vegas


@inlined
def count_hidden(board: Record) -> int:
    hidden = 0
    for column in range(COLUMNS):
        hidden += board.down[column]
    return hidden
