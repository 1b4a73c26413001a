"""From a line of the loose encoding to real moves."""

from collections.abc import Sequence
from dataclasses import replace

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.games.card_sets import CARD, EVERY_CARD, cards_in
from solvitaire.engine.games.klondike.loose import CARD_SHIFT, GOES_HOME
from solvitaire.rules.cards import KING, SUIT_CARDS, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.klondike import Klondike
from solvitaire.rules.goals import CLEAR
from solvitaire.rules.moves import DRAW, FOUNDATION, RECYCLE, WASTE, Move, Place, Shift


def decode(deal: Deal, encoded: EncodedDeal, line: Sequence[int]) -> list[Move]:
    player, boards = _Player(deal), encoded.boards(line)
    for move, home in zip(line, boards["home"][1:].tolist(), strict=True):
        card = CARD[move >> CARD_SHIFT & 63]
        for parent in reversed(cards_in(move & EVERY_CARD)):
            player.build(parent)
        if move & GOES_HOME:
            player.send_home(SUIT_CARDS[card.suit][: card.rank])
        else:
            player.build(card)
        player.send_home(cards_in(home))
    for card in cards_in(boards[-1]["reserve"]):
        if player.game.foundation[card.suit] == card.rank - 1:
            player.send_home([card])
    return player.moves


class _Player:
    """Plays on a real table, and works out the columns, the draws and the hops."""

    def __init__(self, deal: Deal) -> None:
        self.game = Klondike(replace(deal, goal=CLEAR, max_moves=None))
        self.moves: list[Move] = []

    def build(self, card: Card) -> None:
        self._play(Shift(card, self._reach(card), self._place_for(card)))

    def send_home(self, cards: Sequence[Card]) -> None:
        """Those that are not there yet. Lower ranks must come first."""
        for card in cards:
            if card.rank > self.game.foundation[card.suit]:
                source = self._reach(card)
                if isinstance(source, int) and (column := self.game.columns[source])[-1] != card:
                    self.build(column[column.index(card) + 1])
                self._play(Shift(card, source, FOUNDATION))

    def _reach(self, card: Card) -> Place:
        game = self.game
        if card.rank == game.foundation[card.suit]:
            return FOUNDATION
        for number, column in enumerate(game.columns):
            if card in column:
                return number
        while game.waste[-1:] != [card]:
            self._play(DRAW if game.stock else RECYCLE)
        return WASTE

    def _place_for(self, card: Card) -> int:
        return next(
            number
            for number, column in enumerate(self.game.columns)
            if (card.builds_on(column[-1]) if column else card.rank == KING)
        )

    def _play(self, move: Move) -> None:
        self.game.play(move)
        self.moves.append(move)
