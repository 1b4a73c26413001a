"""Spider."""

from solvitaire.engine.check.columns import lift, move_run, run_length, suit, unknown_ends_a_column
from solvitaire.engine.check.position import SUIT_COUNT, is_known, parts, pop, push, rank, top
from solvitaire.engine.deal_array import STOCK
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import ACE, KING
from solvitaire.rules.games.spider import POINTS, SPEC
from solvitaire.rules.move_codes import DRAW_CODE, SHIFT

COLUMNS = len(SPEC.layout.columns)
MOVE_POINTS, SUIT_POINTS = POINTS["move"], POINTS["suit"]


@inlined
def won(position: Record) -> bool:
    return not position.sizes[STOCK] and _empty_columns(position) == COLUMNS


@inlined
def shows_unknown(position: Record) -> bool:
    return unknown_ends_a_column(position, COLUMNS)


@inlined
def play(position: Record, move: int) -> bool:
    legal = _deal(position) if move == DRAW_CODE else _shift(position, move)
    if legal:
        position.options.score += MOVE_POINTS
    return legal


@inlined
def _deal(position: Record) -> bool:
    if not position.sizes[STOCK] or _empty_columns(position):
        return False
    for column in range(COLUMNS):
        push(position, column, pop(position, STOCK))
        _lift_finished_suit(position, column)
    return True


@inlined
def _shift(position: Record, move: int) -> bool:
    verb, route, card = parts(move)
    source, target = route >> 4, route & 15
    if verb != SHIFT or not is_known(card) or source == target or source >= COLUMNS or target >= COLUMNS:
        return False
    count = run_length(position, source, card, True)
    if not count or (position.sizes[target] and rank(top(position, target)) != rank(card) + 1):
        return False
    move_run(position, source, target, count)
    _lift_finished_suit(position, target)
    return True


@inlined
def _lift_finished_suit(position: Record, column: int) -> None:
    last = top(position, column)
    king = KING * SUIT_COUNT + suit(last)
    if rank(last) == ACE and run_length(position, column, king, True):
        lift(position, column, KING)
        for card in range(last, king + 1, SUIT_COUNT):
            position.cleared[card] += 1
        position.options.score += SUIT_POINTS


@inlined
def _empty_columns(position: Record) -> int:
    count = 0
    for column in range(COLUMNS):
        count += not position.sizes[column]
    return count
