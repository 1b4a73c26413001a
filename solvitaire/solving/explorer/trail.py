"""A game as the explorer remembers it."""

from collections.abc import Iterable, Mapping

from solvitaire.rules import Card, Deal, Move, Position, start
from solvitaire.solving.explorer.knowledge import cards_of, completed, with_cards


class Trail:
    """The first position with every card seen since, and the moves that stand on the table."""

    def __init__(self, seen: Deal, moves: Iterable[Move] = ()) -> None:
        """Raises IllegalMove."""
        self.seen = seen
        self.known = with_cards(seen, cards_of(completed(seen)))
        """`seen`, and what follows from the pack."""
        self._places = {id(card): place for place, card in enumerate(cards_of(self.known))}
        self.moves: list[Move] = []
        self.positions = [start(self.known)]
        """Before each move, and after the last."""
        self.undone = False
        """Whether an undo has been made since the last restart."""
        self.to_win: tuple[Move, ...] = ()
        """The winning line that is being played, if any, from the first position."""
        for move in moves:
            self.play(move)

    @property
    def here(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> None:
        position = self.here.copy()
        position.play(move)
        self.moves.append(move)
        self.positions.append(position)

    def undo(self) -> None:
        del self.moves[-1], self.positions[-1]
        self.undone = True

    def restart(self) -> None:
        del self.moves[:], self.positions[1:]
        self.undone = False

    def place_of(self, card: Card) -> int | None:
        """Where a card of one of the positions was dealt. None once it has been cleared."""
        return self._places.get(id(card))

    def learning(self, cards: Mapping[int, Card], moves: Iterable[Move]) -> "Trail":
        """A trail of these moves, with these cards at their places. Raises InvalidDeal or IllegalMove."""
        old = enumerate(cards_of(self.seen))
        trail = Trail(with_cards(self.seen, (cards.get(place, card) for place, card in old)), moves)
        trail.undone, trail.to_win = self.undone, self.to_win
        return trail
