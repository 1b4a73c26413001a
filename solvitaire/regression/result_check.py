"""What is wrong with one result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solvitaire.regression.baseline import Record
from solvitaire.regression.known_answers import Answer
from solvitaire.rules import Deal, IllegalMove, replay
from solvitaire.rules.results import Result, Verdict, checked

NODE_SLACK = 1_000
"""Nodes that any deal may gain, since a few more on a tiny search mean nothing."""


@dataclass(frozen=True)
class Tolerance:
    """How much a deal's figures may grow, in percent."""

    length: float
    nodes: float


class Fault(NamedTuple):
    kind: str
    text: str
    wrong: bool = False
    """Whether the result is false or missing, not merely worse. No baseline is recorded with such a one."""


def record_of(deal: Deal, result: Result) -> Record:
    """The result's moves must be legal."""
    value = replay(deal, result.moves).goal_value if deal.goal.open_ended else 0
    return Record(result.verdict, len(result.moves), value, result.nodes)


def invalid(deal: Deal, result: Result) -> Fault | None:
    """A failed search, or moves that do not do what the result says."""
    if result.verdict is Verdict.ERROR:
        return Fault("error", result.message, wrong=True)
    if checked(deal, result):
        return None
    try:
        replay(deal, result.moves)
    except IllegalMove as error:
        return Fault("illegal", f"illegal solution: {error}", wrong=True)
    return Fault("illegal", f"illegal solution: the moves do not bear out '{result.verdict}'", wrong=True)


def against_answer(deal: Deal, result: Result, answer: Answer) -> Iterator[Fault]:
    source = f" ({answer.source})" if answer.source else ""
    if result.final and result.verdict is not answer.verdict:
        hint = "; the moves are legal, so correct the answer" if result.verdict is Verdict.SOLVED else ""
        yield Fault("verdict", f"{result.verdict}, but the answer{source} is {answer.verdict}{hint}", True)
    claims_shortest = result.optimal and not deal.goal.open_ended
    if claims_shortest and answer.best_moves is not None and len(result.moves) > answer.best_moves:
        text = f"{len(result.moves)} moves are called optimal, but {answer.best_moves} suffice{source}"
        yield Fault("optimal", text, True)


def against_baseline(deal: Deal, result: Result, old: Record, tolerance: Tolerance) -> Iterator[Fault]:
    new = record_of(deal, result)
    if old.verdict is Verdict.UNDECIDED:
        return
    if new.verdict is Verdict.UNDECIDED:
        yield Fault("undecided", f"undecided, but it was {old.verdict} in {old.nodes:,} nodes")
    elif new.verdict is not old.verdict:
        # The old win was replayed when it was recorded, so a proof that there is none is false. Under
        # `best score` and `most`, a reveal is no such proof.
        denies_a_win = result.final and not (deal.goal.open_ended and new.verdict is Verdict.REVEAL)
        wrong = old.verdict is Verdict.SOLVED and denies_a_win
        yield Fault("verdict", f"{new.verdict}, but it was {old.verdict}", wrong)
    else:
        if new.value < old.value:
            yield Fault("value", f"worth {new.value:,}, down from {old.value:,}")
        if new.value == old.value and 100 * new.moves > old.moves * (100 + tolerance.length):
            yield Fault("length", f"{new.moves} moves, up from {old.moves} (over {tolerance.length:g}%)")
        if 100 * (new.nodes - NODE_SLACK) > old.nodes * (100 + tolerance.nodes):
            yield Fault("nodes", f"{new.nodes:,} nodes, up from {old.nodes:,} (over {tolerance.nodes:g}%)")
