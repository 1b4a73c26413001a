"""Matches what the table shows to the explorer's history, allowing for lost moves and misread cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from solvitaire.rules import UNKNOWN, Card, Deal, IllegalMove, InvalidDeal, Move, Position, Shift
from solvitaire.rules.moves import FOUNDATION
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import is_blank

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
    moves of its own; the stock was miscounted; an earlier card was misread; the table went on past the goal.
    """
    if history.position.awaits_board:  # The series is over, so whatever the table shows now is no part of it.
        return _before_the_new_board(history, observed) or history
    if found := _before_the_new_board(history, observed):
        return found
    for candidates, check_stock_size, misread in (
        (_earlier_positions, True, 0),
        (_nearby_positions, True, 0),
        (_nearby_positions, False, 0),
        (_earlier_positions, True, MAX_MISREAD),
        (_earlier_positions, False, MAX_MISREAD),
    ):
        for moves, position in candidates(history):
            if _same_shape(position, observed, check_stock_size) and (
                found := _match(history, moves, position, observed, misread)
            ):
                return found
    return _past_the_goal(history, observed)


def _before_the_new_board(history: History, observed: Deal) -> History | None:
    """The history up to a position of the old board, if that shows although the last move was to leave it."""
    if not history.moves or history.board_start < len(history.moves) or is_blank(observed):
        return None
    for depth, position in reversed(list(enumerate(history.positions))):
        if (
            position.board_number == history.board_number - 1
            and _same_shape(position, observed, check_stock_size=True)
            and (found := _match(history, history.moves[:depth], position, observed, misread=0))
        ):
            return found
    return None


def _past_the_goal(history: History, observed: Deal) -> History | None:
    """The history up to the goal, if autoplay went on after it. The rules allow no move once it is met."""
    current = history.moves, history.position
    if observed.variant is not history.known.variant or history.known.goal.open_ended:
        return None
    for moves, position in chain([current], _after_autoplay(current)):
        if position.goal_met and _only_sent_home(deal := position.as_deal(), observed):
            still_there = chain.from_iterable(map(zip, deal.columns, observed.columns))
            if found := _with_shown_cards(history, moves, still_there, misread=0):
                return found
    return None


def _only_sent_home(deal: Deal, observed: Deal) -> bool:
    """Whether the foundations have grown, and the columns have only lost cards to them."""
    home = Counter({top.suit: top.rank for top in observed.foundation})
    return Counter({top.suit: top.rank for top in deal.foundation}) < home and all(
        len(shown) <= len(column)
        and all(card == UNKNOWN or card.rank <= home[card.suit] for card in column[len(shown) :])
        for column, shown in zip(deal.columns, observed.columns, strict=True)
    )


def _earlier_positions(history: History) -> Iterator[Candidate]:
    for depth in reversed(range(history.board_start, len(history.positions))):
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
    return _with_shown_cards(history, moves, _paired_cards(deal, observed), misread)


def _with_shown_cards(
    history: History, moves: list[Move], pairs: Iterable[tuple[Card | None, Card | None]], misread: int
) -> History | None:
    """Each pair is an expected card and the one shown in its place, which replaces it.

    If that card had been seen in another place, it was misread there, and that place is unseen again.
    """
    changes: dict[int, Card] = {}
    for expected, shown in pairs:
        if shown == expected or (expected and shown == UNKNOWN):
            continue
        if not expected or not shown or (place := history.place_of(expected)) is None:
            return None
        changes[place] = shown
        misread -= expected != UNKNOWN
    doubles = history.other_places_of(changes)
    if misread < len(doubles):
        return None
    changes |= dict.fromkeys(doubles, UNKNOWN)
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
