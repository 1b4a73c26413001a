"""What the explorer remembers: the cards seen so far, and the moves made."""

from collections.abc import Iterable, Mapping

from solvitaire.rules import Card, Deal, Move, Position, start
from solvitaire.solving.explorer.known_cards import cards_of, with_cards, with_forced_cards


class History:
    """The first position with every card seen since, and the moves made and not undone."""

    def __init__(self, seen: Deal, moves: Iterable[Move] = ()) -> None:
        """Raises IllegalMove."""
        self.seen = seen
        self.known = with_cards(seen, cards_of(with_forced_cards(seen)))
        """`seen`, with the cards that follow by elimination."""
        self._places = {id(card): place for place, card in enumerate(cards_of(self.known))}
        self.moves: list[Move] = []
        self.positions = [start(self.known)]
        """Before each move, and after the last."""
        self.undone = False
        """Whether an undo has been made since the last restart."""
        self.winning_line: tuple[Move, ...] = ()
        """The winning line that is being played, if any, from the first position."""
        for move in moves:
            self.play(move)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> None:
        position = self.position.copy()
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

    def with_cards_at(self, cards: Mapping[int, Card], moves: Iterable[Move]) -> "History":
        """A history of these moves, with these cards at their places. Raises InvalidDeal or IllegalMove."""
        old = enumerate(cards_of(self.seen))
        history = History(with_cards(self.seen, (cards.get(place, card) for place, card in old)), moves)
        history.undone, history.winning_line = self.undone, self.winning_line
        return history
