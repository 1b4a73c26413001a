"""From a deal to TriPeaks' records, and from a line back to real moves."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from solvitaire.engine.encoded_deal import EncodedDeal
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.rows import CARDS, IN_ROWS, PLACES, ROWS, Places
from solvitaire.engine.games.tripeaks.state import BOARD, GAME, PruningRule
from solvitaire.engine.runtime.jit import blank
from solvitaire.engine.target import Target
from solvitaire.rules.cards import ACE, KING, UNKNOWN
from solvitaire.rules.deal import Deal
from solvitaire.rules.moves import DRAW, Action, Move


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.DRAW_ON_DEMAND | PruningRule.ENOUGH_NEIGHBOURS
    if not target.scored and not (target.reveal and UNKNOWN in deal.stock):
        pruning |= PruningRule.MORE_STOCK
    return pruning


def _build(deal: Deal, target: Target) -> EncodedDeal:
    places = Places(deal, deal.waste[-1:])
    game, left, ranks = blank(GAME), places.left & ROWS, places.of_rank
    game["wanted"] = wanted = places.holding(target.wanted) & ROWS
    game["ranks"][: len(places.cards)] = [card.rank if card else 0 for card in places.cards]
    game["of_rank"] = ranks
    neighbours = [ranks[rank - 1 or KING] | ranks[rank % KING + 1] for rank in range(ACE, KING + 1)]
    places.describe(game, places.subgoals(target, wanted), [0, *neighbours])
    free = sum(1 << place for place, covers in enumerate(places.covers) if not covers & left) & left
    board = np.array([(places.stock, left, free, 0, deal.score, IN_ROWS, deal.streak)], BOARD)[0]
    return EncodedDeal(game, board, partial(_decode, places))


def _decode(places: Places, encoded: EncodedDeal, line: Sequence[int]) -> list[Move]:
    decoded: list[Move] = []
    for move in line:
        decoded += [DRAW] * (move >> PLACES)
        if move & CARDS:
            decoded.append(Action("take", places.named(move & CARDS)))
    return decoded


ENCODING = Encoding(
    _build,
    goals={"clear", "rank", "card", "most", "score", "best score", "reveal"},
    options={"max moves", "score", "streak"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
)
