"""From a deal to FreeCell's records, and from a line back to real moves."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.card_sets import (
    CARD,
    EVERY_CARD,
    HIGHER_IN_SUIT,
    NO_CARD,
    NUMBER,
    card_set,
    children_of,
    foundation_set,
    only,
)
from solvitaire.engine.games.freecell.bounds import buries
from solvitaire.engine.games.freecell.heuristic import weigh_floor, weigh_layer
from solvitaire.engine.games.freecell.moves import ENTERING, NO_MOVE, follow_up, shift, tally
from solvitaire.engine.games.freecell.state import (
    BOARD,
    CELL,
    COLUMNS,
    FLOOR,
    GAME,
    HOME,
    PruningRule,
    move_fields,
)
from solvitaire.engine.games.freecell.weights import QUICK, Weights
from solvitaire.engine.runtime.intrinsics import copy, count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, blank, inlined, kernel, uncompiled
from solvitaire.engine.target import Target
from solvitaire.rules import moves as real
from solvitaire.rules.cards import PACK
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.freecell import CELLS


def _proved_pruning(deal: Deal, target: Target) -> int:
    return PruningRule.ONE_GAP | (PruningRule.SAFE_HOME if target.clear or not target.limited else 0)


def _build(deal: Deal, target: Target, weights: Weights = QUICK) -> EncodedDeal:
    game, board = blank(GAME), blank(BOARD)
    game["weights"] = weights
    if target.wanted:
        game["wanted"] = card_set(target.wanted)
    if deal.foundation:
        board["home"] = foundation_set(deal.foundation)
    piles = (*deal.columns, deal.cells)
    _lay_out(game, board, bytes(map(NUMBER.__getitem__, chain(*piles))), bytes(map(len, piles)))
    return EncodedDeal(game, board, _decode)


@kernel
def _lay_out(game: Record, board: Record, cards: bytes, sizes: bytes) -> None:
    """The cards are those of each column in turn, and then of the cells."""
    weigh_floor(game)
    first, last_layer = 0, FLOOR
    for column in range(COLUMNS):
        for place in range(first, first + sizes[column]):
            last_layer = _deal(game, board, cards[place], column, last_layer)
            for lower in range(first, place):
                game.covers[cards[lower]] |= only(cards[place])
        first += sizes[column]
        tally(game, board, column, ENTERING)
    for place in range(first, len(cards)):
        board.cells |= only(cards[place])
    game.cells = CELLS - sizes[CELL] + count_bits(board.cells)
    game.unknown += CELLS - game.cells
    game.home_at_start = count_bits(board.home)
    game.wanted &= ~board.home & ~_blocked(game, board)


@inlined
def _deal(game: Record, board: Record, card: int, column: int, last_layer: int) -> int:
    """Puts a card on a column, and returns the last layer now in use."""
    run = board.runs[column]
    if run and not only(card) & children_of(run & -run):
        last_layer += 1
        _add_layer(game, last_layer, run, board.under[column])
        board.runs[column], board.under[column] = 0, last_layer
    if card == NO_CARD:
        last_layer += 1
        game.unknown += 1
        game.layers[last_layer].to_unknown = 1
        game.layers[last_layer].below = board.under[column] = last_layer
    board.runs[column] |= only(card)
    game.columns[card] = column
    return last_layer


@inlined
def _add_layer(game: Record, number: int, run: int, under: int) -> None:
    layer, below = game.layers[number], game.layers[under]
    layer.run, layer.below, layer.cards = run, under, below.cards | run
    layer.burying, layer.buriers = below.burying | _higher_in_suit(run), below.buriers + buries(run, below)
    layer.to_unknown = below.to_unknown + (below.to_unknown > 0)
    weigh_layer(game, layer)


@inlined
def _blocked(game: Record, board: Record) -> int:
    """The cards that are a `??` or lie under one, and those that go home after them."""
    stuck = EVERY_CARD & ~board.home & ~board.cells & ~board.buried
    for column in range(COLUMNS):
        stuck &= ~board.runs[column]
    return stuck | _higher_in_suit(stuck)


@inlined
def _higher_in_suit(cards: int) -> int:
    higher = 0
    while cards:
        higher |= HIGHER_IN_SUIT[lowest_bit(cards)]
        cards &= cards - 1
    return higher


def _decode(encoded: EncodedDeal, line: Sequence[int]) -> list[real.Move]:
    decoded = np.empty(len(line) + len(PACK), np.int64)
    count = _add_follow_ups(encoded.game, encoded.start, blank(BOARD), np.array(line, np.int64), decoded)
    return list(map(_real_move, decoded[:count].tolist()))


@kernel
def _add_follow_ups(game: Record, start: Record, board: Record, line: Array, decoded: Array) -> int:
    copy(board, start)
    for move in line:
        while move != NO_MOVE:
            decoded[board.length] = move
            shift(game, board, move)
            move = follow_up(game, board)
    return board.length


_PLACES = {CELL: real.CELL, HOME: real.FOUNDATION}


@cache
def _real_move(move: int) -> real.Move:
    card, source, dest = uncompiled(move_fields)(move)
    return real.Shift(CARD[card], _PLACES.get(source, source), _PLACES.get(dest, dest))


ENCODING = Encoding(
    _build,
    goals={"clear", "rank", "card", "most", "reveal"},
    options={"max moves", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
)
