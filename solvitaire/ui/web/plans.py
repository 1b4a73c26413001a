"""The explorer's next plan, for a game that the player copies off another screen."""

from typing import Literal

from solvitaire.formats.cards import format_deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer.named_cards import NamedCards
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.table_protocol import AssumedCosts
from solvitaire.solving.service import Solve
from solvitaire.ui.web.game_state import Message
from solvitaire.ui.web.searches import SearchRequest


class PlanRequest(SearchRequest):
    undone: bool = False
    """Whether a move has been undone in the other program since its last restart."""


class PlanResult(Message):
    phase: Literal["done"] = "done"
    verdict: Verdict
    """`solved` if the moves reach the goal, and `reveal` if they show a card. The others are of the deal."""
    cards: str
    """The card file, with any cards that follow by elimination."""
    undo: int = 0
    """How many moves to take back first."""
    restart: bool = False
    """Whether to take them back by restarting."""
    moves: list[str]
    next_board: bool = False
    """Whether they end on another board of a series."""
    message: str = ""


def next_plan(request: PlanRequest, solve: Solve, limits: Limits) -> PlanResult:
    played = request.played()
    named = NamedCards(played.deal, played.moves)
    history = named.history
    history.undone = request.undone
    cards = format_deal(history.known)
    if named.unnamed():
        return PlanResult(verdict=Verdict.REVEAL, cards=cards, moves=[])
    plan = Planner(history, AssumedCosts.of(played.deal), solve, limits).plan()
    if isinstance(plan, Result):
        return PlanResult(verdict=plan.verdict, cards=cards, moves=[], message=plan.message)
    board = history.board_number
    answer = PlanResult(
        verdict=Verdict.SOLVED if plan.final else Verdict.REVEAL,
        cards=cards,
        undo=len(plan.back_out),
        restart=plan.restart and bool(plan.back_out or request.undone),
        moves=list(map(str, plan.moves)),
    )
    named.follow(plan)
    answer.next_board = history.board_number > board
    return answer
