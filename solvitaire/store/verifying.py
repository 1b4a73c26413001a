"""Replays a solution file against its card file, or a whole store, by the rules."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from itertools import chain
from typing import NamedTuple

from solvitaire.formats.cards import Overrides, assumption_notice, deal_id, read_deals
from solvitaire.formats.solutions import Solution, read_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, IllegalMove, Position, start
from solvitaire.rules.results import Verdict, reveals
from solvitaire.store.base import Store
from solvitaire.store.row import Row
from solvitaire.store.trust import believed_row, cut_at_goal, distrust, is_current, moves_to_play


class Finding(NamedTuple):
    holds: bool
    text: str
    notice: str = ""
    """What the reader of the card file had to assume, if anything."""


def verify_files(cards: str, solution: str, overrides: Overrides | None = None) -> Finding:
    """Raises BadFile. Of several deals in the card file, it takes the one that the solution names."""
    deal = _choose_deal(cards, solution, overrides)
    notice = assumption_notice(deal.assumed, cards) if deal.assumed else ""
    try:
        moves = read_solution(solution, deal)
    except IllegalMove as error:
        return Finding(False, f"Illegal: {error}.", notice)
    holds, text, _ = _judge(deal, moves)
    with suppress(BadFile):  # A bare list of moves claims nothing.
        if cause := distrust(deal, moves.result()):
            text += f" Solve the deal again; {cause}."
    if not holds and moves.header.get("id", deal_id(deal)) != deal_id(deal):
        text += " The solution was written for other cards, or another goal or limit."
    return Finding(holds, text, notice)


class Check(Enum):
    """How a stored result fared, in words to follow a count."""

    HOLDS = "replayed and right"
    WRONG = "wrong"
    NO_MOVES = "with no moves to replay"
    DISTRUSTED = "to be solved again"


def verify_store(store: Store) -> Iterator[tuple[Check, str] | BadFile]:
    """For each deal, with a line of text if all is not well."""
    for item in store.entries():
        if isinstance(item, BadFile):
            yield item
            continue
        try:
            check, cause = _check_row(item.deal(), item)
            yield check, cause and str(item.damage(cause))
        except ValueError as error:
            yield item.damage(str(error))


def _check_row(deal: Deal, row: Row) -> tuple[Check, str]:
    result = row.result()
    if cause := distrust(deal, result):
        return Check.DISTRUSTED, cause
    if not (replayed := believed_row(deal, row)):
        position = start(deal)
        for number, move in enumerate(cut_at_goal(deal, result.moves, row.solver), 1):
            if reason := position.objection(move):
                return Check.WRONG, f"move {number} ({move}) is illegal: {reason}"
            position.play(move)
        return Check.WRONG, f"its moves are legal, but do not bear out '{row.verdict}'"
    if is_current(row.solver) and (replayed.score, replayed.value) != (row.score, row.value):
        return (
            Check.WRONG,
            f"its moves earn another score or value: {replayed.score:,} and {replayed.value:,}",
        )
    return Check.HOLDS if row.verdict in (Verdict.SOLVED, Verdict.REVEAL) else Check.NO_MOVES, ""


def _choose_deal(cards: str, solution: str, overrides: Overrides | None) -> Deal:
    items = read_deals(cards, overrides=overrides)
    first, second = next(items), next(items, None)
    if second is None:
        if isinstance(first, BadFile):
            raise first
        return first
    wanted = read_solution(solution).header.get("id")
    for item in chain((first, second), items):
        if isinstance(item, Deal) and deal_id(item) == wanted:
            return item
    raise BadFile("there are several deals here, and the solution's 'id' names none of them", 0, cards)


def _judge(deal: Deal, solution: Solution) -> Finding:
    position, claim = start(deal), solution.header.get("result", "").lower()
    moves = moves_to_play(deal, solution)
    for number, (move, line) in enumerate(zip(moves, solution.lines, strict=False), 1):
        if reason := position.objection(move):
            return Finding(False, f"Illegal: move {number} ({move}), on line {line}: {reason}.")
        position.play(move)
    if claim in ("unsolvable", "undecided", "error") and not solution.moves:
        return Finding(False, f"Nothing to replay: the file's result is '{claim}'.")
    played = f"{len(moves):,} legal move{'' if len(moves) == 1 else 's'}"
    if len(moves) < len(solution.moves):
        played += f" (of {len(solution.moves):,}, written when a recycle cost points)"
        claim = "solved"
    if position.goal_met and claim != "reveal":
        return Finding(True, f"Solved: {played}, and the goal ({deal.goal}) is met.{_score(position)}")
    if reveals(position) and claim != "solved":
        shown = f"board {position.board_number}" if position.awaits_board else "an unseen card"
        return Finding(True, f"Reveal: {played}, and {shown} can be read.")
    if claim == "reveal":
        return Finding(False, f"Unfinished: {played}, but no unseen card can be read.")
    return Finding(False, f"Unfinished: {played}, but the goal ({deal.goal}) is not met.")


def _score(position: Position) -> str:
    value = f" Cleared: {position.goal_value}." if position.goal.kind.startswith("most") else ""
    return value + (f" Score: {position.score:,}." if position.variant.spec.keeps_score else "")
