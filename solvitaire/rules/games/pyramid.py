"""Pyramid."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from solvitaire.rules.cards import KING, Card
from solvitaire.rules.goals import BOARD_KINDS, COMMON_KINDS, SCORE_KINDS
from solvitaire.rules.moves import DRAW, RECYCLE, Action, Move
from solvitaire.rules.rows import RowPosition
from solvitaire.rules.spec import Discards, GameSpec, Layout

REMOVAL_POINTS = 5
ROW_POINTS = (500, 250, 150, 100, 75, 50, 25)  # From the apex down.


class Pyramid(RowPosition):
    def playable(self) -> list[Card]:
        return self.uncovered() + self._pile_tops()

    def _in_view(self) -> list[Card]:
        return self.playable()

    def _pile_tops(self) -> list[Card]:
        return self.stock[:1] + self.waste[-1:]

    def _candidates(self) -> Iterator[Move]:
        for count in (1, 2):
            yield from (Action("remove", cards) for cards in combinations(self.playable(), count))
        yield from (DRAW, RECYCLE)

    def _objection(self, move: Move) -> str | None:
        if move == DRAW:
            return self._draw_objection()
        if move == RECYCLE:
            return self._recycle_objection()
        if not isinstance(move, Action) or move.verb != "remove":
            return self._foreign()
        for card in move.cards:
            if not self._is_uncovered(card) and card not in self._pile_tops():
                return f"{card} is covered or gone"
        total = sum(card.rank for card in move.cards)
        return None if total == KING and len(move.cards) <= 2 else "only a king or a pair that makes 13 goes"

    def _make(self, move: Move) -> None:
        assert isinstance(move, Action)
        if move == DRAW:
            self._draw()
        elif move == RECYCLE:
            self._recycle()
        else:
            self.score += REMOVAL_POINTS
            self._cleared += move.cards
            for card in move.cards:
                self._remove(card)

    def _remove(self, card: Card) -> None:
        if self.stock[:1] == [card]:
            del self.stock[0]
        elif self.waste[-1:] == [card]:
            del self.waste[-1]
        elif not any(self.rows[row := self._clear(card)]):
            self.score += ROW_POINTS[row]


class RemovedPairs(Discards):
    """Kings, and pairs that make 13."""

    def can_be_gone(self, absent: Counter[Card], count: int) -> bool:
        ranks = Counter(card.rank for card in absent)
        pairs = sum(min(ranks[rank], ranks[KING - rank]) for rank in range(1, 7))
        return 0 <= count <= 2 * pairs + ranks[KING] and (count % 2 == 0 or ranks[KING] > 0)

    def missing(self, absent: Counter[Card]) -> list[Card]:
        ranks = Counter(card.rank for card in absent)
        return [card for card in absent if card.rank != KING and ranks[card.rank] > ranks[KING - card.rank]]


SPEC = GameSpec(
    title="Pyramid",
    position=Pyramid,
    layout=Layout(
        rows=(1, 2, 3, 4, 5, 6, 7),
        left_cover=tuple(tuple(range(width)) for width in range(1, 7)),
        stock=24,
        stock_face_up=True,
    ),
    piles=("stock", "waste"),
    goals=(*COMMON_KINDS, *SCORE_KINDS, *BOARD_KINDS),
    options={"redeals": 2, "deals": None},
    suits_matter=False,
    discards=RemovedPairs(),
)
