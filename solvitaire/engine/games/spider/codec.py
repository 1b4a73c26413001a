"""From a deal to its records, and from encoded moves back to real ones."""

import numpy as np

from solvitaire.engine.deal_array import STOCK
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.real_moves import emit, shift_code
from solvitaire.engine.games.spider.heuristic import tabulate
from solvitaire.engine.games.spider.moves import cover, play
from solvitaire.engine.games.spider.state import (
    BOARD,
    COLUMNS,
    DEALS,
    FACES,
    FLOOR,
    GAME,
    JOINED,
    RANK,
    SUIT_SHIFT,
    UNSEEN,
    PruningRule,
    move_fields,
)
from solvitaire.engine.games.spider.weights import FITTED
from solvitaire.engine.runtime.intrinsics import count_bits
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import Target
from solvitaire.rules.cards import ACE, KING, PACK, SUITS
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import CARD_CODES, DRAW_CODE, UNKNOWN_CODE

FACE_OF_CODE, CODE_OF_FACE = np.full(64, UNSEEN, np.int64), np.zeros(FACES, np.int64)
for _card in PACK:
    _face = SUITS.index(_card.suit) << SUIT_SHIFT | _card.rank
    FACE_OF_CODE[CARD_CODES[_card]], CODE_OF_FACE[_face] = _face, CARD_CODES[_card]

SUIT_COUNT, PACK_SIZE = len(SUITS), len(PACK)
EVERY_SUIT = (1 << SUIT_COUNT) - 1


def _proved_pruning(deal: Deal, target: Target) -> int:
    return PruningRule.ONE_GAP | PruningRule.MUST_DEAL


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    """The stock gets the lowest numbers, its last deal first."""
    tabulate(game)
    stock = deal.starts[STOCK + 1] - deal.starts[STOCK]
    board.deals, game.first_score = stock // COLUMNS, deal.options.score
    for drawn in range(stock):
        left, place = board.deals - drawn // COLUMNS, drawn % COLUMNS
        face = FACE_OF_CODE[deal.cards[deal.starts[STOCK] + drawn]]
        game.dealt[left, place] = game.face[(left - 1) * COLUMNS + place] = face
    for place in range(COLUMNS):
        board.cards += _lay_column(game, board, deal, place, stock + board.cards)
    for code in range(len(FACE_OF_CODE)):
        game.wanted |= (game.target.wanted >> code & 1) << (FACE_OF_CODE[code] >> SUIT_SHIFT)
    game.counts_cards = count_bits(game.target.wanted) == PACK_SIZE
    _count_stock(game, board.deals)
    game.suits, game.wanted_suits = _whole_suits(game, EVERY_SUIT), _whole_suits(game, game.wanted)
    game.unseen = game.copies[UNSEEN] > 0


@inlined
def _lay_column(game: Record, board: Record, deal: Record, place: int, first: int) -> int:
    """Numbers its cards from `first`, and returns how many they are."""
    column, bottom, end = board.columns[place], deal.starts[place], deal.starts[place + 1]
    column.head = column.tail = FLOOR
    lowest = bottom
    for index in range(bottom, end):
        if deal.cards[index] == UNKNOWN_CODE:  # It never moves, so what lies under it plays no part.
            lowest = index
    head = first
    for index in range(lowest, end):
        card, face = first + index - lowest, FACE_OF_CODE[deal.cards[index]]
        game.face[card] = face
        game.copies[face] += 1
        face_up = index - bottom >= deal.face_down[place]
        if face_up and index + 1 < end and face == FACE_OF_CODE[deal.cards[index + 1]] + 1:
            board.under[card + 1] = card | JOINED
        else:
            cover(game, board, column, head, card, card + 1 - head)
            head = card + 1
    return end - lowest


@inlined
def _count_stock(game: Record, deals: int) -> None:
    """Goes through the deals in order, and adds their cards to the copies in play."""
    for left in range(deals, 0, -1):
        if not game.target.clear and (game.copies[UNSEEN] or not game.target.reveal):
            for suits in range(1 + _whole_suits(game, game.wanted or EVERY_SUIT)):
                game.spare_deals[suits] = game.spare_deals[suits] or left
        unjoined = 0
        for place in range(COLUMNS):
            face, alike = game.dealt[left, place], 0
            for other in range(place + 1):
                alike += game.dealt[left, other] == face
            unjoined += ACE <= face & RANK < KING and alike > game.copies[face + 1]
        for earlier in range(left, DEALS + 1):
            game.unjoined_stock[earlier] += unjoined
        for place in range(COLUMNS):
            game.copies[game.dealt[left, place]] += 1


@outlined
def _whole_suits(game: Record, suits: int) -> int:
    """How many the copies in play make up, of the suits with these bits."""
    total = 0
    for suit in range(SUIT_COUNT):
        fewest = game.copies[suit << SUIT_SHIFT | KING]
        for rank in range(ACE, KING):
            fewest = min(fewest, game.copies[suit << SUIT_SHIFT | rank])
        total += fewest * (suits >> suit & 1)
    return total


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    count = 0
    for made in range(len(line)):
        source, dest, size = move_fields(line[made])
        head = board.columns[source].face + size - 1
        count = emit(out, count, shift_code(CODE_OF_FACE[head], source, dest) if size else DRAW_CODE)
        play(game, board, line[made])
    return count


ENCODING = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "suits", "most", "cards", "most cards", "score", "best score", "reveal"},
    options={"max moves", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
    fields=lambda deal, sorts_moves=True: {"weights": FITTED, "sorts_moves": sorts_moves},
)
