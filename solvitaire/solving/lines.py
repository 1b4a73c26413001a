"""From the line that a search has found to a checked answer."""

import struct
from dataclasses import replace
from typing import NamedTuple

from solvitaire.engine.check.lines import check_line
from solvitaire.rules import Deal, IllegalMove, replay
from solvitaire.rules.move_codes import unpack_line
from solvitaire.rules.results import Verdict
from solvitaire.solving.answer import Answer


class Line(NamedTuple):
    """Moves that the checker has replayed, and where they end."""

    moves: list[int]
    """Their codes."""
    score: int
    value: int
    """What they are worth under `best score` and `most`."""
    meets_goal: bool


def replayed(deal: Deal, codes: list[int], *, reveal: bool = False, obey_max_moves: bool = True) -> Line:
    """Checks a search's line, as far as the goal or, with `reveal`, the first `??` shown.

    Raises IllegalMove if the line breaks a rule or falls short.
    """
    line = _packed(codes)
    outcome, meets_goal = check_line(deal, line, reveal=reveal, obey_max_moves=obey_max_moves), not reveal
    if (
        reveal
        and not deal.goal.open_ended
        and (on_the_way := check_line(deal, line[: 2 * outcome.length])).holds
    ):
        outcome, meets_goal = on_the_way, True
    if outcome.holds:
        return Line(codes[: outcome.length], outcome.score, outcome.value, meets_goal)
    if not outcome.legal:  # The rules say why.
        replay(
            deal if obey_max_moves else replace(deal, max_moves=None),
            unpack_line(line[: 2 * outcome.length + 2]),
        )
        raise IllegalMove(f"the checker refuses move {outcome.length + 1}, which the rules allow")
    raise IllegalMove("its line shows no unseen card" if reveal else "its line falls short of the goal")


def _packed(codes: list[int]) -> bytes:
    return struct.pack(f"<{len(codes)}H", *codes)


def best_found(line: Line, *, proved: bool, stopped: bool) -> Answer:
    """Under `best score` and `most`. A search that was stopped has not had its time, so it is not final."""
    message = "stopped, so another line may be worth more" if stopped and not proved else ""
    return answer_with(Verdict.SOLVED, line, message)._replace(optimal=proved)


def answer_with(verdict: Verdict, line: Line, message: str = "") -> Answer:
    value = line.value if verdict is Verdict.SOLVED else 0
    return Answer(verdict, _packed(line.moves), score=line.score, value=value, message=message)
