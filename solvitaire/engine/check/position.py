"""A game in progress as plain piles of card codes, and what all the games do with them."""

import numpy as np

from solvitaire.engine.deal_array import CELLS, MAX_CARDS, MAX_COLUMNS, OPTIONS, STOCK, WASTE
from solvitaire.engine.runtime.intrinsics import copy, wipe
from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.rules.cards import ACE, KING, SUITS
from solvitaire.rules.move_codes import CARD_MASK, DETAIL_SHIFT, VERB_SHIFT

PILE_COUNT, SUIT_COUNT = CELLS + 1, len(SUITS)
FIRST_CARD, LAST_CARD = ACE * SUIT_COUNT, (KING + 1) * SUIT_COUNT - 1
NO_CARD = -1

POSITION = record(
    options=OPTIONS,  # The deal's. Play changes those that are counters, such as `score` and `redeals`.
    number=np.int64,
    sizes=(np.int64, (PILE_COUNT,)),
    piles=(
        np.int8,
        (PILE_COUNT, MAX_CARDS),
    ),  # Numbered as in a DEAL. The top card is last, in the stock too.
    face_down=(np.int8, (MAX_COLUMNS,)),
    foundation=(np.int8, (SUIT_COUNT,)),
    cleared=(
        np.int8,
        (LAST_CARD + 1,),
    ),  # By card: how often the moves cleared it, less how often it came back.
)


@inlined
def set_up(position: Record, deal: Record) -> None:
    wipe(position)
    copy(position.options, deal.options)
    position.number = deal.number
    for pile in range(PILE_COUNT):
        first, end = deal.starts[pile], deal.starts[pile + 1]
        for i in range(end - first):
            push(position, pile, deal.cards[end - 1 - i if pile == STOCK else first + i])
    for column in range(MAX_COLUMNS):
        position.face_down[column] = deal.face_down[column]
    for suit in range(SUIT_COUNT):
        position.foundation[suit] = deal.foundation[suit]


@inlined
def rank(card: int) -> int:
    """0 for `??`."""
    return card >> 2


@inlined
def is_known(card: int) -> bool:
    """False for `??`, and for a number that is no card's code."""
    return FIRST_CARD <= card <= LAST_CARD


@inlined
def parts(move: int) -> tuple[int, int, int]:
    """A move's verb, detail and card. Any of them may be nonsense."""
    return move >> VERB_SHIFT, move >> DETAIL_SHIFT & 255, move & CARD_MASK


@inlined
def top(position: Record, pile: int) -> int:
    size = position.sizes[pile]
    return position.piles[pile, size - 1] if size else NO_CARD


@inlined
def push(position: Record, pile: int, card: int) -> None:
    position.piles[pile, position.sizes[pile]] = card
    position.sizes[pile] += 1


@inlined
def pop(position: Record, pile: int) -> int:
    position.sizes[pile] -= 1
    return position.piles[pile, position.sizes[pile]]


@inlined
def draw(position: Record, count: int) -> bool:
    """Like each function that plays a move, it returns False for an illegal one, and changes nothing."""
    count = min(count, position.sizes[STOCK])
    for _ in range(count):
        push(position, WASTE, pop(position, STOCK))
    return count > 0


@inlined
def recycle(position: Record) -> bool:
    if position.sizes[STOCK] or not position.sizes[WASTE] or not position.options.redeals:
        return False
    while position.sizes[WASTE]:
        push(position, STOCK, pop(position, WASTE))
    position.options.redeals -= 1
    return True
