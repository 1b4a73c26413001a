"""Spider, in one, two or four suits."""

from collections import Counter
from collections.abc import Iterator

from solvitaire.rules.cards import ACE, KING, SUIT_CARDS, Card
from solvitaire.rules.columns import ColumnPosition
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.goals import COMMON_KINDS, MAX_NUMBER, SCORE_KINDS
from solvitaire.rules.moves import DRAW, Move, Shift
from solvitaire.rules.spec import Discards, GameSpec, Layout
from solvitaire.rules.validity import InvalidDeal, cards_in_words

POINTS = {"move": -1, "suit": 100}


class Spider(ColumnPosition):
    @property
    def won(self) -> bool:
        return not self.stock and not any(self.columns)

    def _cards_left(self) -> int:
        return len(self.stock) + sum(map(len, self.columns))

    @staticmethod
    def _moves_with(card: Card, under: Card) -> bool:
        return card.rank + 1 == under.rank and card.suit == under.suit

    def _candidates(self) -> Iterator[Move]:
        yield from self._shifts()
        yield DRAW

    def _objection(self, move: Move) -> str | None:
        if move == DRAW:
            return self._draw_objection() or (None if all(self.columns) else "a column is empty")
        if not (isinstance(move, Shift) and isinstance(move.source, int) and isinstance(move.target, int)):
            return self._foreign()
        if reason := self._route_objection(move.source, move.target) or self._lift_objection(
            move.card, move.source, alone=False
        ):
            return reason
        column = self.columns[move.target]
        fits = not column or column[-1].rank == move.card.rank + 1
        return None if fits else f"{move.card} does not go on {column[-1]}"

    def _make(self, move: Move) -> None:
        self.score += POINTS["move"]
        if isinstance(move, Shift):
            assert isinstance(move.source, int) and isinstance(move.target, int)
            self.columns[move.target] += self._lift(move.card, move.source)
            self._lift_finished_suit(move.target)
        else:
            for column, cards in enumerate(self.columns):
                cards.append(self.stock.pop(0))
                self._lift_finished_suit(column)

    def _lift_finished_suit(self, column: int) -> None:
        if self.columns[column][-1].rank == ACE and len(run := self.top_run(column)) == KING:
            self._cleared += self._lift(run[0], column)
            self.score += POINTS["suit"]


class LiftedSuits(Discards):
    def can_be_gone(self, absent: Counter[Card], count: int) -> bool:
        return count % KING == 0 and 0 <= count // KING <= sum(_whole_suits(absent).values())

    def missing(self, absent: Counter[Card]) -> list[Card]:
        lifted = _whole_suits(absent)
        return [card for card in absent if absent[card] > lifted[card.suit]]


def _whole_suits(cards: Counter[Card]) -> dict[str, int]:
    return {suit: min(cards[card] for card in run) for suit, run in SUIT_CARDS.items()}


def _check(deal: DealFields) -> None:
    if len(deal.stock) % len(deal.columns):
        stock = cards_in_words(len(deal.stock))
        raise InvalidDeal(f"the stock has {stock}, but it is dealt ten at a time", "stock")
    for number, (cards, down) in enumerate(zip(deal.columns, deal.face_down, strict=True), 1):
        for start in range(down, len(cards) - KING + 1):
            if cards[start : start + KING] == SUIT_CARDS.get(cards[start].suit, ())[::-1]:
                fault = "a finished suit lifts off by itself, so leave it out"
                raise InvalidDeal(f"column {number}: {fault}", number)


SPEC = GameSpec(
    title="Spider",
    position=Spider,
    layout=Layout(
        columns=(6,) * 4 + (5,) * 6, face_down=(5,) * 4 + (4,) * 6, stock=50, columns_in_any_order=True
    ),
    piles=("stock",),
    goals=(*COMMON_KINDS, *SCORE_KINDS, "suits"),
    options={"score": 500},
    lowest_score=-MAX_NUMBER,
    pack_suits={1: "s" * 8, 2: "hs" * 4, 4: "cdhs" * 2},
    discards=LiftedSuits(),
    check=_check,
)
