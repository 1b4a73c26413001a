"""Checking a reading against the position that it should show, and naming the cards that are new in it."""

from dataclasses import replace
from typing import Any

from solvitaire.capture.vision import Reading, SeenCard, Spot
from solvitaire.rules import UNKNOWN, Deal, InvalidDeal, Shift, start, unseen_cards
from solvitaire.rules.moves import FOUNDATION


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


def goal_on_the_way(expected: Deal, observed: Deal) -> Deal | None:
    """Where the goal was met, if the program has gone on past it, sending cards home by itself."""
    home, position = {card.suit: card.rank for card in observed.foundation}, start(expected)
    if expected.goal.open_ended or any(home.get(top.suit, 0) < top.rank for top in expected.foundation):
        return None
    while not position.goal_met:
        shifts = (move for move in position.legal_moves() if isinstance(move, Shift))
        sent = [move for move in shifts if move.target == FOUNDATION]
        if not (move := next((move for move in sent if move.card.rank <= home.get(move.card.suit, 0)), None)):
            return None
        position.play(move)
    there = position.as_deal()
    return there if there.foundation != observed.foundation else None


def _piles(deal: Deal) -> dict[str, list[list[Any]]]:
    piles = {"column": deal.columns, "row": deal.rows, "stock": (deal.stock,), "waste": (deal.waste,)}
    return {area: [list(pile) for pile in found] for area, found in piles.items()}
