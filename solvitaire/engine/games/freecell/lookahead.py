"""The estimate after a move, worked out from the two places that it touches. It is the innermost loop."""

from solvitaire.engine.games.card_sets import next_home
from solvitaire.engine.games.freecell.heuristic import (
    COARSENESS,
    cells_cost,
    column_cost,
    estimate,
    ready_cost,
    revisit_cost,
)
from solvitaire.engine.games.freecell.moves import play
from solvitaire.engine.games.freecell.state import CELL, FLOOR, HOME, head_of, layer_at, move_fields
from solvitaire.engine.runtime.intrinsics import copy, count_bits
from solvitaire.engine.runtime.jit import Record, inlined, outlined


@inlined
def estimate_after(game: Record, board: Record, move: int, scratch: Record) -> int:
    """Exactly what playing the move would give. It is played if a card goes home, or might follow it."""
    card, source, dest = move_fields(move)
    if dest == HOME or not game.aims_to_clear:
        return _by_playing(game, board, move, scratch)
    due, moved = next_home(board.home), 1 << card
    cells, tops, heads, buried = board.cells & ~moved, board.tops, board.heads, board.buried
    total, due_cards_covered = board.cost + board.charges + game.weights.detour, 0
    if source != CELL:
        run, under = board.runs[source], layer_at(game, board.under[source])
        moved |= run & moved - 1
        total -= column_cost(game, run, under)
        left = run ^ moved
        if not left:
            left = under.run
            heads = heads & ~moved | head_of(left) * (under.below != FLOOR)
            buried ^= left
            under = layer_at(game, under.below)
        if left & due:
            return _by_playing(game, board, move, scratch)
        total += column_cost(game, left, under)
        tops ^= run & -run ^ left & -left
        due_cards_covered -= count_bits(due & under.cards)
    if dest == CELL:
        cells |= moved
    else:
        run, under = board.runs[dest], layer_at(game, board.under[dest])
        total += column_cost(game, run | moved, under) - column_cost(game, run, under)
        tops ^= run & -run ^ moved & -moved
        due_cards_covered += count_bits(due & under.cards)
    total += game.weights.on_next_home * due_cards_covered * count_bits(moved)
    total += cells_cost(game.weights, cells) + ready_cost(game, heads, tops)
    return total + revisit_cost(game, buried, board.home) >> COARSENESS


@outlined
def _by_playing(game: Record, board: Record, move: int, scratch: Record) -> int:
    copy(scratch, board)
    play(game, scratch, move)
    return estimate(game, scratch)
