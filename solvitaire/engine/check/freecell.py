"""FreeCell."""

from solvitaire.engine.check.columns import (
    all_home,
    builds_on,
    is_next_home,
    move_run,
    put_home,
    run_length,
    unknown_ends_a_column,
)
from solvitaire.engine.check.position import SUIT_COUNT, is_known, parts, pop, push, rank, top
from solvitaire.engine.deal_array import CELLS
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.games.freecell import SPEC
from solvitaire.rules.move_codes import CELL_CODE, FOUNDATION_CODE, SHIFT, UNKNOWN_CODE

COLUMNS = len(SPEC.layout.columns)

won = all_home


@inlined
def shows_unknown(position: Record) -> bool:
    return unknown_ends_a_column(position, COLUMNS) or _cell_of(position, UNKNOWN_CODE) >= 0


@inlined
def play(position: Record, move: int) -> bool:
    verb, route, card = parts(move)
    source, target = route >> 4, route & 15
    if verb != SHIFT or not is_known(card) or source == target:
        return False
    is_automatic = target == FOUNDATION_CODE and _goes_home_safely(position, card)
    if position.options.autoplay and not is_automatic and _has_automatic_move(position):
        return False

    cell = _cell_of(position, card) if source == CELL_CODE else -1
    count = run_length(position, source, card, False) if source < COLUMNS else int(cell >= 0)
    if not 0 < count <= _room(position, card, target):
        return False

    if source < COLUMNS and target < COLUMNS:
        move_run(position, source, target, count)
        return True
    last = pop(position, source if source < COLUMNS else CELLS)
    if source == CELL_CODE:
        position.piles[CELLS, cell] = last  # Closes the gap.
    if target == FOUNDATION_CODE:
        put_home(position, card)
    else:
        push(position, target if target < COLUMNS else CELLS, card)
    return True


@inlined
def _has_automatic_move(position: Record) -> bool:
    for column in range(COLUMNS):
        if _goes_home_safely(position, top(position, column)):
            return True
    for cell in range(position.sizes[CELLS]):
        if _goes_home_safely(position, position.piles[CELLS, cell]):
            return True
    return False


@inlined
def _goes_home_safely(position: Record, card: int) -> bool:
    """An ace, a two, or a card that nothing is left to build on."""
    if not is_known(card) or not is_next_home(position, card):
        return False
    for pile in range(SUIT_COUNT):
        below = (rank(card) - 1) * SUIT_COUNT + pile
        if rank(card) > 2 and builds_on(below, card) and position.foundation[pile] < rank(below):
            return False
    return True


@inlined
def _room(position: Record, card: int, target: int) -> int:
    """How many cards the target can take at once, with this one first. 0 if it does not go there."""
    free_cells = position.options.free_cells - position.sizes[CELLS]
    if target == FOUNDATION_CODE:
        return int(is_next_home(position, card))
    if target == CELL_CODE:
        return int(free_cells > 0)
    if target >= COLUMNS or (position.sizes[target] and not builds_on(card, top(position, target))):
        return 0
    room = free_cells + 1
    for column in range(COLUMNS):
        if column != target and not position.sizes[column]:
            room *= 2
    return room


@inlined
def _cell_of(position: Record, card: int) -> int:
    """-1 if it is in none."""
    for cell in range(position.sizes[CELLS]):
        if position.piles[CELLS, cell] == card:
            return cell
    return -1
