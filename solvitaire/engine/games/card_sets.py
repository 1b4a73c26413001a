"""Sets of cards as bits of a word, for the games that build in alternating colours.

A card's bit is 4 x (rank - 1), plus 2 for its family, plus 1 for the second suit of its colour. A family is
the red cards of even rank with the black ones of odd rank, or the reverse: runs never leave their family.
So *twins* (same rank and colour) are neighbours, and their *parents*, on which they build, lie 4 bits higher.
"""

from collections.abc import Iterable

import numpy as np

from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import PACK, SUIT_CARDS, SUITS, UNKNOWN, Card
from solvitaire.rules.move_codes import CARD_CODES

NO_CARD = 63
"""Stands for `??` and for an empty place. Its bit is outside EVERY_CARD."""

NUMBER = {
    card: 4 * (card.rank - 1) + 2 * ((card.suit in "dh") ^ card.rank % 2) + (card.suit in "hs")
    for card in PACK
} | {UNKNOWN: NO_CARD}
NUMBER_OF_CODE, CODE_OF_NUMBER = np.full(64, NO_CARD, np.int64), np.zeros(64, np.int64)
for _card in PACK:
    NUMBER_OF_CODE[CARD_CODES[_card]], CODE_OF_NUMBER[NUMBER[_card]] = NUMBER[_card], CARD_CODES[_card]

EVERY_CARD = (1 << 52) - 1
ACES, KINGS = 0xF, 0xF << 48
FIRST_TWINS = 0x5555555555555
FIRST_FAMILY = 0x3333333333333


def card_set(cards: Iterable[Card]) -> int:
    return sum({1 << NUMBER[card] for card in cards if card != UNKNOWN})


SUIT_SETS = tuple(card_set(SUIT_CARDS[suit]) for suit in SUITS)
HIGHER_IN_SUIT = np.zeros(NO_CARD + 1, np.int64)
LOWER_IN_SUIT = np.zeros(NO_CARD + 1, np.int64)
for _card in PACK:
    HIGHER_IN_SUIT[NUMBER[_card]] = card_set(SUIT_CARDS[_card.suit][_card.rank :])
    LOWER_IN_SUIT[NUMBER[_card]] = card_set(SUIT_CARDS[_card.suit][: _card.rank - 1])


@inlined
def only(card: int) -> int:
    return 1 << card & EVERY_CARD


@inlined
def dealt_card(deal: Record, pile: int, place: int) -> int:
    return NUMBER_OF_CODE[deal.cards[deal.starts[pile] + place]]


@inlined
def pile_size(deal: Record, pile: int) -> int:
    return deal.starts[pile + 1] - deal.starts[pile]


@inlined
def home_of(deal: Record) -> int:
    home = 0
    for suit in range(len(SUIT_SETS)):
        home |= SUIT_SETS[suit] & (1 << 4 * deal.foundation[suit]) - 1
    return home


@inlined
def wanted_cards(target: Record) -> int:
    cards, codes = 0, target.wanted
    while codes:
        cards |= only(NUMBER_OF_CODE[lowest_bit(codes)])
        codes &= codes - 1
    return cards


@inlined
def twins_of(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@inlined
def either_twin(cards: int) -> int:
    """Both cards of each pair that has at least one in the set."""
    return cards | twins_of(cards)


@inlined
def both_twins(cards: int) -> int:
    return cards & twins_of(cards)


@inlined
def other_colour(cards: int) -> int:
    return (cards & FIRST_FAMILY) << 2 | cards >> 2 & FIRST_FAMILY


@inlined
def children_of(cards: int) -> int:
    """The cards that build on one of these."""
    return either_twin(cards) >> 4


@inlined
def next_home(home: int) -> int:
    """The cards that the foundation takes next."""
    return (other_colour(home) << 4 | ACES) & ~home & EVERY_CARD


@inlined
def tops_of(home: int) -> int:
    return home & ~(other_colour(home) >> 4)


@inlined
def nearest_wanted(wanted: int, count: int, home: int) -> int:
    """The fewest cards that must go home for `count` of the wanted ones to be there. No two share a suit."""
    needed, left = 0, wanted & ~home
    for _ in range(count - count_bits(wanted & home)):
        nearest, others = EVERY_CARD, left
        while others:
            card = lowest_bit(others)
            others &= others - 1
            way = (LOWER_IN_SUIT[card] | only(card)) & ~home
            if count_bits(way) < count_bits(nearest):
                nearest = way
        needed |= nearest
        left &= ~nearest
    return needed


@inlined
def safe_home(home: int) -> int:
    """The cards that no other can need as a parent, if they are next on the foundation.

    Such a card has both suits of the other colour home up to two ranks below it, and its twin's suit up to
    three below. Whatever could be built on it, directly or not, can then go home instead, at no extra move
    (Horne's rule; Blake and Gent prove it with cards coming back from the foundation).
    """
    swapped = other_colour(home)
    return (both_twins(swapped) << 8 | 0xFF) & (twins_of(swapped) << 12 | 0xFFF) & EVERY_CARD
