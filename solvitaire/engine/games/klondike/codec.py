"""From a deal to the plain encoding, and from a line back to real moves."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.card_sets import (
    CARD,
    HIGHER_IN_SUIT,
    NUMBER,
    card_set,
    children_of,
    foundation_set,
    only,
)
from solvitaire.engine.games.klondike.heuristic import points_to_earn, weigh_hidden
from solvitaire.engine.games.klondike.state import (
    BOARD,
    COLUMNS,
    GAME,
    HOME,
    STOCK,
    WASTE,
    Lanes,
    PruningRule,
    move_fields,
)
from solvitaire.engine.games.klondike.talon import encode_talon
from solvitaire.engine.games.klondike.weights import weights_for
from solvitaire.engine.runtime.jit import Record, blank, kernel, uncompiled
from solvitaire.engine.target import Target
from solvitaire.rules import moves as real
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.deal import Deal, Pile
from solvitaire.rules.games import replay


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.ONE_GAP | PruningRule.SPLIT_TO_GO_HOME
    if target.reveal or (target.scored and _recycle_points(deal)):
        return pruning
    pruning |= PruningRule.DRAW_ON_DEMAND
    if not target.scored and (target.clear or not target.limited):
        pruning |= PruningRule.SAFE_HOME
        if deal.variant.number == 1:
            pruning |= PruningRule.NEVER_PASS_A_SAFE_CARD
    return pruning


def _recycle_points(deal: Deal) -> int:
    """What a recycle adds to the score. The bounds need it to be 0 or less."""
    return 0


def _build(deal: Deal, target: Target, lanes: Lanes = Lanes.HIDDEN, trust: float = 1) -> EncodedDeal:
    game, board, draw = blank(GAME), blank(BOARD), deal.variant.number
    board["home"], board["talon"] = foundation_set(deal.foundation), encode_talon(deal)
    board["score"], game["lanes"], game["weights"] = deal.score, lanes, weights_for(draw, trust)
    game["draw"], game["recycle_points"], game["face_down"] = draw, _recycle_points(deal), deal.face_down
    game["wanted"] = card_set(target.wanted) & ~board["home"]
    game["unknown"] = any(UNKNOWN in pile for pile in (deal.stock, deal.waste, *deal.columns))
    board["down"] = list(map(hidden_cards, deal.columns, deal.face_down))
    _lay_out(game, board, bytes(map(NUMBER.__getitem__, chain(*deal.columns))), bytes(map(len, deal.columns)))
    return EncodedDeal(game, board, _decode)


def after_opening(encoded: EncodedDeal, deal: Deal, opening: Sequence[real.Move]) -> EncodedDeal:
    """The deal with these moves made already. Other openings may do better, so it proves nothing."""
    start = _build(replay(replace(deal, max_moves=None), opening).as_deal(), Target()).start
    start["length"] = len(opening)
    return EncodedDeal(encoded.game, start, lambda rest, line: [*opening, *_decode(rest, line)], sound=False)


def hidden_cards(column: Pile, face_down: int) -> int:
    """A face-up `??` never moves, so it counts as hidden, with all that lies under it."""
    return max([face_down, *(depth + 1 for depth, card in enumerate(column) if card == UNKNOWN)])


@kernel
def _lay_out(game: Record, board: Record, cards: bytes, sizes: bytes) -> None:
    """The cards are those of each column in turn."""
    first = 0
    for column in range(COLUMNS):
        for height in range(board.down[column]):
            card, below, pile = (
                cards[first + height],
                game.hidden[column, height],
                game.hidden[column, height + 1],
            )
            pile.top, pile.buriers = card, below.buriers + (only(card) & below.burying != 0)
            pile.burying = below.burying | HIGHER_IN_SUIT[card]
            pile.orphans = below.orphans | children_of(only(card))
            pile.cost = below.cost + weigh_hidden(game, card, below)
        for height in range(board.down[column], sizes[column]):
            board.runs[column] |= only(cards[first + height])
        first += sizes[column]
    game.best_score = board.score + points_to_earn(board)


def _decode(encoded: EncodedDeal, line: Sequence[int]) -> list[real.Move]:
    draw, boards = int(encoded.game["draw"]), encoded.boards(line)
    lengths, talon = boards["length"].tolist(), boards["talon"]
    stocks = (talon["size"] - talon["waste"]).tolist()
    decoded: list[real.Move] = []
    for made, move in enumerate(line):
        card, source, dest, detail = uncompiled(move_fields)(move)
        if source == STOCK:
            decoded.append(real.DRAW if stocks[made] else real.RECYCLE)
            continue
        if source == WASTE:
            this_pass = -(-stocks[made] // draw)
            draws = range(lengths[made + 1] - lengths[made] - 1)
            decoded += [real.RECYCLE if number == this_pass else real.DRAW for number in draws]
        elif detail:
            cover = int(boards[made]["runs"][source]) & (1 << card) - 1
            decoded.append(real.Shift(CARD[cover.bit_length() - 1], source, detail - 1))
        decoded.append(real.Shift(CARD[card], _PLACES.get(source, source), _PLACES.get(dest, dest)))
    return decoded


_PLACES = {WASTE: real.WASTE, HOME: real.FOUNDATION}


ENCODING = Encoding(
    _build,
    goals={"clear", "rank", "card", "most", "score", "best score", "reveal"},
    options={"max moves", "redeals", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
)
