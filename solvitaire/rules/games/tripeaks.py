"""TriPeaks."""

from collections.abc import Iterator
from typing import Any

from solvitaire.rules.cards import KING, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.goals import BOARD_KINDS, COMMON_KINDS, SCORE_KINDS
from solvitaire.rules.moves import DRAW, Action, Move
from solvitaire.rules.rows import RowPosition
from solvitaire.rules.spec import GameSpec, Layout, UnderTheWaste
from solvitaire.rules.validity import InvalidDeal, cards_in_words

FIRST_TAKE_POINTS, STREAK_POINTS = 100, 200
PEAK_POINTS = (500, 1000, 5000)  # For the first, second and third peak to go.


class TriPeaks(RowPosition):
    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self.streak = deal.streak

    def _next_board(self) -> None:
        super()._next_board()
        self.streak = 0

    def _layout(self) -> dict[str, Any]:
        return super()._layout() | {"streak": self.streak}

    def _in_view(self) -> list[Card]:
        return self.uncovered() + self.waste[-1:]

    def _candidates(self) -> Iterator[Move]:
        yield from (Action("take", (card,)) for card in self.uncovered())
        yield DRAW

    def _objection(self, move: Move) -> str | None:
        if move == DRAW:
            return self._draw_objection()
        if not isinstance(move, Action) or move.verb != "take" or len(move.cards) != 1:
            return self._foreign()
        card, top = move.cards[0], self.waste[-1]
        if not self._is_uncovered(card):
            return f"{card} is covered or gone"
        fits = top != UNKNOWN and (card.rank - top.rank) % KING in (1, KING - 1)
        return None if fits else f"{card} is not next to {top}"

    def _make(self, move: Move) -> None:
        assert isinstance(move, Action)
        if move == DRAW:
            self._draw()
            self.streak = 0
            return
        self.score += FIRST_TAKE_POINTS + STREAK_POINTS * self.streak
        if self._clear(move.cards[0]) == 0:
            self.score += PEAK_POINTS[self.rows[0].count(None) - 1]
        self.streak += 1
        self.waste += move.cards
        self._cleared += move.cards


def _check(deal: DealFields) -> None:
    if deal.streak > (taken := sum(row.count(None) for row in deal.rows)):
        raise InvalidDeal(f"the streak is {deal.streak}, with {cards_in_words(taken)} taken", "streak")


SPEC = GameSpec(
    title="TriPeaks",
    position=TriPeaks,
    layout=Layout(
        rows=(3, 6, 9, 10),
        left_cover=((0, 2, 4), (0, 1, 3, 4, 6, 7), tuple(range(9))),
        stock=23,
        waste=1,
        covered_face_down=True,
    ),
    piles=("stock", "waste"),
    goals=(*COMMON_KINDS, *SCORE_KINDS, *BOARD_KINDS),
    options={"streak": 0, "deals": None},
    suits_matter=False,
    discards=UnderTheWaste(),
    check=_check,
)
