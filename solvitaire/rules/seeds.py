"""Microsoft's seeds. Each is a number that spells out one order of the pack."""

from collections.abc import Iterator
from itertools import islice
from math import factorial

from solvitaire.rules.cards import SUIT_CARDS, Card
from solvitaire.rules.deal import Deal, Pile
from solvitaire.rules.spec import Layout
from solvitaire.rules.variants import Variant

_SUIT_ORDER = "shcd"


def seeded(variant: Variant, seed: int) -> Deal:
    """The deal that Microsoft Solitaire Collection makes from this seed. Raises ValueError."""
    layout, cards = variant.spec.layout, iter(_dealing_order(variant, seed))
    return Deal(
        variant=variant,
        columns=_deal_columns(layout, cards),
        face_down=layout.face_down,
        rows=tuple(tuple(islice(cards, width)) for width in layout.rows),
        waste=tuple(islice(cards, layout.waste)),
        stock=tuple(cards),
    )


def _dealing_order(variant: Variant, seed: int) -> list[Card]:
    """A Fisher-Yates shuffle, whose choices are the seed's digits in the factorial number system."""
    size = len(variant.pack)
    if seed < 0:
        raise ValueError("a seed cannot be negative")
    if seed >= (orders := factorial(size)):
        raise ValueError(
            f"the seed is too large for {variant}: with {size} cards it is below {size}! (about {orders:.2e})"
        )
    once = [card for suit in _SUIT_ORDER for card in SUIT_CARDS[suit] if card in variant.pack]
    cards = once * (size // len(once))
    for last in range(size - 1, 0, -1):
        seed, chosen = divmod(seed, last + 1)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return cards[::-1]


def _deal_columns(layout: Layout, cards: Iterator[Card]) -> tuple[Pile, ...]:
    """Row by row, passing over the columns that are full."""
    columns: list[list[Card]] = [[] for _ in layout.columns]
    for row in range(max(layout.columns, default=0)):
        short = [column for column, height in zip(columns, layout.columns, strict=True) if row < height]
        for column in reversed(short) if layout.dealt_back_and_forth and row % 2 else short:
            column.append(next(cards))
    return tuple(map(tuple, columns))
