"""Squares what the table shows with what the explorer remembers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from solvitaire.rules import UNKNOWN, Card, Deal, IllegalMove, InvalidDeal, Move, Position, Shift
from solvitaire.rules.moves import FOUNDATION
from solvitaire.solving.explorer.trail import Trail

MOST_MISREAD = 2
"""A table with more changed cards than this is not the same game."""
RECENT = 3
"""Stray moves are looked for from this many of the last positions."""

Candidate = tuple[list[Move], Position]


class Lost(Exception):
    """The table is not where the explorer can go on. The message says why."""


def locate(trail: Trail, sight: Deal) -> Trail | None:
    """The trail that leads to the sight, with its new cards learned; None if no likely one does.

    The likeliest cause comes first: all is well; moves failed or were undone; the table made moves of its
    own; it miscounted the stock; an earlier card was misread.
    """
    for candidates, counted, misread in (
        (_behind, True, 0),
        (_near, True, 0),
        (_near, False, 0),
        (_behind, True, MOST_MISREAD),
    ):
        for moves, position in candidates(trail):
            if _same_shape(position, sight, counted) and (
                found := _fit(trail, moves, position, sight, misread)
            ):
                return found
    return None


def _behind(trail: Trail) -> Iterator[Candidate]:
    for depth in reversed(range(len(trail.positions))):
        yield trail.moves[:depth], trail.positions[depth]


def _near(trail: Trail) -> Iterator[Candidate]:
    recent = list(_behind(trail))[:RECENT]
    one_on = list(_onward(recent))
    return chain(recent, one_on, _onward(one_on), _sent_home(recent[0]))


def _onward(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    for moves, position in candidates:
        for move in position.legal_moves():
            after = position.copy()
            after.play(move)
            yield [*moves, move], after


def _sent_home(first: Candidate) -> Iterator[Candidate]:
    """Some programs send any number of cards to the foundation by themselves."""
    met, waiting = set(), [first]
    while waiting:
        moves, position = waiting.pop()
        for move in position.legal_moves():
            if isinstance(move, Shift) and move.target == FOUNDATION:
                after = position.copy()
                after.play(move)
                if (cleared := frozenset(after.cleared)) not in met:
                    met.add(cleared)
                    waiting.append(([*moves, move], after))
                    yield waiting[-1]


def _same_shape(position: Position, sight: Deal, counted: bool) -> bool:
    if sight.variant is not position.variant:
        return False
    stock, waste = (len(position.stock), len(sight.stock)), (len(position.waste), len(sight.waste))
    if (counted and stock[0] != stock[1]) or any(any(sizes) != all(sizes) for sizes in (stock, waste)):
        return False
    return list(map(len, getattr(position, "columns", ()))) == list(map(len, sight.columns))


def _fit(trail: Trail, moves: list[Move], position: Position, sight: Deal, misread: int) -> Trail | None:
    deal = position.as_deal()
    if (deal.foundation, deal.face_down) != (sight.foundation, sight.face_down):
        return None
    news: dict[int, Card] = {}
    for mine, shown in _side_by_side(deal, sight):
        if shown == mine or (mine and shown == UNKNOWN):
            continue
        if not mine or not shown or (place := trail.place_of(mine)) is None:
            return None
        news[place] = shown
        misread -= mine != UNKNOWN
    if misread < 0:
        return None
    try:
        return trail.learning(news, moves) if news or moves != trail.moves else trail
    except (InvalidDeal, IllegalMove):
        return None


def _side_by_side(deal: Deal, sight: Deal) -> Iterator[tuple[Card | None, Card | None]]:
    for mine, shown in zip((*deal.columns, *deal.rows), (*sight.columns, *sight.rows), strict=True):
        yield from zip(mine, shown, strict=True)
    yield from zip(deal.stock, sight.stock, strict=False)
    yield from zip(reversed(deal.waste), reversed(sight.waste), strict=False)
    unmatched = [card for card in deal.cells if card == UNKNOWN or card not in sight.cells]
    yield from zip(unmatched, Counter(sight.cells) - Counter(deal.cells), strict=False)
