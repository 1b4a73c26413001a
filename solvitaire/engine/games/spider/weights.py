"""What the parts of a position add to its estimate. Tuned by playing four-suit deals with a narrow beam."""

import numpy as np

from solvitaire.engine.games.spider.state import FACES, GAP, RANK, WEIGHTS
from solvitaire.engine.runtime.jit import Record, blank
from solvitaire.rules.cards import KING

# Each run costs something, by what it lies on.
ON_ANY_CARD = 27
ON_OTHER_SUIT = 35
"""More than on any card: such a move is always available, joins nothing, and would crowd the beam."""
ON_THE_FLOOR = 25
KING_ON_THE_FLOOR = 12

MISSING_RUN = 80
"""For each run fewer than ten before a deal that the target needs. More than any split costs, or a search
would put off the splits that fill the gaps."""

# Bonuses.
CARD_IN_TOP_RUN = 0.55
PAIR_IN_ONE_RUN = 0.66
"""For every two cards of a run, so that one long run is worth more than two short ones."""
NEXT_DEAL_JOINS = 8
NEXT_DEAL_FITS = 3


def _tables() -> Record:
    under, face = np.indices((FACES, FACES))
    fits, on_floor = under & RANK == (face & RANK) + 1, under == GAP
    sizes = np.arange(KING + 1)
    tables = blank(WEIGHTS)
    tables["link"] = np.select(
        [on_floor & (face & RANK == KING), on_floor, fits],
        [KING_ON_THE_FLOOR, ON_THE_FLOOR, ON_OTHER_SUIT],
        ON_ANY_CARD,
    )
    tables["next_deal"] = np.select(
        [face == GAP, under == face + 1, fits], [0, -NEXT_DEAL_JOINS, -NEXT_DEAL_FITS]
    )
    tables["run"] = np.round(-PAIR_IN_ONE_RUN * sizes * (sizes - 1) / 2)
    tables["top_run"] = np.round(-CARD_IN_TOP_RUN * sizes)
    return tables


TABLES = _tables()
