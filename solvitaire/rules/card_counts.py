"""Counting a deal's cards against its pack: which are doubled, which missing, and what `??` could be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from solvitaire.rules.cards import UNKNOWN, Card
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.variants import Variant

D = TypeVar("D", bound=DealFields)


def count_unknown(deal: DealFields) -> int:
    """How many `??` the deal has."""
    return sum(pile.count(UNKNOWN) for _, pile in deal.piles())


def unseen_cards(deal: DealFields) -> tuple[Card, ...]:
    """The cards that the deal's `??` could be, each as often as it could occur.

    Where cards have left play unrecorded, they can outnumber the `??`.
    """
    found = _found(deal)
    unknown, absent = found.pop(UNKNOWN, 0), _whole_pack(deal.variant) - found
    gone = absent.total() - unknown
    return tuple(
        card
        for card, count in absent.items()
        for copies in range(1, min(count, unknown) + 1)
        if not gone or deal.variant.spec.discards.can_be_gone(absent - Counter({card: copies}), gone)
    )


def filled(deal: D, cards: Iterable[Card]) -> D:
    """The deal with these cards for its first `??`, in the order of its card file. Raises InvalidDeal."""
    supply = iter(cards)

    def fill(pile: Sequence[Card | None]) -> Any:
        return tuple(next(supply, UNKNOWN) if card == UNKNOWN else card for card in pile)

    return replace(
        deal,
        columns=tuple(map(fill, deal.columns)),
        rows=tuple(map(fill, deal.rows)),
        stock=fill(deal.stock),
        waste=fill(deal.waste),
        cells=fill(deal.cells),
    )


def deduced(deal: D) -> D:
    """The deal with its lone `??` named, where the pack leaves one choice."""
    if count_unknown(deal) == 1 and len(choices := unseen_cards(deal)) == 1:
        return filled(deal, choices)
    return deal


def pack_fault(deal: DealFields) -> tuple[str, list[str | int]] | None:
    """Why the cards are not the pack less what can have left play, and the keys of those in excess."""
    found, whole = _found(deal), _whole_pack(deal.variant)
    if found.items() == whole.items():
        return None
    total, unknown = found.total(), found.pop(UNKNOWN, 0)
    extra, absent = found - whole, whole - found
    if not extra and deal.variant.spec.discards.can_be_gone(absent, absent.total() - unknown):
        return None
    faults = [
        f"{card} appears {'twice' if found[card] == 2 else f'{found[card]} times'}"
        for card in extra
        if card in whole
    ]
    if foreign := [card for card in extra if card not in whole]:
        faults.append(f"{_listed(foreign)} not in this game's suits")
    missing = list(absent) if total == whole.total() else deal.variant.spec.discards.missing(absent)
    if missing and not unknown:
        faults.append(f"{_listed(missing)} missing")
    if total != whole.total():
        counting = ", counting ??" if unknown else ""
        faults.append(f"there are {total} cards{counting}, and the pack has {whole.total()}")
    return "; ".join(faults), [key for key, pile in deal.piles() if not extra.keys().isdisjoint(pile)]


def _found(deal: DealFields) -> Counter[Card]:
    return Counter(chain.from_iterable(pile for _, pile in deal.piles()))


@cache
def _whole_pack(variant: Variant) -> Counter[Card]:
    return Counter(variant.pack)


def _listed(cards: Sequence[Card]) -> str:
    return f"{' '.join(map(str, cards))} {'is' if len(cards) == 1 else 'are'}"
