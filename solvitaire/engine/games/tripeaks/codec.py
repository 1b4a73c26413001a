"""From a deal to TriPeaks' records, and from a line back to real moves."""

from solvitaire.engine.deal_array import WASTE
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games import rows
from solvitaire.engine.games.real_moves import emit, move_code
from solvitaire.engine.games.rows import IN_ROWS, PLACES, ROWS
from solvitaire.engine.games.tripeaks.state import BOARD, GAME, PruningRule
from solvitaire.engine.runtime.intrinsics import lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined
from solvitaire.engine.target import Target
from solvitaire.rules.cards import KING, UNKNOWN
from solvitaire.rules.deal import Deal
from solvitaire.rules.move_codes import DRAW_CODE, TAKE


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.DRAW_ON_DEMAND | PruningRule.ENOUGH_NEIGHBOURS | PruningRule.END_STREAK
    if not target.scored and not (target.reveal and UNKNOWN in deal.stock):
        pruning |= PruningRule.MORE_STOCK
    return pruning


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    cards, board.stock = rows.read_cards(game, deal, min(deal.starts[WASTE + 1] - deal.starts[WASTE], 1))
    game.wanted &= ROWS
    for place in range(PLACES):
        rank = game.ranks[place] = rows.rank_at(game, place)
        if rank:
            game.partners[place] = game.of_rank[rank - 1 or KING] | game.of_rank[rank % KING + 1]
    rows.list_subgoals(game)
    board.left, board.free, board.top = cards & ROWS, rows.uncovered(game, cards & ROWS), IN_ROWS
    board.score, board.streak = deal.options.score, deal.options.streak


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    count = 0
    for made in range(len(line)):
        card, draws = rows.move_fields(line[made])
        for _ in range(draws):
            count = emit(out, count, DRAW_CODE)
        if card:
            count = emit(out, count, move_code(TAKE, 0, game.cards[lowest_bit(card)]))
    return count


ENCODING = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "most", "cards", "most cards", "score", "best score", "reveal"},
    options={"max moves", "score", "streak"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
    fields=lambda deal: {"covers": rows.covers(deal.variant.game)},
)
