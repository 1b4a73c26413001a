"""Compares a reading with the expected position, and fills in the cards that have just been turned up."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from solvitaire.capture.vision import Reading, SeenCard, Spot
from solvitaire.capture.vision.reading import tableau
from solvitaire.rules import UNKNOWN, Deal, InvalidDeal, Variant, start, unseen_cards
from solvitaire.rules.moves import DEAL
from solvitaire.rules.rows import RowPosition
from solvitaire.solving.explorer import is_blank


def shows_next(reading: Reading, expected: Deal, before: Deal) -> bool:
    """Whether the reading shows the expected position. A new board must differ from the one before."""
    if not reading.shows(expected):
        return False
    if not is_blank(expected) or is_blank(before):
        return True
    return not all(
        before.rows[seen.spot.pile][seen.spot.depth] in seen.candidates for seen in reading.pile("row")
    )


def is_part_of(observed: Deal, expected: Deal) -> bool:
    """Whether it is what would be read of the expected position, with some of its cards covered."""
    seen, whole = tableau(observed), tableau(expected)
    return (
        not is_blank(expected)
        and seen.keys() < whole.keys()
        and set(observed.cells) <= set(expected.cells)
        and all(UNKNOWN in (card, whole[spot]) or card == whole[spot] for spot, card in seen.items())
    )


def new_faces(reading: Reading, expected: Deal) -> dict[Spot, SeenCard]:
    """The faces that lie where the deal has `??`, by their places in it. The reading must show the deal."""
    fan = reading.pile("waste")
    found = {seen.spot: seen for seen in reading.cards if seen.spot.area in ("column", "row", "stock")}
    found |= {Spot("waste", 0, depth): seen for depth, seen in enumerate(fan, len(expected.waste) - len(fan))}
    piles = _piles(expected)
    return {spot: seen for spot, seen in found.items() if piles[spot.area][spot.pile][spot.depth] == UNKNOWN}


def with_new_cards(expected: Deal, faces: dict[Spot, SeenCard], *, guessing: bool) -> Deal | None:
    """None if a face is like no card that is still unseen or, unless `guessing`, like several."""
    piles, unseen = _piles(expected), set(unseen_cards(expected))
    for spot, seen in faces.items():
        choices = seen.candidates & unseen
        if len(choices) != 1 and not (guessing and seen.card in choices):
            return None
        piles[spot.area][spot.pile][spot.depth] = seen.card if seen.card in choices else min(choices)
    return _with_piles(expected, piles)


def _with_piles(expected: Deal, piles: dict[str, list[list[Any]]]) -> Deal | None:
    filled = {area: tuple(map(tuple, found)) for area, found in piles.items()}
    try:
        return replace(
            expected,
            columns=filled["column"],
            rows=filled["row"],
            stock=filled["stock"][0],
            waste=filled["waste"][0],
        )
    except InvalidDeal:
        return None


def as_dead_end(expected: Deal) -> Deal | None:
    """In TriPeaks, names the cards that have just been turned so that no move is left, if that can be."""
    position, piles = start(expected), _piles(expected)
    if not (expected.variant is Variant.TRIPEAKS and isinstance(position, RowPosition)):
        return None
    places = [
        (row, place)
        for number, row in enumerate(piles["row"])
        for place, card in enumerate(row)
        if card and position.is_open(number, place)
    ]
    turned = [(pile, place) for pile, place in (*places, (piles["waste"][0], -1)) if pile[place] == UNKNOWN]
    for cards in permutations(unseen_cards(expected), len(turned)) if 0 < len(turned) <= 2 else ():
        for (pile, place), card in zip(turned, cards, strict=True):
            pile[place] = card
        if (deal := _with_piles(expected, piles)) and set(start(deal).legal_moves()) <= {DEAL}:
            return deal
    return None


def _piles(deal: Deal) -> dict[str, list[list[Any]]]:
    piles = {"column": deal.columns, "row": deal.rows, "stock": (deal.stock,), "waste": (deal.waste,)}
    return {area: [list(pile) for pile in found] for area, found in piles.items()}
