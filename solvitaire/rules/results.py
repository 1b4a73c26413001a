"""What a solver can say about a deal."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache

from solvitaire.rules.deal import Deal
from solvitaire.rules.games import replay
from solvitaire.rules.moves import IllegalMove, Move
from solvitaire.rules.position import Position


class Verdict(StrEnum):
    """Listed best first."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    REVEAL = "reveal"
    UNDECIDED = "undecided"
    ERROR = "error"


@cache
def this_solver() -> str:
    """The running release, such as `solvitaire 0.2.0`."""
    from importlib.metadata import version  # Slow to import, and not every command needs it.

    return f"solvitaire {version('solvitaire')}"


@dataclass(frozen=True, kw_only=True)
class Result:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    optimal: bool = False
    """Whether it is proved that no solution is shorter or, under `best score` and `most`, worth more."""
    score: int = 0
    """The score after the moves."""
    nodes: int = 0
    """The moves that the search tried."""
    seconds: float = 0.0
    """Wall time spent searching."""
    moves_saved: int = 0
    """How much shorter this solution is than the first that was found."""
    message: str = ""
    """The cause of an error, or why the result is not final: usually the limit that came first."""
    solver: str = field(default_factory=this_solver)
    """The release that found it."""

    @property
    def final(self) -> bool:
        """Whether no further search could change the verdict."""
        return self.verdict not in (Verdict.UNDECIDED, Verdict.ERROR) and not self.message


def checked(deal: Deal, result: Result) -> Result | None:
    """The result with the score that its moves really earn, or None if they do not bear it out."""
    if result.verdict not in (Verdict.SOLVED, Verdict.REVEAL):
        return None if result.moves else result
    try:
        end = replay(deal, result.moves)
    except IllegalMove:
        return None
    holds = end.goal_met if result.verdict is Verdict.SOLVED else reveals(end)
    return replace(result, score=end.score) if holds else None


def reveals(position: Position) -> bool:
    """Whether a line that ends here bears out `reveal`.

    A board that is not listed counts only if play can go on there, and not under `best score` and `most`.
    """
    if position.awaits_board:
        return not position.goal_met and position.moves_left != 0
    return position.shows_unknown


def unsearched(position: Position, moves: Iterable[Move]) -> Result | None:
    """What the moves that led to this position show by themselves. None if they show nothing.

    They may be a player's own, so they are never optimal, and prove nothing about other lines. Any moves meet
    `best score` and `most`, so there they are never final, and no moves at all are no answer.
    """
    if not (position.goal_met or reveals(position)) or (position.goal.open_ended and not position.moves_made):
        return None
    settled = position.goal_met and not position.goal.open_ended
    return Result(
        verdict=Verdict.SOLVED if position.goal_met else Verdict.REVEAL,
        moves=tuple(moves),
        score=position.score,
        message="" if settled else "these moves were played, and the deal was not searched",
    )


def better(deal: Deal, old: Result, new: Result) -> Result:
    """The better of two results whose moves are legal, or the old one if they are as good."""
    best, other = sorted((old, new), key=lambda result: _rank(deal, result))
    if deal.goal.open_ended and other.optimal and _value(deal, best) == _value(deal, other):
        # The proof is about the value, so it holds for a shorter line too. It keeps its solver's name.
        return best if best.optimal else replace(best, optimal=True, solver=other.solver)
    return best


def _rank(deal: Deal, result: Result) -> tuple[int, ...]:
    """Sorts the results of one deal, best first."""
    verdict = list(Verdict).index(result.verdict)
    lives, progress = _standing(deal, result)
    value = _value(deal, result)
    return not result.final, verdict, -value, -lives, -progress, len(result.moves), not result.optimal


def _standing(deal: Deal, result: Result) -> tuple[int, int]:
    """After a `reveal` in a series: the lives left and, if it leaves the listed boards, the progress made."""
    if not (deal.is_series and result.verdict is Verdict.REVEAL):
        return 0, 0
    end = replay(deal, result.moves)
    return end.deals or 0, end.progress.done if end.awaits_board else 0


def _value(deal: Deal, result: Result) -> int:
    valued = deal.goal.open_ended and result.verdict is Verdict.SOLVED
    return replay(deal, result.moves).goal_value if valued else 0
