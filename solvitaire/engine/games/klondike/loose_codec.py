"""From a deal to the loose encoding, and from a line back to real moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.card_sets import (
    CARD,
    EVERY_CARD,
    NO_CARD,
    NUMBER,
    card_set,
    cards_in,
    foundation_set,
)
from solvitaire.engine.games.klondike.codec import hidden_cards
from solvitaire.engine.games.klondike.loose import BOARD, CARD_SHIFT, GAME, GOES_HOME, PruningRule
from solvitaire.engine.games.klondike.talon import MOST_CARDS, encode_talon
from solvitaire.engine.runtime.jit import blank
from solvitaire.engine.target import Target
from solvitaire.rules.cards import KING, SUIT_CARDS, UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.klondike import Klondike
from solvitaire.rules.goals import CLEAR
from solvitaire.rules.moves import DRAW, FOUNDATION, RECYCLE, WASTE, Move, Place, Shift
from solvitaire.rules.options import UNLIMITED


def talon_is_reserve(deal: Deal) -> bool:
    return deal.variant.number == 1 and deal.redeals == UNLIMITED


def _build(deal: Deal, target: Target, kept: int = 0) -> EncodedDeal:
    """A relaxation will leave the first `kept` cards of the talon to be drawn."""
    cards, in_order = deal.waste + deal.stock, 0 if talon_is_reserve(deal) else MOST_CARDS
    kept = min(kept, in_order)
    game, board = blank(GAME), blank(BOARD)
    game["draw"] = deal.variant.number
    board["home"], board["talon"] = foundation_set(deal.foundation), encode_talon(deal, in_order)
    board["reserve"] = card_set(cards[in_order:])
    game["freed"], game["kept_unknown"] = card_set(cards[kept:]), cards[:kept].count(UNKNOWN)
    game["wanted"] = card_set(target.wanted) & ~board["home"]
    game["unknown"] = any(UNKNOWN in pile for pile in (deal.stock, deal.waste, *deal.columns))
    digit = 1
    for column, down in zip(deal.columns, deal.face_down, strict=True):
        dealt = column[: hidden_cards(column, down) + 1]
        king_in_gap = bool(dealt) and dealt[0].rank == KING
        board["built"] |= card_set(column[len(dealt) :] if len(dealt) > king_in_gap else column)
        if len(dealt) > king_in_gap:
            board["locked"] |= card_set(dealt[-1:])
            board["taken"] += 1
            board["shape"] += digit * (len(dealt) - king_in_gap)
        for depth in range(king_in_gap, len(dealt)):
            card = NUMBER[dealt[depth]]
            game["depth"][card], game["weight"][card] = depth, digit
            game["under"][card] = NUMBER[dealt[depth - 1]] if depth else NO_CARD
            game["shape"][card] = digit * (depth + 1 - king_in_gap)
            game["empties"][card] = depth == king_in_gap
        digit *= len(dealt) - king_in_gap + 1
    for place, drawn in enumerate(cards):
        game["weight"][NUMBER[drawn]] = digit << place
        board["stocked"] += digit << place
    return EncodedDeal(game, board, partial(_decode, deal))


def _decode(deal: Deal, encoded: EncodedDeal, line: Sequence[int]) -> list[Move]:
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


LOOSE = Encoding(
    _build,
    goals={"clear", "rank", "card", "most", "reveal"},
    options={"redeals", "score"},
    pruning_rules=PruningRule,
    proved_pruning=lambda deal, target: PruningRule.SAFE_HOME,
)
