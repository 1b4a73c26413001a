"""The original Solvitaire's and fc-solve's FreeCell solutions, whose moves name piles and not cards."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solvitaire.formats.text import BadFile, Line, quoted, words
from solvitaire.rules import Card, Deal, IllegalMove, Move, Position, Shift, Variant
from solvitaire.rules.games.freecell import FreeCell
from solvitaire.rules.moves import CELL, FOUNDATION, Place

_NUMBERS = re.compile(r"[0-9]{5,}\s*(,.*)?")
_SENTENCE = re.compile(
    r"Move (a|[0-9]{1,2}) cards? from (stack|freecell) ([0-9]) "
    r"to (?:(stack|freecell) ([0-9])|the foundations)"
)
_FIRST_CELL, _FIRST_FOUNDATION = 10, 20
_PLACES: dict[int, Place] = (
    {column: column for column in range(8)}
    | dict.fromkeys(range(_FIRST_CELL, _FIRST_CELL + 4), CELL)
    | dict.fromkeys(range(_FIRST_FOUNDATION, _FIRST_FOUNDATION + 4), FOUNDATION)
)


class Step(NamedTuple):
    """Piles are numbered as in the original: columns from 0, cells from 10, foundations from 20."""

    line: int
    cards: int
    source: int
    target: int


def read_steps(lines: list[Line]) -> list[Step] | None:
    """None if the lines are in neither format. Raises BadFile."""
    lines = [(number, line.partition("#")[0].rstrip()) for number, line in lines]
    if any(_SENTENCE.fullmatch(line) for _, line in lines):
        return [_sentence(number, line) for number, line in lines if line.startswith("Move ")]
    for index, (_, first) in enumerate(lines):
        if _NUMBERS.fullmatch(first):
            return [_number(number, word) for number, line in lines[index:] for word in words(line)]
    return None


def moves_from_steps(deal: Deal, steps: Iterable[Step]) -> Iterator[tuple[int, Move]]:
    """Our moves, each with its line, up to the first illegal one or else with the automatic finish.

    Raises IllegalMove for a step that no move of ours can express.
    """
    if deal.variant is not Variant.FREECELL:
        raise BadFile(f"this is a solution for FreeCell, not for {deal.variant}")
    position, cells, line = FreeCell(deal), dict(enumerate(deal.cells, _FIRST_CELL)), 0
    for step in steps:
        line = step.line
        try:
            move = _move(position, cells, step)
        except IllegalMove as error:
            raise IllegalMove(f"move {position.moves_made + 1}: {error}") from None
        if move.source == move.target == CELL:  # Our cells have no order, so this changes nothing.
            continue
        yield line, move
        if position.objection(move):
            return
        position.play(move)
    yield from ((line, move) for move in automatic_finish(position))


def _number(line: int, word: str) -> Step:
    """The digits before the last six are flags, which repeat what the position says."""
    if not re.fullmatch(r"[0-9]{5,9}", word):
        raise BadFile(f"{quoted(word)} is not a move", line)
    return _checked(Step(line, *(int(word) // 100**place % 100 for place in (2, 1, 0))), word)


def _sentence(line: int, text: str) -> Step:
    if not (found := _SENTENCE.fullmatch(text)):
        raise BadFile(f"{quoted(text)} is not a move", line)
    count, source_kind, source, target_kind, target = found.groups()
    first = {"stack": 0, "freecell": _FIRST_CELL, None: _FIRST_FOUNDATION}
    cards = 1 if count == "a" else int(count)
    return _checked(
        Step(line, cards, first[source_kind] + int(source), first[target_kind] + int(target or 0)), text
    )


def _checked(step: Step, text: str) -> Step:
    if not step.cards or step.source not in _PLACES or step.target not in _PLACES:
        raise BadFile(f"{quoted(text)} is not a move", step.line)
    return step


def _move(position: FreeCell, cells: dict[int, Card], step: Step) -> Shift:
    """Also keeps track of which card is in which cell."""
    source, target = _PLACES[step.source], _PLACES[step.target]
    if source == FOUNDATION:
        raise IllegalMove("nothing leaves the foundation")
    if isinstance(source, int):
        name, pile = f"column {source + 1}", position.columns[source]
    else:
        name, pile = (
            f"cell {step.source - _FIRST_CELL + 1}",
            [cells.pop(step.source)] if step.source in cells else [],
        )
    if len(pile) < step.cards:
        raise IllegalMove(f"{name} has too few cards" if pile else f"{name} is empty")
    card = pile[-step.cards]
    if target == CELL and cells.setdefault(step.target, card) != card:
        raise IllegalMove(f"cell {step.target - _FIRST_CELL + 1} is taken")
    return Shift(card, source, target)


def automatic_finish(position: Position) -> list[Move]:
    """The moves to the foundation that meet the goal, or none if more than those is needed."""
    moves: list[Move] = []
    while home := [m for m in position.legal_moves() if isinstance(m, Shift) and m.target == FOUNDATION]:
        moves.append(min(home, key=lambda move: move.card))
        position.play(moves[-1])
    return moves if position.goal_met else []
