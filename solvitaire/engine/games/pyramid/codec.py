"""A Pyramid deal into its encoding, and a line out of it."""

from solvitaire.engine.deal_array import WASTE
from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games import rows
from solvitaire.engine.games.pyramid import bounds
from solvitaire.engine.games.pyramid.moves import play
from solvitaire.engine.games.pyramid.state import (
    BOARD,
    ENDLESS,
    FAMILIES,
    GAME,
    ROW_SETS,
    PruningRule,
    points_to_come,
)
from solvitaire.engine.games.real_moves import emit, move_code
from solvitaire.engine.games.rows import IN_ROWS, PLACES, ROWS
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.engine.target import Target, scored
from solvitaire.rules.cards import KING, UNKNOWN
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.pyramid import REMOVAL_POINTS
from solvitaire.rules.move_codes import DRAW_CODE, RECYCLE_CODE, REMOVE


def _proved_pruning(deal: Deal, target: Target) -> int:
    pruning = PruningRule.DRAW_ON_DEMAND | PruningRule.NEVER_DRAW_A_KING | PruningRule.PARTNERS
    if not target.limited and not (target.reveal and UNKNOWN in deal.stock + deal.waste):
        pruning |= PruningRule.MORE_STOCK
    if target.clear or not target.limited:
        pruning |= PruningRule.KINGS_AT_ONCE
    return pruning


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    board.left, board.stock = rows.read_cards(game, deal, deal.starts[WASTE + 1] - deal.starts[WASTE])
    board.redeals = min(deal.options.redeals, ENDLESS)
    game.kings, game.base_score = game.of_rank[KING], deal.options.score + points_to_come(board.left)
    for place in range(PLACES):
        rank, suit = rows.rank_at(game, place), game.cards[place] & 3
        if rank:
            lower = min(rank, KING - rank)
            game.partners[place] = game.of_rank[KING - rank] if lower else 0
            game.family_bits[place] = 1 << 8 * lower + 4 * (rank == lower) + suit
            board.families |= game.family_bits[place]
    if scored(game.target) or rows.wants_many(game):
        _list_rows_to_clear(game, board.left)
    else:
        rows.list_subgoals(game)
    bounds.tabulate(game)


@outlined
def _list_rows_to_clear(game: Record, left: int) -> None:
    """A subgoal for each row that a line may fail to clear, and one for clearing them all."""
    removals, cards = _most_removed(game, 0)
    rows.add_subgoal(game, ROWS, cards, game.base_score + REMOVAL_POINTS * removals)
    for row in ROW_SETS:
        if game.target.clear or not row & left:
            continue
        removals = cards = 0
        for place in range(IN_ROWS):
            if (row & left) >> place & 1:
                most = _most_removed(game, 1 << place | bounds.under(game, place))
                removals, cards = max(removals, most[0]), max(cards, most[1])
        lower_rows = ROWS & -(2 << highest_bit(row))
        rows.add_subgoal(
            game, lower_rows, cards, game.base_score + REMOVAL_POINTS * removals - points_to_come(row)
        )


@outlined
def _most_removed(game: Record, staying: int) -> tuple[int, int]:
    """In removals, and in cards."""
    kings, pairs = count_bits(game.kings & ~staying), 0
    for rank in range(1, FAMILIES):
        pairs += min(
            count_bits(game.of_rank[rank] & ~staying), count_bits(game.of_rank[KING - rank] & ~staying)
        )
    return kings + pairs, kings + 2 * pairs


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    count = 0
    for made in range(len(line)):
        cards, turns = rows.move_fields(line[made])
        for turn in range(turns):
            count = emit(out, count, RECYCLE_CODE if turn == count_bits(board.stock) else DRAW_CODE)
        if cards:
            second = game.cards[highest_bit(cards)] if cards & cards - 1 else 0
            count = emit(out, count, move_code(REMOVE, second, game.cards[lowest_bit(cards)]))
        play(game, board, line[made])
    return count


ENCODING = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "most", "cards", "most cards", "score", "best score", "reveal"},
    options={"max moves", "redeals", "score"},
    pruning_rules=PruningRule,
    proved_pruning=_proved_pruning,
    fields=lambda deal: {"covers": rows.covers(deal.variant.game)},
)
