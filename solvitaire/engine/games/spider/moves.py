"""The moves of a Spider position."""

from enum import IntEnum

from solvitaire.engine.games.spider.board import COLUMNS, GAP, RANK, SUIT_SHIFT, UNSEEN, encode
from solvitaire.engine.games.spider.judgement import after_deal, estimate, for_putting, for_taking
from solvitaire.engine.interface import sort_moves, uses
from solvitaire.engine.runtime.intrinsics import lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.rules.cards import KING


class Rule(IntEnum):
    ONE_GAP = 1
    """Once the stock is gone, a run goes only to the first gap, and a whole column to none. With nothing to
    deal on them, the order of the columns makes no difference."""
    FEW_SPLITS = 2
    """A run is split only to make a longer one, or to fill a gap for a deal. Not proved: it serves only to
    hunt for wins."""


# A number for each column fits in one word, so all ten can be compared at once.
FIELD = 6
ONES = sum(1 << FIELD * place for place in range(COLUMNS))
FLAGS = ONES << FIELD - 1


@inlined
def _between(numbers: int, least: int, most: int) -> int:
    """Flags the columns whose number lies in a range."""
    return ((numbers | FLAGS) - ONES * least) & ((ONES * most | FLAGS) - numbers) & FLAGS


@inlined
def _first(flags: int) -> int:
    return lowest_bit(flags) // FIELD


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    tails = heads = suits = 0
    for place in range(COLUMNS):
        column = board.columns[place]
        tails |= (column.face & RANK) << FIELD * place
        heads |= (column.face & RANK) + column.size << FIELD * place
        suits |= column.face >> SUIT_SHIFT << FIELD * place
    gaps, now, count = _between(tails, GAP, GAP), estimate(game, board), 0
    if board.deals and not gaps:
        out[0] = encode(0, 0, 0, now + after_deal(game, board))
        count = 1
    one_gap = uses(game, Rule.ONE_GAP) and not board.deals
    sources = _between(tails, 1, UNSEEN - 1)
    if one_gap:
        gaps &= -gaps
    while sources:
        source = _first(sources)
        sources &= sources - 1
        column = board.columns[source]
        rank, suit, size = column.face & RANK, column.face >> SUIT_SHIFT, column.size
        alone = not column.buried
        whole = _between(tails, rank + size, rank + size) | (0 if one_gap and alone else gaps)
        count = _add(game, board, source, size, whole, now, out, count)
        parts, to_gaps = _between(tails, rank + 1, rank + size - 1), size - 1 if gaps else 0
        if uses(game, Rule.FEW_SPLITS):
            parts &= _between(suits, suit, suit) & _between(heads, rank + size + 1, KING + 1)
            to_gaps = min(to_gaps, board.deals > 0 and alone)
        while parts:
            part = (board.columns[_first(parts)].face & RANK) - rank
            count = _add(game, board, source, part, parts & -parts, now, out, count)
            parts &= parts - 1
        for part in range(1, to_gaps + 1):
            count = _add(game, board, source, part, gaps, now, out, count)
    if game.sorts_moves:
        sort_moves(out, count, 0)  # A move's estimate is in its highest bits.
    return count


@inlined
def _add(
    game: Record, board: Record, source: int, size: int, targets: int, now: int, out: Array, count: int
) -> int:
    if not targets:
        return count
    taken, face = now + for_taking(game, board, source, size), board.columns[source].face
    while targets:
        target = _first(targets)
        targets &= targets - 1
        out[count] = encode(source, target, size, taken + for_putting(game, board, target, face, size))
        count += 1
    return count
