"""What all games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, Self

from solvitaire.rules.cards import KING, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.goals import CLEAR, TALLY_KINDS, Goal
from solvitaire.rules.moves import DEAL, IllegalMove, Move, Shift


class Progress(NamedTuple):
    """How far a goal has come, in cards, suits, boards or points."""

    done: int
    needed: int | None
    """None under `best score` and `most`."""


class Position(ABC):
    """A game in progress. `play` changes it; `copy` and `as_deal` keep it as it is now."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self.variant = deal.variant
        self.stock = list(deal.stock)
        self.waste = list(deal.waste)
        self.redeals = deal.redeals
        self.score = deal.score
        self.goal = deal.goal
        self.moves_made = 0
        self.deals = deal.deals
        """The lives left in a series, this board's included. None in any other game."""
        self.boards_cleared = 0
        self.board_number = 1
        """Of the board on the table. Like `boards_cleared`, it changes only in a series."""
        self.awaits_board = False
        """Whether play has come to a board that is not listed. It is all `??`, and no move is legal."""
        self._cleared: list[Card] = []
        self._ends_early = not (deal.goal.needs_clear or deal.goal.open_ended)

    @property
    @abstractmethod
    def won(self) -> bool:
        """Whether the table is cleared. In a series it never is, as the next board follows at once."""

    @property
    def cleared(self) -> list[Card]:
        """The cards that the moves have cleared, which are the ones that count towards a goal."""
        return list(self._cleared)

    @property
    def progress(self) -> Progress:
        """Towards the goal, leaving aside its `and clear`."""
        goal = self.goal
        match goal.kind:
            case "clear":
                left, at_start = self._cards_left(), type(self)(self._deal)._cards_left()
                return Progress(max(at_start - left, 0), max(at_start, left))
            case "card":
                return Progress(int(goal.card in self.cleared), 1)
            case "suits":
                done = len(self.cleared) // KING
            case "cards" | "most cards":
                done = len(self.cleared)
            case "boards" | "most boards":
                done = self.boards_cleared
            case "rank" | "most":
                done = sum(card.rank == goal.rank for card in self.cleared)
            case "score" | "best score":
                done = self.score
        return Progress(done, None if goal.open_ended else goal.count)

    @property
    def goal_met(self) -> bool:
        """Any position meets `best score` and `most`, unless they go with `and clear`."""
        if self.goal.needs_clear and not self.won:
            return False
        if self.goal.kind == "clear":
            return True
        done, needed = self.progress
        return needed is None or done >= needed

    @property
    def goal_value(self) -> int:
        """What `best score` and `most` make as high as they can; 0 under the other goals."""
        return self.progress.done if self.goal.open_ended else 0

    @property
    def moves_left(self) -> int | None:
        """None where there is no limit."""
        return None if self._deal.max_moves is None else self._deal.max_moves - self.moves_made

    @property
    def shows_unknown(self) -> bool:
        """Whether a `??` lies where the player can read it."""
        return UNKNOWN in self._in_view()

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow, always in the same order."""
        return [move for move in (*self._candidates(), DEAL) if self.objection(move) is None]

    def objection(self, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if self.won or (self._ends_early and self.goal_met):
            return "the game is over"
        if self.moves_made == self._deal.max_moves:
            return f"it is over the limit on moves ({self.moves_made})"
        if move.card == UNKNOWN if isinstance(move, Shift) else UNKNOWN in move.cards:
            return "a card must be seen before it is played"
        if self.awaits_board:
            return f"board {self.board_number} is not listed"
        if move == DEAL and self.variant.has("deals"):
            return None if self.deals and self.deals > 1 else "no deals are left"
        return self._objection(move)

    def play(self, move: Move) -> None:
        """Makes the move, or raises IllegalMove and changes nothing."""
        if reason := self.objection(move):
            raise IllegalMove(reason)
        self._make(move)
        self.moves_made += 1

    def as_deal(self) -> Deal:
        """This position as a deal, to save or to solve, with what is left of the goal and the limits."""
        return replace(
            self._deal,
            stock=tuple(self.stock),
            waste=tuple(self.waste),
            goal=self._goal_left(),
            max_moves=self.moves_left,
            redeals=self.redeals,
            score=self.score,
            **self._layout(),
        )

    def copy(self) -> Self:
        """A game that goes on apart from this one, with the same progress."""
        twin = copy(self)
        vars(twin).update({name: _copied(value) for name, value in vars(self).items()})
        return twin

    def _goal_left(self) -> Goal:
        goal = self.goal
        if goal.kind not in ("card", *TALLY_KINDS):
            return goal
        done, needed = self.progress
        if not done:
            return goal
        left = max((needed or 0) - done, 0)
        if goal.and_clear and not left:
            return CLEAR
        return Goal("rank", 0, goal.card.rank) if goal.card else replace(goal, count=left)

    @abstractmethod
    def _cards_left(self) -> int:
        """How many cards must still go for the table to be clear."""

    @abstractmethod
    def _in_view(self) -> list[Card]:
        """The cards that a move can have brought into view."""

    @abstractmethod
    def _candidates(self) -> Iterator[Move]:
        """The legal moves, and any others: `_objection` alone says what is legal."""

    @abstractmethod
    def _objection(self, move: Move) -> str | None: ...

    @abstractmethod
    def _make(self, move: Move) -> None: ...

    @abstractmethod
    def _layout(self) -> dict[str, Any]:
        """The fields of `Deal` that are particular to this game."""

    def _foreign(self) -> str:
        return f"{self.variant.game} has no such move"

    def _draw_objection(self) -> str | None:
        return None if self.stock else "the stock is empty"

    def _draw(self, count: int = 1) -> None:
        self.waste += self.stock[:count]
        del self.stock[:count]

    def _recycle_objection(self) -> str | None:
        if self.stock:
            return "the stock is not empty yet"
        if not self.waste:
            return "the waste is empty"
        return None if self.redeals else "no redeals are left"

    def _recycle(self) -> None:
        self.stock, self.waste = self.waste, []
        self.redeals -= 1


def _copied(value: Any) -> Any:
    """Much quicker than `deepcopy`, which would also copy the cards."""
    if type(value) is list:
        return [item.copy() if type(item) is list else item for item in value]
    return value.copy() if type(value) is dict else value
