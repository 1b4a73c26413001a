"""What the explorer remembers: the cards seen so far, and the moves made."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from solvitaire.rules import Board, Card, Deal, Move, Position, start
from solvitaire.rules.deal_fields import MAX_BOARDS
from solvitaire.rules.results import reveals
from solvitaire.solving.explorer.known_cards import boards_of, cards_of, with_cards, with_forced_cards


class History:
    """The first position with every card seen since, and the moves made and not undone.

    When play comes to a board of a series that is not listed, it is added with `??` for every card.
    """

    def __init__(self, seen: Deal, moves: Iterable[Move] = ()) -> None:
        """Raises IllegalMove."""
        self.undone = False
        """Whether an undo has been made since the last restart."""
        self.winning_line: tuple[Move, ...] = ()
        """The winning line that is being played, if any, from the first position."""
        self._replay(seen, moves)

    def _replay(self, seen: Deal, moves: Iterable[Move]) -> None:
        self.seen = seen
        self.known = with_forced_cards(seen)
        """`seen`, with the cards that follow by elimination."""
        self._places = {id(card): place for place, card in enumerate(cards_of(self.known))}
        self.moves: list[Move] = []
        self.positions = [start(self.known)]
        """Before each move, and after the last."""
        for move in moves:
            self.play(move)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def board_number(self) -> int:
        return self.position.board_number

    @property
    def board_start(self) -> int:
        """How many moves were made on earlier boards. They cannot be undone."""
        return sum(position.board_number < self.board_number for position in self.positions)

    def play(self, move: Move) -> None:
        position = self.position.copy()
        position.play(move)
        self.moves.append(move)
        self.positions.append(position)
        if position.awaits_board and reveals(position) and position.board_number <= MAX_BOARDS:
            boards = (*self.seen.later_boards, Board.unseen(self.seen.variant))
            self._replay(replace(self.seen, later_boards=boards), self.moves)

    def undo(self) -> None:
        del self.moves[-1], self.positions[-1]
        self.undone = True

    def restart(self) -> None:
        del self.moves[:], self.positions[1:]
        self.undone = False

    def place_of(self, card: Card) -> int | None:
        """Where a card of one of the positions was dealt. None once it has been cleared."""
        return self._places.get(id(card))

    def other_places_of(self, cards: Mapping[int, Card]) -> list[int]:
        """Where else on their board these cards have been seen, in a game that has one of each."""
        pack, first = self.seen.variant.pack, 0
        places = []
        for board in boards_of(self.seen) if cards and len(set(pack)) == len(pack) else ():
            seen = dict(enumerate(cards_of(board), first))
            new = {card for place, card in cards.items() if place in seen}
            places += [place for place, card in seen.items() if card in new and place not in cards]
            first += len(seen)
        return places

    def with_cards_at(self, cards: Mapping[int, Card], moves: Iterable[Move]) -> "History":
        """A history of these moves, with these cards at their places. Raises InvalidDeal or IllegalMove."""
        old = enumerate(cards_of(self.seen))
        history = History(with_cards(self.seen, (cards.get(place, card) for place, card in old)), moves)
        history.undone, history.winning_line = self.undone, self.winning_line
        return history
