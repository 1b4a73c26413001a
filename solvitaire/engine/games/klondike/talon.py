"""The talon: waste and stock as one row of cards, in the order that they are drawn."""

import numpy as np

from solvitaire.engine.deal_array import STOCK, WASTE
from solvitaire.engine.games.card_sets import dealt_card, only, pile_size
from solvitaire.engine.runtime.jit import Record, inlined, outlined, record

MOST_CARDS, LARGEST_DRAW = 24, 7
ENDLESS = 1 << 30

TALON = record(set=np.int64, cards=(np.int8, (MOST_CARDS,)), redeals=np.int32, size=np.int8, waste=np.int8)
"""The first `waste` cards are the waste. A card's *place* is the size of the waste when it lies on top."""

# By draw, and then by a number of cards. Looking up is quicker than dividing.
_DRAWS, _CARDS = np.arange(LARGEST_DRAW + 1).clip(1)[:, None], np.arange(MOST_CARDS + 1)
_DRAWS_FOR, _REMAINDERS = -(-_CARDS // _DRAWS), _CARDS % _DRAWS
_MULTIPLES = ((_REMAINDERS == 0) << _CARDS).sum(axis=1)


@outlined
def read_talon(talon: Record, deal: Record) -> None:
    waste = pile_size(deal, WASTE)
    talon.set, talon.waste, talon.size = 0, waste, waste + pile_size(deal, STOCK)
    talon.redeals = min(deal.options.redeals, ENDLESS)
    for place in range(talon.size):
        card = dealt_card(deal, WASTE, place) if place < waste else dealt_card(deal, STOCK, place - waste)
        talon.cards[place] = card
        talon.set |= only(card)


@inlined
def within_reach(talon: Record, draw: int) -> int:
    """The places that drawing can bring to the top, as bits."""
    return (in_this_pass(talon, draw) | (_every(draw) if talon.redeals else 0)) & (2 << talon.size) - 2


@inlined
def in_this_pass(talon: Record, draw: int) -> int:
    """The places that need no recycle, and some beyond the talon's end."""
    return _every(draw) << talon.waste | 1 << talon.size


@inlined
def ever_within_reach(talon: Record, draw: int, removable: int) -> int:
    """The cards that could come to the top, if no others than the removable ones are ever taken.

    Taking a card shows the one before it. It leaves the rest of this pass as it was, and brings the later
    cards one place forward for the next, if there is one. After `draw - 1` such cards, any place could be the
    last of a draw.
    """
    places, cards, later, before, taken = within_reach(talon, draw), 0, talon.set, 0, 0
    for place in range(1, talon.size + 1):
        card = only(talon.cards[place - 1])
        later ^= card
        cards |= card if places >> place & 1 else 0
        cards |= before if card & removable else 0
        if card & removable and talon.redeals:
            taken += 1
            places |= _every(draw) << taken
            if taken >= draw - 1:
                return cards | later
        before = card
    return cards


@inlined
def up_to_first(talon: Record, cards: int) -> int:
    """The places that draw 1 brings to the top, round to the first of these cards. One must be there."""
    place, places = talon.waste, 1 << talon.waste
    while not (place and only(talon.cards[place - 1]) & cards):
        place = place % talon.size + 1
        places |= 1 << place
    return places


@inlined
def needs_recycle(talon: Record, draw: int, place: int) -> bool:
    return not in_this_pass(talon, draw) >> place & 1


@inlined
def moves_to_reach(talon: Record, draw: int, place: int) -> int:
    if needs_recycle(talon, draw, place):
        return draws_for(talon.size - talon.waste, draw) + 1 + draws_for(place, draw)
    return draws_for(place - talon.waste, draw)


@inlined
def draws_for(cards: int, draw: int) -> int:
    return _DRAWS_FOR[draw, cards]


@inlined
def offset(talon: Record, draw: int) -> int:
    """How far the rest of this pass is out of step with a new one. At 0 it shows no other cards."""
    return 0 if talon.waste == talon.size else _REMAINDERS[draw, talon.waste]


@inlined
def recycle(talon: Record) -> None:
    talon.waste = 0
    if talon.redeals != ENDLESS:
        talon.redeals -= 1


@inlined
def take(talon: Record, draw: int, place: int) -> None:
    """Draws up to a card within reach, and takes it."""
    if needs_recycle(talon, draw, place):
        recycle(talon)
    talon.set &= ~only(talon.cards[place - 1])
    for later in range(place, talon.size):
        talon.cards[later - 1] = talon.cards[later]
    talon.size -= 1
    talon.waste = place - 1


@inlined
def _every(draw: int) -> int:
    return _MULTIPLES[draw]
