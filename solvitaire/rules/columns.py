"""What Klondike, Spider and FreeCell share: columns, and runs that move between them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from solvitaire.rules.cards import KING, SUIT_CARDS, SUITS, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.moves import CELL, FOUNDATION, WASTE, Place, Shift
from solvitaire.rules.position import Position
from solvitaire.rules.validity import InvalidDeal

_ALL_HOME = dict.fromkeys(SUITS, KING)


class ColumnPosition(Position):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self.columns = [list(column) for column in deal.columns]
        self.face_down = list(deal.face_down)
        self._places = {*range(len(deal.columns)), WASTE, FOUNDATION, CELL}

    @staticmethod
    def _moves_with(card: Card, under: Card) -> bool:
        """Whether a card continues the run of the card under it."""
        return card.builds_on(under)

    def _layout(self) -> dict[str, Any]:
        return {"columns": tuple(map(tuple, self.columns)), "face_down": tuple(self.face_down)}

    def _in_view(self) -> list[Card]:
        return [column[-1] for column in self.columns if column]

    def top_run(self, column: int) -> list[Card]:
        """The face-up cards at the end of a column that could move as one."""
        cards = self.columns[column]
        start = max(len(cards) - 1, 0)
        while start > self.face_down[column] and self._moves_with(cards[start], cards[start - 1]):
            start -= 1
        return cards[start:]

    def _shifts(self, *other_targets: Place) -> Iterator[Shift]:
        for source in range(len(self.columns)):
            for card in self.top_run(source):
                yield from self._routes(card, source, *other_targets)

    def _routes(self, card: Card, source: Place, *other_targets: Place) -> Iterator[Shift]:
        return (Shift(card, source, target) for target in (*other_targets, *range(len(self.columns))))

    def _route_objection(self, source: Place, target: Place) -> str | None:
        if source not in self._places or target not in self._places:
            place = target if source in self._places else source
            return f"there is no column {place + 1}" if isinstance(place, int) else self._foreign()
        return "the card would stay where it is" if source == target else None

    def _lift_objection(self, card: Card, column: int, *, alone: bool) -> str | None:
        cards = self.columns[column]
        if cards and cards[-1] == card:
            return None
        if card not in cards[self.face_down[column] :]:
            return f"{card} is not face up in column {column + 1}"
        if alone:
            return f"{card} is covered"
        return None if card in self.top_run(column) else f"the cards on {card} are not a run"

    def _lift(self, card: Card, column: int) -> list[Card]:
        """Takes the card off the column, with all on top of it, and turns up the card below."""
        cards = self.columns[column]
        run = [cards.pop()]
        while run[0] != card:
            run.insert(0, cards.pop())
        if self.face_down[column] == len(cards) > 0:
            self.face_down[column] -= 1
        return run


class FoundationPosition(ColumnPosition):
    """A game that is won by building each suit up from its ace."""

    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self.foundation = dict.fromkeys(SUITS, 0) | {card.suit: card.rank for card in deal.foundation}
        self._first_foundation = dict(self.foundation)

    @property
    def won(self) -> bool:
        return self.foundation == _ALL_HOME

    @property
    def cleared(self) -> list[Card]:
        """A card that comes back from the foundation no longer counts; one that began there never does."""
        first = self._first_foundation
        return [card for suit, top in self.foundation.items() for card in SUIT_CARDS[suit][first[suit] : top]]

    def _cards_left(self) -> int:
        return len(SUITS) * KING - sum(self.foundation.values())

    def _layout(self) -> dict[str, Any]:
        return super()._layout() | {"foundation": self._foundation_tops()}

    def _foundation_tops(self) -> tuple[Card, ...]:
        return tuple(Card(rank, suit) for suit, rank in self.foundation.items() if rank)

    def _build_objection(self, card: Card, target: Place) -> str | None:
        """Why the card may not go on the foundation, or on the last card of a column."""
        if target == FOUNDATION:
            is_next = self.foundation[card.suit] == card.rank - 1
            return None if is_next else f"{card} is not next on its foundation"
        if not isinstance(target, int):
            return self._foreign()
        column = self.columns[target]
        return None if not column or card.builds_on(column[-1]) else f"{card} does not go on {column[-1]}"


def check_runs(deal: DealFields, dealt: int, hint: str) -> None:
    """Raises InvalidDeal unless each face-up card after the first `dealt` builds on the one before."""
    for number, (cards, down) in enumerate(zip(deal.columns, deal.face_down, strict=True), 1):
        for under, card in pairwise(cards[down + dealt - 1 :]):
            if not card.builds_on(under) and UNKNOWN not in (card, under):
                fault = f"{card} does not go on {under}, so they are not a run ({hint})"
                raise InvalidDeal(f"column {number}: {fault}", number)
