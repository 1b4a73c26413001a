"""Klondike, drawing from one card to seven."""

from collections.abc import Iterator

from solvitaire.rules.cards import KING, Card
from solvitaire.rules.columns import FoundationPosition, check_runs
from solvitaire.rules.deal_fields import DealFields
from solvitaire.rules.goals import COMMON_KINDS, MAX_NUMBER, SCORE_KINDS
from solvitaire.rules.moves import DRAW, FOUNDATION, RECYCLE, WASTE, Move, Shift
from solvitaire.rules.options import UNLIMITED
from solvitaire.rules.spec import GameSpec, Layout
from solvitaire.rules.validity import InvalidDeal, check_score

POINTS = {"waste to column": 5, "card turned": 5, "to foundation": 10, "from foundation": -15}
VEGAS_OPENING_SCORE, VEGAS_CARD_POINTS, VEGAS_REDEALS = -52, 5, 2


class Klondike(FoundationPosition):
    def _in_view(self) -> list[Card]:
        return super()._in_view() + self.waste[-self.variant.number :]

    def _candidates(self) -> Iterator[Move]:
        yield from self._shifts(FOUNDATION)
        if self.waste:
            yield from self._routes(self.waste[-1], WASTE, FOUNDATION)
        for card in self._foundation_tops():
            yield from self._routes(card, FOUNDATION)
        yield from (DRAW, RECYCLE)

    def _objection(self, move: Move) -> str | None:
        if isinstance(move, Shift):
            return (
                self._route_objection(move.source, move.target)
                or self._source_objection(move)
                or self._target_objection(move)
            )
        if move == DRAW:
            return self._draw_objection()
        return self._recycle_objection() if move == RECYCLE else self._foreign()

    def _source_objection(self, move: Shift) -> str | None:
        card, source, target = move
        if isinstance(source, int):
            return self._lift_objection(card, source, alone=target == FOUNDATION)
        if source == WASTE:
            return None if self.waste[-1:] == [card] else f"{card} is not on top of the waste"
        if source == FOUNDATION:
            if not self._deal.moves_back:
                return "nothing leaves the foundation"
            on_top = self.foundation[card.suit] == card.rank
            return None if on_top else f"{card} is not on top of its foundation"
        return self._foreign()

    def _target_objection(self, move: Shift) -> str | None:
        card, _, target = move
        if isinstance(target, int) and not self.columns[target] and card.rank != KING:
            return "only a king fills a gap"
        return self._build_objection(card, target)

    def _make(self, move: Move) -> None:
        if isinstance(move, Shift):
            self._earn(self._shift(move), (move.target == FOUNDATION) - (move.source == FOUNDATION))
        elif move == DRAW:
            self._draw(self.variant.number)
        else:
            self._recycle()
            self._earn(-self._deal.recycle_cost, 0)

    def _earn(self, points: int, cards_home: int) -> None:
        """Standard scoring counts the points, and Vegas the change in the cards on the foundation."""
        if self._deal.scoring == "vegas":
            self.score += VEGAS_CARD_POINTS * cards_home
        else:
            self.score = max(0, self.score + points)

    def _shift(self, move: Shift) -> int:
        """Moves the cards and returns the points earned."""
        card, source, target = move
        if isinstance(source, int):
            face_down = self.face_down[source]
            run = self._lift(card, source)
            points = POINTS["card turned"] * (face_down - self.face_down[source])
        elif source == WASTE:
            run = [self.waste.pop()]
            points = 0 if target == FOUNDATION else POINTS["waste to column"]
        else:
            self.foundation[card.suit] -= 1
            run, points = [card], POINTS["from foundation"]
        if isinstance(target, int):
            self.columns[target] += run
            return points
        self.foundation[card.suit] += 1
        return points + POINTS["to foundation"]


def _defaults_for(deal: DealFields) -> dict[str, int]:
    if deal.scoring != "vegas":
        return {}
    return {"score": VEGAS_OPENING_SCORE, "redeals": 0 if deal.variant.number == 1 else VEGAS_REDEALS}


def _check(deal: DealFields) -> None:
    if deal.scoring != "vegas":
        check_score(deal, 0)
    elif deal.recycle_cost:
        raise InvalidDeal("Vegas scoring has no recycle cost", "recycle cost", "scoring")
    check_runs(deal, dealt=1, hint="put | after the face-down cards")


SPEC = GameSpec(
    title="Klondike",
    position=Klondike,
    layout=Layout(columns=(1, 2, 3, 4, 5, 6, 7), face_down=(0, 1, 2, 3, 4, 5, 6), stock=24),
    piles=("stock", "waste", "foundation"),
    goals=(*COMMON_KINDS, *SCORE_KINDS),
    options={"redeals": UNLIMITED, "moves back": True, "recycle cost": 0, "scoring": "standard"},
    defaults_for=_defaults_for,
    lowest_score=-MAX_NUMBER,
    check=_check,
)
