"""Numbered deals. People quote these numbers, so no shuffle may ever change."""

from hashlib import shake_256
from itertools import islice

from solvitaire.rules.cards import Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.variants import Variant


def shuffled(variant: Variant, number: int) -> Deal:
    """The deal with this number. In FreeCell it is Microsoft's game of that number."""
    if number < 0:
        raise ValueError("a deal's number cannot be negative")
    spec, layout = variant.spec, variant.spec.layout
    if spec.last_number is not None and number > spec.last_number:
        raise ValueError(f"{spec.title}'s numbers end at {spec.last_number}")
    cards = iter(spec.shuffle(number) if spec.shuffle else _hashed_order(variant, number))
    return Deal(
        variant=variant,
        columns=tuple(tuple(islice(cards, count)) for count in layout.columns),
        face_down=layout.face_down,
        rows=tuple(tuple(islice(cards, count)) for count in layout.rows),
        stock=tuple(islice(cards, layout.stock)),
        waste=tuple(cards),
        name=numbered_name(variant, number),
    )


def numbered_name(variant: Variant, number: int) -> str:
    return f"{variant.value}-{number:05}"


def _hashed_order(variant: Variant, number: int) -> list[Card]:
    """Each card of the pack takes the next eight bytes of a standard hash, and they sort by those."""
    cards = variant.pack
    stream = shake_256(f"{variant.value} {number}".encode()).digest(8 * len(cards))
    return [cards[i] for i in sorted(range(len(cards)), key=lambda i: stream[8 * i : 8 * i + 8])]
