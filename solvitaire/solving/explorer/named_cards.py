"""The cards that a person has named, kept so that any of them can be corrected or taken back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solvitaire.rules import UNKNOWN, Card, Deal, Move, Position, Shift, unseen_cards
from solvitaire.rules.columns import ColumnPosition
from solvitaire.rules.rows import RowPosition
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.plan import Plan


class Unnamed(NamedTuple):
    """A `??` that lies face up."""

    where: str
    place: int


class SeveralCopies(ValueError):
    """The name of a card does not tell which of its copies is meant."""

    def __init__(self, card: Card) -> None:
        super().__init__(f"the card file has {card} more than once, so put it right there")
        self.card = card


class _Answer(NamedTuple):
    places: list[int]
    moves: tuple[Move, ...]
    """The moves that had been made when it was given."""


class NamedCards:
    """A method that raises ValueError changes nothing."""

    def __init__(self, deal: Deal, moves: Iterable[Move] = ()) -> None:
        self.history = History(deal, moves)
        self._answers: list[_Answer] = []

    def unnamed(self) -> list[Unnamed]:
        """In the order in which they are to be named."""
        places = (
            (where, self.history.place_of(card))
            for where, card in _face_up(self.history.position)
            if card == UNKNOWN
        )
        return [Unnamed(where, place) for where, place in places if place is not None]

    def follow(self, plan: Plan) -> None:
        if plan.restart:
            self.history.restart()
        for _ in () if plan.restart else plan.back_out:
            self.history.undo()
        for move in plan.moves:
            self.history.play(move)

    def name(self, cards: Sequence[Card]) -> None:
        """Names the first of the unnamed cards."""
        places = [unnamed.place for unnamed in self.unnamed()]
        if len(cards) > len(places):
            raise ValueError(f"that is {len(cards)} cards, and {len(places)} turned up")
        history = self.history
        for place, card in zip(places, cards, strict=False):
            _check_unseen(history.seen, card)
            history = history.with_cards_at({place: card}, history.moves)
        self.history = history
        self._answers.append(_Answer(places[: len(cards)], tuple(history.moves)))

    def take_back(self) -> None:
        """Forgets the last answer, and goes back to where it was given."""
        if not self._answers:
            raise ValueError("no card has been named yet")
        places, moves = self._answers.pop()
        self._rewrite(dict.fromkeys(places, UNKNOWN), moves, {})

    def correct(self, wrong: Card, right: Card, place: int | None = None) -> None:
        """Replaces `wrong`: the copy at `place`, or the last named. If `right` is in use, the two swap."""
        cards = cards_of(self.history.seen)
        if wrong not in cards:
            raise ValueError(f"{wrong} has not been named")
        changes, renamed = {self._last_place(wrong) if place is None else place: right}, {wrong: right}
        if right in cards and right not in unseen_cards(self.history.seen):
            changes[self._last_place(right)] = renamed[right] = wrong
        self._rewrite(changes, self.history.moves, renamed)

    def _last_place(self, card: Card) -> int:
        cards = cards_of(self.history.seen)
        places = [place for answer in self._answers for place in answer.places if cards[place] == card]
        if not places and cards.count(card) > 1:
            raise SeveralCopies(card)
        return places[-1] if places else cards.index(card)

    def _rewrite(self, changes: dict[int, Card], moves: Sequence[Move], renamed: Mapping[Card, Card]) -> None:
        """Changes cards, and keeps the moves, under the cards' new names, as far as they are still legal."""
        history = self.history.with_cards_at(changes, ())
        pack = history.known.variant.pack
        has_copies = len(set(pack)) < len(pack)
        for move in moves:
            of_another_copy = has_copies and not history.position.objection(move)
            same_move = move if of_another_copy else _with_names(move, renamed)
            if history.position.objection(same_move):
                break
            history.play(same_move)
        history.undone |= len(history.moves) < len(self.history.moves)
        self.history = history


def _with_names(move: Move, renamed: Mapping[Card, Card]) -> Move:
    if isinstance(move, Shift):
        return move._replace(card=renamed.get(move.card, move.card))
    return move._replace(cards=tuple(renamed.get(card, card) for card in move.cards))


def _check_unseen(deal: Deal, card: Card) -> None:
    if card not in deal.variant.pack:
        suits = ", ".join(sorted({card.suit for card in deal.variant.pack}))
        raise ValueError(f"{card} is not in the pack; its suits are written {suits}")
    if card not in unseen_cards(deal):
        raise ValueError(
            f"{card} has been seen already. If that was a slip, say: fix {card} <the right card>"
        )


def _face_up(position: Position) -> Iterator[tuple[str, Card]]:
    if isinstance(position, ColumnPosition):
        for number, (column, down) in enumerate(zip(position.columns, position.face_down, strict=True), 1):
            yield from ((f"column {number}", card) for card in column[down:])
    yield from (("a cell", card) for card in getattr(position, "cells", ()))
    if isinstance(position, RowPosition):
        for r, row in enumerate(position.rows):
            for i, card in enumerate(row):
                if card and position.is_open(r, i):
                    yield f"place {i + 1} of row {r + 1}", card
    if position.variant.spec.layout.stock_face_up:
        yield from (("the stock", card) for card in position.stock[:1])
    yield from (("the waste", card) for card in position.waste[-(position.variant.number or 1) :])
