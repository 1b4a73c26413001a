"""From a deal to its records, and from encoded moves back to real ones."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.spider.moves import cover
from solvitaire.engine.games.spider.state import (
    BOARD,
    COLUMNS,
    FLOOR,
    GAME,
    JOINED,
    SUIT_SHIFT,
    UNSEEN,
    PruningRule,
    move_fields,
)
from solvitaire.engine.games.spider.weights import TABLES
from solvitaire.engine.runtime.jit import Array, Record, blank, kernel, uncompiled
from solvitaire.engine.target import Target
from solvitaire.rules import moves as real
from solvitaire.rules.cards import ACE, KING, PACK, SUIT_CARDS, SUITS, UNKNOWN, Card
from solvitaire.rules.deal import Deal, Pile

FACE = {card: SUITS.index(card.suit) << SUIT_SHIFT | card.rank for card in PACK} | {UNKNOWN: UNSEEN}
CARD = {face: card for card, face in FACE.items()}


def _proved_pruning(deal: Deal, target: Target) -> int:
    return PruningRule.ONE_GAP | PruningRule.MUST_DEAL


def _build(deal: Deal, target: Target) -> EncodedDeal:
    game, board = blank(GAME), blank(BOARD)
    game["sorts_moves"], game["first_score"], game["weights"] = True, deal.score, TABLES
    deals = [deal.stock[first : first + COLUMNS] for first in range(0, len(deal.stock), COLUMNS)]
    cards = [card for row in reversed(deals) for card in row]
    runs: list[list[int]] = []
    for place, (column, down) in enumerate(zip(deal.columns, deal.face_down, strict=True)):
        for height in range(_lowest_in_reach(column), len(column)):
            card, under = column[height], column[height - 1]
            if height > down and FACE[under] == FACE[card] + 1:
                runs[-1][2] += 1
            else:
                runs.append([place, len(cards), 1])
            cards.append(card)
    game["face"][: len(cards)] = [FACE[card] for card in cards]
    game["dealt"][1 : len(deals) + 1] = game["face"][: len(deal.stock)].reshape(-1, COLUMNS)
    board["deals"], board["cards"] = len(deals), len(cards) - len(deal.stock)
    _count_suits(game, target, Counter(cards))
    _count_stock(game, target, Counter(cards[len(deal.stock) :]), deals)
    _lay_out(game, board, np.array(runs, np.int64).reshape(-1, 3))
    return EncodedDeal(game, board, _decode)


def _lowest_in_reach(column: Sequence[Card]) -> int:
    """A `??` never moves, so what lies under it plays no part."""
    return max((height for height, card in enumerate(column) if card == UNKNOWN), default=0)


def _count_suits(game: Record, target: Target, copies: Counter[Card]) -> None:
    suits = _whole_suits(copies)
    wanted = {card.suit for card in target.wanted}
    game["wanted"] = sum(1 << SUITS.index(suit) for suit in wanted)
    game["suits"], game["wanted_suits"] = sum(suits.values()), sum(suits[suit] for suit in wanted)
    game["unseen"] = UNKNOWN in copies


def _count_stock(game: Record, target: Target, in_play: Counter[Card], deals: list[Pile]) -> None:
    """Goes through the deals in order. `in_play` starts as the cards of the columns."""
    wanted = {card.suit for card in target.wanted} or set(SUITS)
    for made, row in enumerate(deals):
        left = len(deals) - made
        if not target.clear and (UNKNOWN in in_play or not target.reveal):
            enough = game["spare_deals"][: 1 + sum(map(_whole_suits(in_play).__getitem__, wanted))]
            enough[enough == 0] = left
        parents = Counter(SUIT_CARDS[card.suit][card.rank] for card in row if ACE <= card.rank < KING)
        game["unjoined_stock"][left:] += sum(max(count - in_play[card], 0) for card, count in parents.items())
        in_play.update(row)


def _whole_suits(copies: Counter[Card]) -> dict[str, int]:
    return {suit: min(copies[card] for card in cards) for suit, cards in SUIT_CARDS.items()}


@kernel
def _lay_out(game: Record, board: Record, runs: Array) -> None:
    for place in range(COLUMNS):
        board.columns[place].head = board.columns[place].tail = FLOOR
    for run in range(len(runs)):
        place, head, size = runs[run, 0], runs[run, 1], runs[run, 2]
        cover(game, board, board.columns[place], head, head + size - 1, size)
        for card in range(head + 1, head + size):
            board.under[card] = card - 1 | JOINED


def _decode(encoded: EncodedDeal, line: Sequence[int]) -> list[real.Move]:
    tails = encoded.boards(line)["columns"]["face"].tolist()
    decoded: list[real.Move] = []
    for faces, move in zip(tails, line, strict=False):
        source, dest, size = uncompiled(move_fields)(move)
        decoded.append(real.Shift(CARD[faces[source] + size - 1], source, dest) if size else real.DRAW)
    return decoded


ENCODING = Encoding(
    _build,
    goals={"clear", "rank", "card", "suits", "most", "score", "best score", "reveal"},
    options={"max moves", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
)
