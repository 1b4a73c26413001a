"""From a deal to FreeCell's records, and from a line back to real moves."""

from typing import Any

from solvitaire.engine.deal_array import CELLS, GOAL_KINDS, NO_LIMIT
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.card_sets import (
    CODE_OF_NUMBER,
    EVERY_CARD,
    HIGHER_IN_SUIT,
    NO_CARD,
    children_of,
    dealt_card,
    home_of,
    only,
    pile_size,
    wanted_cards,
)
from solvitaire.engine.games.freecell.bounds import buries
from solvitaire.engine.games.freecell.heuristic import weigh_floor, weigh_layer
from solvitaire.engine.games.freecell.moves import ENTERING, NO_MOVE, follow_up, shift, tally
from solvitaire.engine.games.freecell.state import BOARD, COLUMNS, FLOOR, GAME, PruningRule, move_fields
from solvitaire.engine.games.freecell.weights import QUICK, Weights
from solvitaire.engine.games.real_moves import emit, shift_code
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined
from solvitaire.engine.target import Target
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import CELL_CODE, FOUNDATION_CODE

PLACE_CODES = (*range(COLUMNS), CELL_CODE, FOUNDATION_CODE)
CLEAR = GOAL_KINDS["clear"]
MANY_CARDS = 20
"""So many are sent home soonest by playing to clear the table."""


def _proved_pruning(deal: Deal, target: Target) -> int:
    return PruningRule.ONE_GAP | (PruningRule.SAFE_HOME if target.clear or not target.limited else 0)


def _fields(deal: Deal, weights: Weights = QUICK) -> dict[str, Any]:
    goal = deal.goal
    many = goal.kind == "most cards" or (goal.kind == "cards" and goal.count >= MANY_CARDS)
    return {"weights": weights, "any_card": goal.kind in ("cards", "most cards"), "aims_to_clear": many}


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    weigh_floor(game)
    board.home, last_layer = home_of(deal), FLOOR
    for column in range(COLUMNS):
        above = 0
        for place in range(pile_size(deal, column) - 1, -1, -1):
            card = dealt_card(deal, column, place)
            game.covers[card] |= above
            above |= only(card)
        for place in range(pile_size(deal, column)):
            last_layer = _deal(game, board, dealt_card(deal, column, place), column, last_layer)
        tally(game, board, column, ENTERING)
    for place in range(pile_size(deal, CELLS)):
        board.cells |= only(dealt_card(deal, CELLS, place))
    game.unknown_in_cells = pile_size(deal, CELLS) - count_bits(board.cells)
    game.cells = deal.options.free_cells - game.unknown_in_cells
    game.unknown += game.unknown_in_cells
    game.autoplay = deal.options.autoplay != 0 or (game.target.reveal != 0 and _to_clear_at_any_length(deal))
    game.aims_to_clear = game.target.clear or (game.aims_to_clear and not game.target.reveal)
    game.home_at_start = count_bits(board.home)
    game.wanted = wanted_cards(game.target) & ~board.home & ~_blocked(game, board)


@inlined
def _to_clear_at_any_length(deal: Record) -> bool:
    """Then a line that shows a `??` loses nothing by obeying autoplay, as the solution after it will."""
    return deal.options.goal.kind == CLEAR and deal.options.max_moves == NO_LIMIT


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


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    count = 0
    for made in range(len(line)):
        move = line[made]
        while move != NO_MOVE:
            card, source, dest = move_fields(move)
            count = emit(out, count, shift_code(CODE_OF_NUMBER[card], PLACE_CODES[source], PLACE_CODES[dest]))
            shift(game, board, move)
            move = follow_up(game, board)
    return count


ENCODING = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "most", "cards", "most cards", "reveal"},
    options={"max moves", "score", "free cells", "autoplay"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
    fields=_fields,
)
