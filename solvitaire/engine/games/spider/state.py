"""Spider's records.

Each card has a number, which stays with it, and a *face*, which its copies share. A column is a chain: every
card names the one under it. A *run* is as many cards as can move as one, from its *head* down in rank to its
*tail*. A face-down card is simply one that is not joined to the card on top of it.
"""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games.spider.weights import WEIGHTS
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.engine.target import TARGET
from solvitaire.rules.cards import KING
from solvitaire.rules.games.spider import POINTS


class PruningRule(IntEnum):
    ONE_GAP = 1
    """Once the stock is gone, a run goes only to the first gap, and a whole column to none. With nothing to
    deal on them, the order of the columns makes no difference."""
    FEW_SPLITS = 2
    """A run is split only to make a longer one, or to fill a gap for a deal. Not proved: it serves only to
    find wins."""
    MUST_DEAL = 4
    """If the target needs cards of the stock, the bound on moves counts what the deals cost. A deal needs ten
    cards in the columns, and only a deal adds any, so with fewer the board is lost. Each deal is a move, and
    so is filling each gap before the next one; neither joins two runs. To clear the table, more runs must be
    joined than it has now: ten columns need ten runs, so each missing one must be split off and joined again,
    and so must each dealt card, but a king, for which no parent can be in the columns to land on."""


COLUMNS, CARDS, DEALS, MOST_SUITS = 10, 104, 5, 8
MOVE_POINTS, SUIT_POINTS = POINTS["move"], POINTS["suit"]

FACES, RANK, SUIT_SHIFT = 64, 15, 4
"""A face is 16 x suit + rank, so a card's parent in suit has the next one."""
GAP, UNSEEN = 0, 15
"""The faces of an empty column and of `??`. No rank builds on either."""

FLOOR = CARDS
"""The number of what lies under a column. Its face is GAP."""
JOINED = -128
"""Marks a link to a card of the same run."""

DEAL = 0
"""The move that deals. Every other carries at least one card."""

TERMS = record(
    link=(np.int16, (FACES, FACES)),  # For the head of a run, by the face under it and its own.
    next_deal=(np.int16, (FACES, FACES)),  # For a tail, by its face and the one that will be dealt on it.
    run=(np.int16, (KING + 1,)),  # By size.
    top_run=(np.int16, (KING + 1,)),
)
"""What the parts of a position add to its estimate: the weights, as tables."""

GAME = record(
    target=TARGET,
    pruning=np.int64,
    sorts_moves=np.int64,
    first_score=np.int64,
    wanted=np.int64,  # A bit for each suit that counts towards the target.
    counts_cards=np.int64,  # Whether such a suit counts as its 13 cards, or as one.
    suits=np.int64,  # How many suits the cards in reach make up,
    wanted_suits=np.int64,  # and how many of those count.
    unseen=np.int64,
    spare_deals=(np.int8, (MOST_SUITS + 1,)),  # By suits to finish: the last deals that they can do without.
    unjoined_stock=(np.int8, (DEALS + 1,)),  # By deals left: their cards that cannot land on a parent.
    face=(np.int8, (CARDS + 1,)),
    copies=(np.int8, (FACES,)),  # By face: how many cards in reach have it.
    dealt=(np.int8, (DEALS + 1, COLUMNS)),  # Faces, by the number of deals left.
    weights=WEIGHTS,
    terms=TERMS,
)
COLUMN = record(
    buried=np.int64,  # A hash of the runs under the top one.
    tail=np.int8,  # The top run: the numbers of its ends, the face of its tail, and its size.
    head=np.int8,
    face=np.int8,
    size=np.int8,
)
BOARD = record(
    columns=(COLUMN, (COLUMNS,)),
    under=(np.int8, (CARDS,)),
    length=np.int32,
    disorder=np.int16,  # The sum of the `link` and `run` terms.
    deals=np.int8,  # Those that are left.
    cards=np.int8,  # Those in the columns.
    runs=np.int8,
    kingless_runs=np.int8,  # Those with no king at their head.
    lifted=np.int8,
    counted=np.int8,
)

SPREAD = 0x2545F4914F6CDD1D
GATHER = pow(SPREAD, -1, 1 << 64) - (1 << 64) * (pow(SPREAD, -1, 1 << 64) >> 63)
"""Multiplying by SPREAD makes room in a hash for another run, and GATHER undoes it."""


@inlined
def new_move(source: int, dest: int, size: int, estimate: int) -> int:
    return source | dest << 4 | size << 8 | estimate << 12


@inlined
def move_fields(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8 & 15


@inlined
def is_deal(move: int) -> bool:
    return move & 0xFFF == DEAL


@inlined
def run_ending_in(board: Record, tail: int) -> tuple[int, int]:
    """Its head and its size."""
    if tail == FLOOR:
        return FLOOR, 0
    head, size = tail, 1
    while board.under[head] & JOINED:
        head, size = board.under[head] & ~JOINED, size + 1
    return head, size


@inlined
def top_run_code(column: Record) -> int:
    return int(column.face + column.size * FACES)


@inlined
def suits_needed(game: Record) -> int:
    """For the target's count. Cards are cleared only as whole suits."""
    return int((game.target.count + KING - 1) // KING if game.counts_cards else game.target.count)


@inlined
def score(game: Record, board: Record) -> int:
    return int(game.first_score + MOVE_POINTS * board.length + SUIT_POINTS * board.lifted)
