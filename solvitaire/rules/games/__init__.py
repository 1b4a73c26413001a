"""One file a game, each ending in its GameSpec. Here, a deal becomes a game in progress."""

from collections.abc import Iterable

from solvitaire.rules.deal import Deal
from solvitaire.rules.moves import IllegalMove, Move
from solvitaire.rules.position import Position


def start(deal: Deal) -> Position:
    """A game that begins with this deal."""
    return deal.variant.spec.position(deal)


def replay(deal: Deal, moves: Iterable[Move]) -> Position:
    """The position after the moves. Raises IllegalMove, naming the first that breaks a rule, and why."""
    position = start(deal)
    for number, move in enumerate(moves, 1):
        try:
            position.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"move {number} ({move}): {error}") from None
    return position
