"""TriPeaks as sets of places; see `rows`."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial

import numpy as np

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.games import rows
from solvitaire.engine.games.rows import CARDS, IN_ROWS, PLACES, ROWS, Places, decode, encode, last_of
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, blank, inlined, record
from solvitaire.engine.target import Aim, meets, scored
from solvitaire.rules.cards import ACE, KING, UNKNOWN
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.tripeaks import FIRST_TAKE_POINTS, PEAK_POINTS, STREAK_POINTS
from solvitaire.rules.moves import DRAW, Action, Move


class Rule(IntEnum):
    DRAW_ON_DEMAND = 1
    """Draws are part of the move that takes a card, and stop at the first card that it fits. Taking it later
    leaves the same rows and the same top, with less stock, more moves made and no longer a streak."""
    MORE_STOCK = 2
    """Of two boards alike but for the stock, only the one with more is searched: it can follow the other's
    line, and catch up at the first draw, in the same total of moves. It needs DRAW_ON_DEMAND, or a board
    would stand in for its own child. Not under a score, which `standing` must then measure, nor when the aim
    is to see a card and the stock hides one."""
    ENOUGH_NEIGHBOURS = 4
    """A card is taken onto one of the next rank up or down, and each card serves so only once. A board is
    dropped if the cards that must go cannot each have their own, from the rows or the stock within reach."""


PEAKS = rows.row_sets("tripeaks")[0]
PEAKS_WORTH = np.cumsum([0, *PEAK_POINTS])

GAME = record(**rows.FIELDS, ranks=(np.int8, (PLACES,)), of_rank=(np.int64, (KING + 1,)))
BOARD = record(
    stock=np.int64,
    left=np.int32,  # The cards of the rows,
    free=np.int32,  # and those of them that are uncovered.
    length=np.int32,
    score=np.int32,
    top=np.int32,  # The place of the waste's top card.
    streak=np.int32,
)


def proved_rules(deal: Deal, aim: Aim) -> int:
    rules = Rule.DRAW_ON_DEMAND | Rule.ENOUGH_NEIGHBOURS
    if not aim.scored and not (aim.reveal and UNKNOWN in deal.stock):
        rules |= Rule.MORE_STOCK
    return rules


def pack(deal: Deal, aim: Aim, rules: int | None = None) -> Puzzle:
    places, proved = Places(deal, deal.waste[-1:]), proved_rules(deal, aim)
    game, left, ranks = blank(GAME), places.left & ROWS, places.of_rank
    game["aim"], game["rules"] = aim.packed(), proved if rules is None else rules
    game["wanted"] = wanted = places.holding(aim.wanted) & ROWS
    game["ranks"][: len(places.cards)] = [card.rank if card else 0 for card in places.cards]
    game["of_rank"] = ranks
    neighbours = [ranks[rank - 1 or KING] | ranks[rank % KING + 1] for rank in range(ACE, KING + 1)]
    places.describe(game, places.targets(aim, wanted), [0, *neighbours])
    free = sum(1 << place for place, covers in enumerate(places.covers) if not covers & left) & left
    board = np.array([(places.stock, left, free, 0, deal.score, IN_ROWS, deal.streak)], BOARD)[0]
    return Puzzle(game, board, partial(_spell, places), sound=not game["rules"] & ~proved)


def _spell(places: Places, puzzle: Puzzle, line: Sequence[int]) -> list[Move]:
    spelt: list[Move] = []
    for move in line:
        spelt += [DRAW] * (move >> PLACES)
        if move & CARDS:
            spelt.append(Action("take", places.named(move & CARDS)))
    return spelt


@inlined
def moves(game: Record, board: Record, out: Array) -> int:
    if not board.left:
        return 0
    waiting, stock, top = board.free, board.stock, board.top
    count = draws = 0
    while True:
        fitting = waiting & game.partners[top]
        waiting ^= fitting
        while fitting:
            card = last_of(fitting)  # The lowest row first, since it covers the most.
            out[count] = encode(card, draws)
            count += 1
            fitting ^= card
        if not stock:
            return count
        top, stock, draws = lowest_bit(stock), stock & stock - 1, draws + 1
        if not uses(game, Rule.DRAW_ON_DEMAND) or (game.aim.reveal and game.unknown >> top & 1):
            out[count] = encode(0, draws)
            return count + 1
        if not waiting and not game.aim.reveal:
            return count


@inlined
def play(game: Record, board: Record, move: int) -> None:
    card, draws = decode(move)
    for _ in range(draws):
        board.top, board.streak = lowest_bit(board.stock), 0
        board.stock &= board.stock - 1
    board.length += draws
    if card:
        board.score += (
            streak_points(board.streak, 1) + peak_points(board.left) - peak_points(board.left ^ card)
        )
        board.left ^= card
        board.free, board.top = rows.uncovered(game, board.left), lowest_bit(card)
        board.streak += 1
        board.length += 1


@inlined
def streak_points(streak: int, takes: int) -> int:
    return takes * FIRST_TAKE_POINTS + STREAK_POINTS * (takes * streak + takes * (takes - 1) // 2)


@inlined
def peak_points(left: int) -> int:
    """For the peaks that still stand."""
    return PEAKS_WORTH[-1] - PEAKS_WORTH[count_bits(PEAKS & ~left)]


@inlined
def won(game: Record, board: Record) -> bool:
    if game.aim.reveal:
        return (board.free | 1 << board.top) & game.unknown != 0
    return meets(game.aim, not board.left, count_bits(game.wanted & ~board.left), board.score)


@inlined
def streak_lives(game: Record, board: Record) -> bool:
    return board.free & game.partners[board.top] != 0


@inlined
def _ranks_by_stock(game: Record) -> bool:
    return uses(game, Rule.MORE_STOCK) != 0 and uses(game, Rule.DRAW_ON_DEMAND) != 0


@inlined
def key(game: Record, board: Record) -> int:
    """Exact. The top card and the streak count only if something fits. The length follows from the rest."""
    stock = 0 if _ranks_by_stock(game) else count_bits(board.stock)
    streak = board.streak if scored(game.aim) else 0
    run = game.ranks[board.top] | streak << 4 if streak_lives(game, board) else 0
    return board.left | stock << IN_ROWS | run << IN_ROWS + 5


@inlined
def standing(game: Record, board: Record) -> int:
    return board.score if scored(game.aim) else count_bits(board.stock)
