"""Turns a move into the clicks or the drag that make it on the screen."""

from typing import NamedTuple

from solvitaire.capture.desktop import Point
from solvitaire.capture.profiles import Profile
from solvitaire.capture.vision import Box, Reading, SeenCard
from solvitaire.capture.vision.reading import tableau
from solvitaire.rules import Action, Card, Deal, Move, Shift, start
from solvitaire.rules.moves import CELL, WASTE


class Gesture(NamedTuple):
    start: Point
    end: Point | None = None
    """None for a click."""


class PlaceNotFound(LookupError):
    """A place that the move needs was not found on the screen."""


def gestures(
    move: Move, deal: Deal, reading: Reading, profile: Profile, *, single_click: bool
) -> list[Gesture]:
    """The reading must show the deal. With `single_click`, a card that has one move only is just clicked."""
    if isinstance(move, Action) and not move.cards:
        return [Gesture(_stock(reading, profile))]
    if isinstance(move, Shift):
        held = _source(move, deal, reading)
        target = _target(move, reading, profile)
    else:
        held, *partner = (_playable(card, deal, reading) for card in move.cards)
        if not (partner and single_click):
            return [Gesture(_click_point(seen)) for seen in (held, *partner)]
        target = partner[0].box
    x, y = _click_point(held)
    if single_click and sum(_same_first_card(move, other) for other in start(deal).legal_moves()) == 1:
        return [Gesture((x, y))]
    # Card and pointer both end over the target, since programs test one or the other for a drop.
    return [Gesture((x, y), (target.x + x - held.box.x, target.y + y - held.box.y))]


def _same_first_card(move: Move, other: Move) -> bool:
    if isinstance(move, Shift):
        return other[:2] == move[:2]
    return isinstance(other, Action) and move.cards[0] in other.cards


def _click_point(seen: SeenCard) -> Point:
    return seen.visible.centre[0], seen.visible.y + min(seen.visible.height, seen.box.width) // 2


def _stock(reading: Reading, profile: Profile) -> Point:
    stock, waste = reading.stock, reading.waste
    if stock and reading.variant.game != "pyramid":
        return stock.centre
    if stock and waste:
        return (stock.centre[0] + waste.centre[0]) // 2, stock.y + round(profile.draw_button * stock.height)
    raise PlaceNotFound("the stock cannot be found")


def _playable(card: Card, deal: Deal, reading: Reading) -> SeenCard:
    for spot, there in tableau(deal).items():
        if there == card:
            return next(seen for seen in reading.cards if seen.spot == spot)
    return reading.pile("waste" if deal.waste[-1:] == (card,) else "stock")[-1]


def _source(move: Shift, deal: Deal, reading: Reading) -> SeenCard:
    if isinstance(move.source, int):  # From the end: Spider has several of each card.
        return reading.pile("column", move.source)[-1 - deal.columns[move.source][::-1].index(move.card)]
    if move.source == WASTE:
        return reading.pile("waste")[-1]
    pile = reading.pile("cell" if move.source == CELL else "foundation")
    return max(pile, key=lambda seen: (seen.card == move.card, move.card in seen.candidates))


def _target(move: Shift, reading: Reading, profile: Profile) -> Box:
    if isinstance(move.target, int):
        cards = reading.pile("column", move.target)
        return cards[-1].box if cards else reading.columns[move.target]
    if move.target == CELL:
        return _first_free(reading.cells, reading.pile("cell"))
    started = reading.pile("foundation")
    if suits := profile.foundation_suits.get(reading.variant.game):  # type: ignore[call-overload]
        return reading.foundations[int(suits.index(move.card.suit))]
    under = move.card._replace(rank=move.card.rank - 1)
    if fitting := [seen for seen in started if under in seen.candidates]:
        return max(fitting, key=lambda seen: seen.card == under).box
    return _first_free(reading.foundations, started)


def _first_free(places: tuple[Box, ...], cards: list[SeenCard]) -> Box:
    taken = {seen.spot.pile for seen in cards}
    return next(box for number, box in enumerate(places) if number not in taken)
