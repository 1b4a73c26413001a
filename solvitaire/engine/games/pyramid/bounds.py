"""How many removals a target still needs, if the order of the stock is left aside.

A *family* is the eight cards of two ranks that make 13, or the kings, and has one byte of `board.families`.
For each subgoal and each value of that byte, a table holds the fewest removals that take all the family's
needed cards. A card never pairs with one that lies on it, directly or not, so often there is no way at all.
"""

from solvitaire.engine.games import rows
from solvitaire.engine.games.pyramid.state import FAMILIES, PruningRule, score
from solvitaire.engine.games.rows import IN_ROWS, PLACES
from solvitaire.engine.interface import uses
from solvitaire.engine.runtime.intrinsics import lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined

KINGS = 0
NEVER = 64
"""More removals than any game has."""


@outlined
def tabulate(game: Record) -> None:
    _find_partners(game)
    for number in range(game.subgoal_count):
        needed = _by_family(game, game.subgoals[number].needed)
        for family in range(FAMILIES):
            removals = game.removals[number, family]
            for cards in range(256):
                first = lowest_bit(cards & needed >> 8 * family)
                removals[cards] = _fewest(game, removals, family, cards, first) if first < 8 else 0


@inlined
def _fewest(game: Record, removals: Array, family: int, cards: int, first: int) -> int:
    """Removes the first needed card in every way, and looks up the rest."""
    others = cards ^ 1 << first
    if family == KINGS:
        return removals[others] + 1
    fewest, partners = NEVER, others & game.family_partners[8 * family + first] >> 8 * family
    while partners:
        fewest = min(fewest, removals[others ^ rows.first_of(partners)] + 1)
        partners &= partners - 1
    return fewest


@inlined
def _find_partners(game: Record) -> None:
    for place in range(PLACES):
        partners = game.partners[place]
        if place < IN_ROWS:
            partners &= ~game.covers[place] & ~under(game, place)
        if game.family_bits[place]:
            game.family_partners[lowest_bit(game.family_bits[place])] = _by_family(game, partners)


@inlined
def under(game: Record, place: int) -> int:
    """The cards that cannot go before this one."""
    cards = 0
    for lower in range(place):
        cards |= (game.covers[lower] >> place & 1) << lower
    return cards


@inlined
def _by_family(game: Record, cards: int) -> int:
    bits = 0
    while cards:
        bits |= game.family_bits[lowest_bit(cards)]
        cards &= cards - 1
    return bits


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    moves_left = min(game.target.max_moves - board.length, NEVER - 1)
    if rows.cleared_count(game, board.left) + 2 * moves_left < game.target.count:
        return True
    for number in range(game.subgoal_count):
        subgoal = game.subgoals[number]
        if (
            rows.suffices(game, subgoal)
            and score(game, board.removed + moves_left, board.left & ~subgoal.needed) >= game.target.score
            and (not uses(game, PruningRule.PARTNERS) or _removals(game, board, number) <= moves_left)
        ):
            return False
    return True


@inlined
def _removals(game: Record, board: Record, subgoal: int) -> int:
    removals = 0
    for family in range(FAMILIES):
        removals += game.removals[subgoal, family, board.families >> 8 * family & 255]
    return removals
