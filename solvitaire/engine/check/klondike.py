"""Klondike."""

from solvitaire.engine.check.columns import (
    all_home,
    builds_on,
    is_next_home,
    lift,
    move_run,
    put_home,
    run_length,
    suit,
    unknown_ends_a_column,
)
from solvitaire.engine.check.position import draw, is_known, parts, pop, push, rank, recycle, top
from solvitaire.engine.deal_array import WASTE
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import KING
from solvitaire.rules.games.klondike import POINTS, SPEC, VEGAS_CARD_POINTS
from solvitaire.rules.move_codes import (
    DRAW_CODE,
    FOUNDATION_CODE,
    RECYCLE_CODE,
    SHIFT,
    UNKNOWN_CODE,
    WASTE_CODE,
)
from solvitaire.rules.options import OPTIONS

COLUMNS = len(SPEC.layout.columns)
WASTE_TO_COLUMN, CARD_TURNED = POINTS["waste to column"], POINTS["card turned"]
TO_FOUNDATION, FROM_FOUNDATION = POINTS["to foundation"], POINTS["from foundation"]
VEGAS = OPTIONS["scoring"].values.choices.index("vegas")

won = all_home


@inlined
def shows_unknown(position: Record) -> bool:
    size = position.sizes[WASTE]
    for place in range(max(size - position.number, 0), size):
        if position.piles[WASTE, place] == UNKNOWN_CODE:
            return True
    return unknown_ends_a_column(position, COLUMNS)


@inlined
def play(position: Record, move: int) -> bool:
    if move == DRAW_CODE:
        return draw(position, position.number)
    if move == RECYCLE_CODE:
        legal = recycle(position)
        if legal:
            _earn(position, -position.options.recycle_cost, 0)
        return legal
    verb, route, card = parts(move)
    source, target = route >> 4, route & 15
    if verb != SHIFT or not is_known(card) or source == target:
        return False
    count = _cards_to_move(position, card, source)
    if not count or not _fits(position, card, count, target):
        return False
    cards_home = int(target == FOUNDATION_CODE) - int(source == FOUNDATION_CODE)
    _earn(position, _shift(position, card, count, source, target), cards_home)
    return True


@inlined
def _earn(position: Record, points: int, cards_home: int) -> None:
    options = position.options
    if options.scoring == VEGAS:
        options.score += VEGAS_CARD_POINTS * cards_home
    else:
        options.score = max(0, options.score + points)


@inlined
def _cards_to_move(position: Record, card: int, source: int) -> int:
    """0 if the card cannot leave that place."""
    if source == WASTE_CODE:
        return int(top(position, WASTE) == card)
    if source == FOUNDATION_CODE:
        return int(position.options.moves_back != 0 and position.foundation[suit(card)] == rank(card))
    return run_length(position, source, card, False) if source < COLUMNS else 0


@inlined
def _fits(position: Record, card: int, count: int, target: int) -> bool:
    if target == FOUNDATION_CODE:
        return count == 1 and is_next_home(position, card)
    if target >= COLUMNS:
        return False
    return builds_on(card, top(position, target)) if position.sizes[target] else rank(card) == KING


@inlined
def _shift(position: Record, card: int, count: int, source: int, target: int) -> int:
    """Moves the cards and returns the points earned."""
    if source < COLUMNS and target < COLUMNS:
        return CARD_TURNED * move_run(position, source, target, count)
    if source < COLUMNS:
        points = CARD_TURNED * lift(position, source, 1)
    elif source == WASTE_CODE:
        pop(position, WASTE)
        points = 0 if target == FOUNDATION_CODE else WASTE_TO_COLUMN
    else:
        position.foundation[suit(card)] -= 1
        position.cleared[card] -= 1
        points = FROM_FOUNDATION
    if target < COLUMNS:
        push(position, target, card)
        return points
    put_home(position, card)
    return points + TO_FOUNDATION
