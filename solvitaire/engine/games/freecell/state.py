"""FreeCell's records.

A column is the run at its end, as a set of cards, and whatever is left of the deal under it. That part only
ever shrinks, a run at a time, so it is cut into *layers* once, and a board just names the uppermost.
"""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games.card_sets import NO_CARD
from solvitaire.engine.games.freecell.weights import WEIGHTS
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.engine.target import TARGET


class PruningRule(IntEnum):
    ONE_GAP = 1
    """Only the first empty column is filled, and never with a whole column: empty columns are all alike.
    That holds with any number of cells, and under autoplay, where no move can put off an automatic one."""
    SAFE_HOME = 2
    """A safe card goes home at once; see `automatic_home` and `safe_home`. Any line still works with that
    card's moves left out, and with those that would be built on it sent home. That uses no cell and takes no
    room from a later move of a run, so it holds with any number of cells. Automatic cards go first, so every
    line obeys autoplay. Not under a limit on moves when the target may not need that card."""


COLUMNS = 8
CELL, HOME = 8, 9
FLOOR = 0
"""The layer under every column. It holds no cards, and lies on itself."""
LAYERS = 53
REGIONS = 1024

LAYER = record(
    run=np.int64,  # Empty for a `??`, which lies on itself since it never moves.
    below=np.int64,
    # The rest is of this layer and those below it, as far down as the first `??`.
    cards=np.int64,
    burying=np.int64,  # The cards that would bury a lower one of their suit here,
    buriers=np.int32,  # and how many of the layers do.
    to_unknown=np.int32,  # How many layers that is, with the `??`; 0 if there is none.
    cost=(np.int16, (16,)),  # The column's part of the estimate, by the rank that heads a run on the layer.
)
GAME = record(
    target=TARGET,
    pruning=np.int64,
    wanted=np.int64,  # Only those that no `??` keeps from going home.
    any_card=np.int64,  # Whether every card counts towards the target.
    aims_to_clear=np.int64,  # Whether the estimate is that for clearing the table.
    autoplay=np.int64,
    unknown=np.int64,  # How many cards are `??`,
    unknown_in_cells=np.int64,  # and how many of those lie in a cell.
    cells=np.int64,  # How many cells hold no `??`.
    home_at_start=np.int64,
    weights=WEIGHTS,
    layers=(LAYER, (LAYERS,)),
    covers=(np.int64, (NO_CARD + 1,)),  # By card: those that were dealt on top of it,
    columns=(np.int8, (NO_CARD + 1,)),  # and where.
    visits=(np.int8, (REGIONS,)),  # The one field that a search changes; see `note_visit`.
)
BOARD = record(
    runs=(np.int64, (COLUMNS,)),  # The lowest bit is the playable card.
    under=(np.int8, (COLUMNS,)),
    cells=np.int64,
    home=np.int64,
    length=np.int64,
    charges=np.int32,  # Part of the estimate. It holds only once the moves are listed; see `note_visit`.
    # The rest sums up the columns; see `tally`.
    cost=np.int32,
    tops=np.int64,  # Their playable cards.
    heads=np.int64,  # The highest cards of those runs that lie on a layer.
    buried=np.int64,  # The cards in layers.
)


@inlined
def new_move(card: int, source: int, dest: int) -> int:
    return card | source << 8 | dest << 12


@inlined
def move_fields(move: int) -> tuple[int, int, int]:
    return move & 63, move >> 8 & 15, move >> 12 & 15


@inlined
def layer_at(game: Record, number: int) -> Record:
    return game.layers[number & 63]  # The mask spares numba's check for a negative index.


@inlined
def head_of(run: int) -> int:
    """Its highest card, as a set."""
    return run & 1 << highest_bit(run | 1)


@inlined
def free_cells(game: Record, board: Record) -> int:
    return game.cells - count_bits(board.cells)


@inlined
def is_gap(board: Record, column: int) -> bool:
    return (board.runs[column] | board.under[column]) == 0
