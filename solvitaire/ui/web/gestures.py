"""Each legal move of the cards as a drag or a click, so that the page needs no rules."""

from collections.abc import Iterator

from solvitaire.formats.peers.moves import automatic_finish
from solvitaire.rules import Action, Card, Move, Shift
from solvitaire.rules.columns import ColumnPosition, FoundationPosition
from solvitaire.rules.moves import CELL, DEAL, FOUNDATION
from solvitaire.ui.web.game_state import Message, PlayedGame
from solvitaire.ui.web.piles import Pile


class Gesture(Message):
    move: str
    pile: str
    index: int
    """The card to pick up, counted from the bottom of its pile; -1 for a move of the stock as a whole."""
    target: str | None
    """The pile to put it on, if it goes anywhere."""
    tap: bool
    """Whether a click is enough, even without single-click moves."""


def gestures(played: PlayedGame, piles: list[Pile]) -> list[Gesture]:
    """A card's most useful move comes first: that is the one that a single click makes."""
    found: list[Gesture] = []
    of_cards = (move for move in played.position.legal_moves() if move != DEAL)
    for move in sorted(of_cards, key=lambda move: _sort_key(played, move)):
        found += _shift(played, piles, move) if isinstance(move, Shift) else _action(piles, move)
    return found


def finish(played: PlayedGame) -> list[str]:
    """The moves that win, if all that is left to do is to put cards on the foundation."""
    position = played.position.copy()
    if not isinstance(position, FoundationPosition) or position.stock or any(position.face_down):
        return []
    moves = automatic_finish(position)
    return list(map(str, moves)) if position.won else []


def _sort_key(played: PlayedGame, move: Move) -> tuple[int, int]:
    """The foundation first, then a card of the same suit, any other card, an empty column, and a cell."""
    if not isinstance(move, Shift) or move.target == FOUNDATION:
        return 0, 0
    if not isinstance(move.target, int):
        return 4, 0
    assert isinstance(played.position, ColumnPosition)
    columns = played.position.columns
    # Counting rightwards from the card lets repeated clicks take it round all the columns that it fits.
    distance = (move.target - (move.source if isinstance(move.source, int) else 0)) % len(columns)
    if not columns[move.target]:
        return 3, distance
    return (1 if columns[move.target][-1].suit == move.card.suit else 2), distance


def _shift(played: PlayedGame, piles: list[Pile], move: Shift) -> Iterator[Gesture]:
    if isinstance(move.source, int):
        piles = [pile for pile in piles if pile.id == str(move.source + 1)]
    pile, index = _find(piles, move.card)
    if move.target in (CELL, FOUNDATION):
        routes = [(f"{move}{slot + 1}", f"{move.target}{slot + 1}") for slot in played.free_slots(move)]
    else:
        routes = [(str(move), str(move).partition(">")[2])]
    for spelling, target in routes:
        yield Gesture(move=spelling, pile=pile, index=index, target=target, tap=False)


def _action(piles: list[Pile], move: Action) -> Iterator[Gesture]:
    spots = [_find(piles, card) for card in move.cards] or [("stock", -1)]
    if len(spots) == 1:
        target = "waste" if move.verb == "take" else None
        yield Gesture(move=str(move), pile=spots[0][0], index=spots[0][1], target=target, tap=True)
    else:
        for (pile, index), (target, _) in (spots, spots[::-1]):
            yield Gesture(move=str(move), pile=pile, index=index, target=target, tap=False)


def _find(piles: list[Pile], card: Card) -> tuple[str, int]:
    """From the top, as a Spider column may hold the card twice."""
    pile = next(pile for pile in piles if card in pile.cards)
    return pile.id, max(index for index, other in enumerate(pile.cards) if other == card)
