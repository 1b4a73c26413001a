"""The talon: waste and stock as one row of cards, in the order that they are drawn."""

import numpy as np

from solvitaire.engine.deal_array import STOCK, WASTE
from solvitaire.engine.games.card_sets import dealt_card, only, pile_size
from solvitaire.engine.runtime.jit import Record, inlined, outlined, record
from solvitaire.engine.target import Unsupported
from solvitaire.rules.deal import Deal

MOST_CARDS = 24
ENDLESS = 1 << 30

TALON = record(set=np.int64, cards=(np.int8, (MOST_CARDS,)), redeals=np.int32, size=np.int8, waste=np.int8)
"""The first `waste` cards are the waste. A card's *place* is the size of the waste when it lies on top."""


def draw_of(deal: Deal) -> int:
    if deal.variant.number not in (1, 3):  # `draws_for`, `_every` and the loose key know only these.
        raise Unsupported(f"the solver does not support {deal.variant}")
    return deal.variant.number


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
    every_draw = _every(draw)
    places = every_draw << talon.waste | 1 << talon.size
    if talon.redeals:
        places |= every_draw
    return places & (2 << talon.size) - 2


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
    return place != talon.size and not _every(draw) << talon.waste >> place & 1


@inlined
def moves_to_reach(talon: Record, draw: int, place: int) -> int:
    if needs_recycle(talon, draw, place):
        return draws_for(talon.size - talon.waste, draw) + 1 + draws_for(place, draw)
    return draws_for(place - talon.waste, draw)


@inlined
def draws_for(cards: int, draw: int) -> int:
    return cards if draw == 1 else (cards + 2) // 3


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
    return 0x1FFFFFF if draw == 1 else 0x1249249
