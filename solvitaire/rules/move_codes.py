"""Cards and real moves as small numbers. Kernels write them, and the results file and Redis keep them.

Stored files depend on these codes, so they may be added to but never changed.

    card   6 bits:   rank * 4 + suit, with the suits in the order c d h s; 0 is `??`
    move  16 bits:   verb << 14 | detail << 6 | card
    line             its moves, two bytes each, low byte first
"""

import sys
from array import array
from collections.abc import Iterable
from functools import cache

from solvitaire.rules.cards import PACK, SUITS, UNKNOWN, Card
from solvitaire.rules.moves import CELL, DEAL, DRAW, FOUNDATION, RECYCLE, WASTE, Action, Move, Place, Shift

UNKNOWN_CODE = 0
REMOVED_CODE = 63
"""The place of a removed card in a row."""
CARD_CODES: dict[Card | None, int] = {card: card.rank * 4 + SUITS.index(card.suit) for card in PACK}
CARD_CODES |= {UNKNOWN: UNKNOWN_CODE, None: REMOVED_CODE}
CARDS_BY_CODE = {code: card for card, code in CARD_CODES.items()}

CARD_MASK, DETAIL_SHIFT, VERB_SHIFT = 63, 6, 14
SHIFT, REMOVE, TAKE, BARE = range(4)
"""The verbs. A shift's detail is source * 16 + target; a removal's is its second card, or 0."""
WASTE_CODE, FOUNDATION_CODE, CELL_CODE = 13, 14, 15
"""The places of a shift that are not columns. Columns count from 0."""
DRAW_CODE, RECYCLE_CODE, DEAL_CODE = (BARE << VERB_SHIFT | number for number in range(3))

_PLACE_CODES: dict[Place, int] = {WASTE: WASTE_CODE, FOUNDATION: FOUNDATION_CODE, CELL: CELL_CODE}
_PLACES = {code: place for place, code in _PLACE_CODES.items()}
_BARE_MOVES: dict[int, Move] = {DRAW_CODE: DRAW, RECYCLE_CODE: RECYCLE, DEAL_CODE: DEAL}
_BARE_CODES = {move: code for code, move in _BARE_MOVES.items()}


@cache
def move_code(move: Move) -> int:
    if move in _BARE_CODES:
        return _BARE_CODES[move]
    if isinstance(move, Shift):
        source, target = (place if isinstance(place, int) else _PLACE_CODES[place] for place in move[1:])
        verb, detail, card = SHIFT, source * 16 + target, move.card
    else:
        verb, card = REMOVE if move.verb == "remove" else TAKE, move.cards[0]
        detail = CARD_CODES[move.cards[1]] if len(move.cards) > 1 else 0
    return verb << VERB_SHIFT | detail << DETAIL_SHIFT | CARD_CODES[card]


@cache
def move_by_code(code: int) -> Move:
    """Raises ValueError for a number that is no move's code."""
    verb, detail = code >> VERB_SHIFT, code >> DETAIL_SHIFT & 255
    card, second = CARDS_BY_CODE.get(code & CARD_MASK), CARDS_BY_CODE.get(detail)
    if code in _BARE_MOVES:
        return _BARE_MOVES[code]
    if card and verb == SHIFT:
        source, target = divmod(detail, 16)
        return Shift(card, _PLACES.get(source, source), _PLACES.get(target, target))
    if card and second and verb == REMOVE:
        return Action("remove", (card, second) if detail else (card,))
    if card and not detail and verb == TAKE:
        return Action("take", (card,))
    raise ValueError(f"{code} is not the code of a move")


@cache
def _format_code(code: int) -> str:
    return str(move_by_code(code))


def pack_line(moves: Iterable[Move]) -> bytes:
    return _low_byte_first(array("H", map(move_code, moves))).tobytes()


def unpack_line(line: bytes) -> tuple[Move, ...]:
    """Raises ValueError."""
    return tuple(map(move_by_code, _low_byte_first(array("H", line))))


def format_moves(line: bytes) -> list[str]:
    """Each move as files and JSON write it. Raises ValueError."""
    return list(map(_format_code, _low_byte_first(array("H", line))))


def _low_byte_first(codes: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        codes.byteswap()
    return codes
