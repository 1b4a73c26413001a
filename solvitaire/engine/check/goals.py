"""How far a position has come towards its goal."""

from solvitaire.engine.check.position import FIRST_CARD, LAST_CARD, SUIT_COUNT
from solvitaire.engine.deal_array import GOAL_KINDS
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import KING

CLEAR, RANK, CARD, SUITS = (GOAL_KINDS[kind] for kind in ("clear", "rank", "card", "suits"))
SCORE, BEST_SCORE, MOST = (GOAL_KINDS[kind] for kind in ("score", "best score", "most"))
CARDS, MOST_CARDS = GOAL_KINDS["cards"], GOAL_KINDS["most cards"]


@inlined
def is_open_ended(goal: Record) -> bool:
    return goal.kind in (BEST_SCORE, MOST, MOST_CARDS)


@inlined
def progress(position: Record) -> tuple[bool, int]:
    """Whether the goal is met, leaving aside any need to clear the table, and the goal's value."""
    goal, score = position.options.goal, position.options.score
    kind = goal.kind
    if kind == CLEAR:
        return True, 0
    if kind == SCORE:
        return score >= goal.count, 0
    if kind == BEST_SCORE:
        return True, score

    if kind == CARD:
        first, last, needed = goal.card, goal.card, 1
    elif kind == SUITS:
        first, last, needed = FIRST_CARD, LAST_CARD, goal.count * KING
    elif kind in (CARDS, MOST_CARDS):
        first, last, needed = FIRST_CARD, LAST_CARD, goal.count
    elif kind in (RANK, MOST):
        first, last, needed = goal.rank * SUIT_COUNT, (goal.rank + 1) * SUIT_COUNT - 1, goal.count
    else:
        return False, 0  # A kind that is not written here is never met.
    cleared = 0
    for card in range(first, last + 1):
        cleared += max(position.cleared[card], 0)  # One that began on the foundation can stand at -1.
    return cleared >= needed, cleared if is_open_ended(goal) else 0
