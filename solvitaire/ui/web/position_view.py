"""All that the page shows of a position."""

from typing import Literal

from solvitaire.rules import CLEAR, UNLIMITED, Position, Variant
from solvitaire.rules.moves import DEAL
from solvitaire.rules.results import reveals
from solvitaire.ui.web.game_state import Message, PlayedGame
from solvitaire.ui.web.gestures import Gesture, finish, gestures
from solvitaire.ui.web.goal_sentences import challenge_sentence
from solvitaire.ui.web.piles import Kind, Pile, piles

Outcome = Literal["playing", "won", "stuck"]


class PileView(Message):
    id: str
    """`stock`, `waste`, a column's number, a cell (`c1`), a foundation (`f1`) or a row's card (`r7-2`)."""
    kind: Kind
    cards: list[str]
    """The top card is last."""
    place: int
    row: int
    face_down: int
    in_view: int
    """How many of its last cards are not covered by another card."""
    suit: str | None


class GoalView(Message):
    text: str
    """In our words, as a card file has it."""
    sentence: str
    """In the game's own words, with the limits."""
    done: int
    needed: int | None
    """None under `best score` and `most`."""
    can_fail: bool
    """False where any position meets the goal."""
    is_challenge: bool
    """Whether there is more to it than clearing the table in any number of moves."""


class SeriesView(Message):
    board: int
    """The one on the table, counted from 1."""
    deal: int
    """The life that is being played, counted from 1."""
    deals: int
    can_deal: bool
    """Whether the move `deal` is legal."""
    board_unseen: bool
    """Whether play has come to a board of which no card is known."""


class View(Message):
    variant: Variant
    name: str
    piles: list[PileView]
    gestures: list[Gesture]
    finish: list[str]
    """The moves that win, once they all go to the foundation."""
    outcome: Outcome
    goal: GoalView
    series: SeriesView | None
    """None in a game of one board."""
    score: int | None
    """None in a game that keeps no score."""
    max_moves: int | None
    redeals: int | None
    """None where the game has none, or no limit on them."""
    unseen: list[str]
    """The cards that a `??` could be."""


def view(played: PlayedGame) -> View:
    position, deal = played.position, played.deal
    all_piles = piles(played)
    moves = gestures(played, all_piles)
    outcome = _outcome(position)
    if played.on_new_board and outcome != "playing":  # The game ended before this board could be played.
        all_piles = [Pile(pile.id, pile.kind, ()) for pile in all_piles if pile.kind != "row"]
    counts_redeals = position.variant.has("redeals") and position.redeals != UNLIMITED
    return View(
        variant=deal.variant,
        name=deal.name,
        piles=[
            PileView.model_validate(vars(pile) | {"cards": list(map(str, pile.cards))}) for pile in all_piles
        ],
        gestures=moves,
        finish=finish(played),
        outcome=outcome,
        goal=GoalView(
            text=str(deal.goal),
            sentence=challenge_sentence(deal),
            done=position.progress.done,
            needed=position.progress.needed,
            can_fail=deal.goal.needs_clear or not deal.goal.open_ended,
            is_challenge=deal.goal != CLEAR or deal.max_moves is not None,
        ),
        series=_series(played, outcome),
        score=position.score if deal.variant.spec.keeps_score else None,
        max_moves=deal.max_moves,
        redeals=int(position.redeals) if counts_redeals else None,
        unseen=list(map(str, played.unseen)),
    )


def _series(played: PlayedGame, outcome: Outcome) -> SeriesView | None:
    position, deals = played.position, played.deal.deals
    if not (deals and position.deals):
        return None
    goes_on = outcome == "playing"
    return SeriesView(
        board=position.board_number - (played.on_new_board and not goes_on),
        deal=deals - position.deals + 1,
        deals=deals,
        can_deal=position.objection(DEAL) is None,
        board_unseen=goes_on and played.on_unseen_board,
    )


def _outcome(position: Position) -> Outcome:
    if position.legal_moves():
        return "playing"
    may_go_on = reveals(position) and position.moves_left != 0 and not position.won
    if position.goal_met and not (position.goal.open_ended and may_go_on):
        return "won"
    return "playing" if may_go_on else "stuck"
