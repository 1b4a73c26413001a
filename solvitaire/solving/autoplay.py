"""Mends a line so that it can be followed in a program that sends safe cards home by itself."""

from collections.abc import Iterable

from solvitaire.rules import Deal, IllegalMove, Move, start
from solvitaire.rules.games.freecell import FreeCell
from solvitaire.rules.moves import Shift


def with_autoplay(deal: Deal, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The line with each automatic move made when it is due, and without that card's later moves.

    Nothing needs such a card again, so the other moves stay legal, and a solution gets no longer. A line
    comes back as it is if it obeys the rule already, cannot be played, or need not clear the table, since
    then the automatic moves would be extra. So does a line of a game that has no autoplay.
    """
    line, position = tuple(moves), start(deal)
    if not (isinstance(position, FreeCell) and deal.goal.needs_clear):
        return line
    mended: list[Move] = []
    try:
        for move in line:
            while not _is_home(position, move):
                due = position.automatic_moves()
                mended.append(due[0] if due and move not in due else move)
                position.play(mended[-1])
                if position.shows_unknown:
                    return tuple(mended)
                if mended[-1] == move:
                    break
    except IllegalMove:
        return line
    return tuple(mended)


def _is_home(position: FreeCell, move: Move) -> bool:
    return isinstance(move, Shift) and 0 < move.card.rank <= position.foundation[move.card.suit]
