"""Many numbered deals at once, as arrays: the same deals as `shuffled`, at a twentieth of the cost."""

import re
from collections.abc import Callable, Sequence
from hashlib import shake_256

import numpy as np
from numpy.typing import NDArray

from solvitaire.engine.deal_array import Deals, deal_array
from solvitaire.formats.cards import canonical_text
from solvitaire.rules import Card, Deal, Variant
from solvitaire.rules.cards import PACK
from solvitaire.rules.games.freecell import microsoft_draws, microsoft_order
from solvitaire.rules.move_codes import CARD_CODES, CARDS_BY_CODE

Codes = NDArray[np.int8]
"""A row of card codes for each deal, in the order of its card file."""

CARD = re.compile(r"(?<= )(?:10|[2-9AJQK])[cdhs]\b")
_NAMES = np.array([str(CARDS_BY_CODE.get(code) or "") for code in range(64)], "S3")


def numbered_deals(model: Deal, numbers: range) -> tuple[Deals, list[str]]:
    """Their records and their canonical texts. `model` is any numbered deal with the wanted options."""
    return deals_like(model, _shuffle(model.variant, numbers))


def deals_like(model: Deal, codes: Codes) -> tuple[Deals, list[str]]:
    """The records and canonical texts of a newly dealt model, with its cards in other orders."""
    deals = deal_array([model]).repeat(len(codes))
    deals["cards"][:, : codes.shape[1]] = codes
    return deals, _texts(model, codes)


def _shuffle(variant: Variant, numbers: range) -> Codes:
    shuffle = variant.spec.shuffle
    if shuffle is None:
        return _hashed_orders(variant, numbers)
    if shuffle in _FOR_ARRAYS:
        return _FOR_ARRAYS[shuffle](numbers)
    return np.array([_codes(shuffle(number)) for number in numbers])


def _hashed_orders(variant: Variant, numbers: range) -> Codes:
    size = len(variant.pack)
    streams = b"".join(shake_256(f"{variant.value} {number}".encode()).digest(8 * size) for number in numbers)
    keys = np.frombuffer(streams, ">u8").astype(np.uint64).reshape(-1, size)
    return _codes(variant.pack)[keys.argsort(kind="stable")]


def _microsoft_orders(numbers: range) -> Codes:
    cards, deals = np.tile(_codes(sorted(PACK)), (len(numbers), 1)), np.arange(len(numbers))
    draws, dealt = microsoft_draws(np.array(numbers, np.int64)), []
    for left in range(len(PACK), 0, -1):
        chosen = next(draws) % left
        dealt.append(cards[deals, chosen])
        cards[deals, chosen] = cards[:, left - 1]
    return np.stack([card for column in range(8) for card in dealt[column::8]], axis=1)


_FOR_ARRAYS: dict[Callable[[int], Sequence[Card]], Callable[[range], Codes]] = {
    microsoft_order: _microsoft_orders
}


def _codes(cards: Sequence[Card]) -> Codes:
    return np.array([CARD_CODES[card] for card in cards], np.int8)


def _texts(model: Deal, codes: Codes) -> list[str]:
    """Writes each deal's cards into the model's text, with zero bytes as padding, and then drops those."""
    text, (count, size) = canonical_text(model), codes.shape
    template = np.frombuffer(CARD.sub("\0\0\0", text, count=size).encode(), np.uint8)
    padded = np.tile(template, (count, 1))
    padded[:, template == 0] = _NAMES[np.ascontiguousarray(codes)].view(np.uint8).reshape(count, -1)
    joined = padded.tobytes().replace(b"\0", b"").decode()
    return [joined[start : start + len(text)] for start in range(0, len(joined), len(text))]
