"""From a deal to the plain encoding, and from a line back to real moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solvitaire.engine.encoded_deal import EncodedDeal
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
from solvitaire.engine.games.klondike.heuristic import points_to_earn, weigh_hidden
from solvitaire.engine.games.klondike.moves import play
from solvitaire.engine.games.klondike.state import (
    BOARD,
    COLUMNS,
    GAME,
    STOCK,
    WASTE,
    Lanes,
    PruningRule,
    move_fields,
)
from solvitaire.engine.games.klondike.talon import draws_for, moves_to_reach, read_talon
from solvitaire.engine.games.klondike.weights import weights_for
from solvitaire.engine.games.real_moves import emit, shift_code
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined
from solvitaire.engine.target import Target, scored
from solvitaire.rules.deal import Deal
from solvitaire.rules.games import replay
from solvitaire.rules.move_codes import (
    DRAW_CODE,
    FOUNDATION_CODE,
    RECYCLE_CODE,
    UNKNOWN_CODE,
    WASTE_CODE,
    move_code,
)
from solvitaire.rules.moves import Move

PLACE_CODES = (*range(COLUMNS), WASTE_CODE, FOUNDATION_CODE)


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.ONE_GAP | PruningRule.SPLIT_TO_GO_HOME
    if target.reveal or (target.scored and deal.recycle_cost):
        return pruning
    pruning |= PruningRule.DRAW_ON_DEMAND
    if (not target.scored or deal.scoring == "vegas") and (target.clear or not target.limited):
        pruning |= PruningRule.SAFE_HOME
        if deal.variant.number == 1:
            pruning |= PruningRule.NEVER_PASS_A_SAFE_CARD
    return pruning


def rule_fields(deal: Deal) -> dict[str, Any]:
    """Those that both encodings have."""
    return {"draw": deal.variant.number, "may_return": EVERY_CARD if deal.moves_back else 0}


def _fields(deal: Deal, lanes: Lanes = Lanes.HIDDEN, trust: float = 1) -> dict[str, Any]:
    return rule_fields(deal) | {
        "recycle_cost": deal.recycle_cost,
        "vegas": deal.scoring == "vegas",
        "lanes": lanes,
        "weights": weights_for(deal.variant.number, trust),
    }


def after_opening(encoded: EncodedDeal, deal: Deal, opening: Sequence[Move]) -> EncodedDeal:
    """The deal with these moves made already. Other openings may do better, so it proves nothing."""
    start = ENCODING.encode(replay(replace(deal, max_moves=None), opening).as_deal(), Target()).start
    start["length"] = len(opening)
    return encoded._replace(start=start, opening=list(map(move_code, opening)), sound=False)


@inlined
def hidden_cards(deal: Record, column: int) -> int:
    """A face-up `??` never moves, so it counts as hidden, with all that lies under it."""
    hidden = deal.face_down[column]
    for height in range(hidden, pile_size(deal, column)):
        if dealt_card(deal, column, height) == NO_CARD:
            hidden = height + 1
    return hidden


@inlined
def has_unknown(deal: Record) -> bool:
    found = False
    for place in range(deal.starts[-1]):
        found |= deal.cards[place] == UNKNOWN_CODE
    return found


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    board.home, board.score = home_of(deal), deal.options.score
    game.wanted, game.unknown = wanted_cards(game.target) & ~board.home, has_unknown(deal)
    game.any_cards = count_bits(game.target.wanted) == 52 or (game.vegas != 0 and scored(game.target))
    read_talon(board.talon, deal)
    for column in range(COLUMNS):
        game.face_down[column], board.down[column] = deal.face_down[column], hidden_cards(deal, column)
        for height in range(board.down[column]):
            card = dealt_card(deal, column, height)
            below, pile = game.hidden[column, height], game.hidden[column, height + 1]
            pile.top, pile.buriers = card, below.buriers + (only(card) & below.burying != 0)
            pile.burying = below.burying | HIGHER_IN_SUIT[card]
            pile.orphans = below.orphans | children_of(only(card))
            pile.cost = below.cost + weigh_hidden(game, card, below)
        for height in range(board.down[column], pile_size(deal, column)):
            board.runs[column] |= only(dealt_card(deal, column, height))
    game.best_score = board.score + points_to_earn(board)


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    count, talon = 0, board.talon
    for made in range(len(line)):
        card, source, dest, detail = move_fields(line[made])
        if source in (STOCK, WASTE):
            this_pass = draws_for(talon.size - talon.waste, game.draw)
            for turn in range(1 if source == STOCK else moves_to_reach(talon, game.draw, detail)):
                count = emit(out, count, RECYCLE_CODE if turn == this_pass else DRAW_CODE)
        elif detail:
            cover = highest_bit(board.runs[source] & only(card) - 1)
            count = emit(out, count, shift_code(CODE_OF_NUMBER[cover], source, detail - 1))
        if source != STOCK:
            count = emit(out, count, shift_code(CODE_OF_NUMBER[card], PLACE_CODES[source], PLACE_CODES[dest]))
        play(game, board, line[made])
    return count


ENCODING = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "most", "cards", "most cards", "score", "best score", "reveal"},
    options={"max moves", "redeals", "score", "moves back", "recycle cost", "scoring"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
    fields=_fields,
)
