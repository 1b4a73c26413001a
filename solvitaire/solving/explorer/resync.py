"""Matches what the table shows to the explorer's history, allowing for lost moves and misread cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from solvitaire.rules import UNKNOWN, Card, Deal, IllegalMove, InvalidDeal, Move, Position, Shift
from solvitaire.rules.moves import FOUNDATION
from solvitaire.solving.explorer.history import History

MAX_MISREAD = 2
"""If more known cards than this have changed, the table shows another game."""
RECENT_POSITIONS = 3
"""Moves that nobody asked for are looked for from this many of the last positions."""

Candidate = tuple[list[Move], Position]


class OutOfSync(Exception):
    """The explorer cannot tell where the game is, or cannot control it. The message says why."""


def locate(history: History, observed: Deal) -> History | None:
    """The history that leads to the observed position, with its new cards; None if no likely one does.

    Explanations are tried in order of likelihood: all is well; moves failed or were undone; the table made
    moves of its own; the stock was miscounted; an earlier card was misread.
    """
    for candidates, check_stock_size, misread in (
        (_earlier_positions, True, 0),
        (_nearby_positions, True, 0),
        (_nearby_positions, False, 0),
        (_earlier_positions, True, MAX_MISREAD),
    ):
        for moves, position in candidates(history):
            if _same_shape(position, observed, check_stock_size) and (
                found := _match(history, moves, position, observed, misread)
            ):
                return found
    return None


def _earlier_positions(history: History) -> Iterator[Candidate]:
    for depth in reversed(range(len(history.positions))):
        yield history.moves[:depth], history.positions[depth]


def _nearby_positions(history: History) -> Iterator[Candidate]:
    recent = list(_earlier_positions(history))[:RECENT_POSITIONS]
    successors = list(_successors(recent))
    return chain(recent, successors, _successors(successors), _after_autoplay(recent[0]))


def _successors(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    for moves, position in candidates:
        for move in position.legal_moves():
            after = position.copy()
            after.play(move)
            yield [*moves, move], after


def _after_autoplay(first: Candidate) -> Iterator[Candidate]:
    """Some programs send any number of cards to the foundation by themselves."""
    visited, stack = set(), [first]
    while stack:
        moves, position = stack.pop()
        for move in position.legal_moves():
            if isinstance(move, Shift) and move.target == FOUNDATION:
                after = position.copy()
                after.play(move)
                if (cleared := frozenset(after.cleared)) not in visited:
                    visited.add(cleared)
                    stack.append(([*moves, move], after))
                    yield stack[-1]


def _same_shape(position: Position, observed: Deal, check_stock_size: bool) -> bool:
    if observed.variant is not position.variant:
        return False
    stock, waste = (len(position.stock), len(observed.stock)), (len(position.waste), len(observed.waste))
    if (check_stock_size and stock[0] != stock[1]) or any(
        any(sizes) != all(sizes) for sizes in (stock, waste)
    ):
        return False
    return list(map(len, getattr(position, "columns", ()))) == list(map(len, observed.columns))


def _match(
    history: History, moves: list[Move], position: Position, observed: Deal, misread: int
) -> History | None:
    """The history of these moves, if `position` is the one observed but for `misread` known cards."""
    deal = position.as_deal()
    if (deal.foundation, deal.face_down) != (observed.foundation, observed.face_down):
        return None
    changes: dict[int, Card] = {}
    for expected, shown in _paired_cards(deal, observed):
        if shown == expected or (expected and shown == UNKNOWN):
            continue
        if not expected or not shown or (place := history.place_of(expected)) is None:
            return None
        changes[place] = shown
        misread -= expected != UNKNOWN
    if misread < 0:
        return None
    try:
        return history.with_cards_at(changes, moves) if changes or moves != history.moves else history
    except (InvalidDeal, IllegalMove):
        return None


def _paired_cards(deal: Deal, observed: Deal) -> Iterator[tuple[Card | None, Card | None]]:
    for expected, shown in zip((*deal.columns, *deal.rows), (*observed.columns, *observed.rows), strict=True):
        yield from zip(expected, shown, strict=True)
    yield from zip(deal.stock, observed.stock, strict=False)
    yield from zip(reversed(deal.waste), reversed(observed.waste), strict=False)
    unmatched = [card for card in deal.cells if card == UNKNOWN or card not in observed.cells]
    yield from zip(unmatched, Counter(observed.cells) - Counter(deal.cells), strict=False)
