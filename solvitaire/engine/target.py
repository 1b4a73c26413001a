"""A goal as the kernels see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solvitaire.engine.runtime.jit import Record, inlined, record
from solvitaire.rules.cards import KING, PACK
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import CARD_CODES

NO_LIMIT = 1 << 30
NO_SCORE = -(1 << 30)

TARGET = record(
    clear=np.int64, reveal=np.int64, count=np.int64, score=np.int64, max_moves=np.int64, wanted=np.int64
)


class Unsupported(Exception):
    """The engine does not model this goal or option."""


@dataclass
class Target:
    """What a line must achieve.

    After each line found, the solver raises `count` or `score` or lowers `max_moves`, and the searches go
    on. A target only ever gets harder, so whatever a search has ruled out stays ruled out.
    """

    goal: str = "clear"
    """The kind of goal that it comes from."""
    clear: bool = True
    reveal: bool = False
    """Instead of all the rest but `max_moves`: the line must bring a `??` into view."""
    wanted: int = 0
    """A bit for each card, by its code."""
    count: int = 0
    """How many of the wanted cards the line must clear."""
    score: int = NO_SCORE
    max_moves: int = NO_LIMIT
    to_beat: Sequence[int] = ()
    """The shortest line known that meets all but `max_moves`, in codes. A search may borrow from it."""

    @classmethod
    def of(cls, deal: Deal) -> "Target":
        """The deal's goal, without its limit on moves. Raises Unsupported."""
        goal = deal.goal
        target = cls(goal.kind, clear=goal.needs_clear)
        if goal.kind == "card" and goal.card:
            target.wanted, target.count = 1 << CARD_CODES[goal.card], 1
        elif goal.kind in ("rank", "most", "suits"):
            rank = goal.rank or KING  # Each finished suit holds one king.
            target.wanted, target.count = (
                sum(1 << CARD_CODES[card] for card in PACK if card.rank == rank),
                goal.count,
            )
        elif goal.kind in ("cards", "most cards"):
            target.wanted, target.count = sum(1 << CARD_CODES[card] for card in PACK), goal.count
        elif goal.kind in ("score", "best score"):
            target.score = goal.count if goal.kind == "score" else NO_SCORE + 1
        elif goal.kind != "clear":
            raise Unsupported(f"the solver does not support the goal '{goal.kind}'")
        return target

    @property
    def scored(self) -> bool:
        return self.score > NO_SCORE

    @property
    def limited(self) -> bool:
        return self.max_moves < NO_LIMIT

    def relaxed(self) -> "Target":
        """Without its score and its limit on moves. Every line that meets this target meets that one."""
        return replace(self, goal="clear" if self.scored else self.goal, score=NO_SCORE, max_moves=NO_LIMIT)

    def as_tuple(self) -> tuple[int, ...]:
        return self.clear, self.reveal, self.count, self.score, self.max_moves, self.wanted


@inlined
def meets(target: Record, cleared_table: bool, count: int, score: int) -> bool:
    return (cleared_table or not target.clear) and count >= target.count and score >= target.score


@inlined
def limited(target: Record) -> bool:
    return target.max_moves < NO_LIMIT


@inlined
def scored(target: Record) -> bool:
    return target.score > NO_SCORE
