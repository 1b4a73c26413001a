"""A store, for those who have one deal at a time. Stored lines are replayed by the rules."""

from collections.abc import Callable

from solvitaire.rules import Deal, IllegalMove, Move, replay
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Result
from solvitaire.store.base import Store
from solvitaire.store.best_result import needs_shortening, shorter
from solvitaire.store.row import Row
from solvitaire.store.trust import believed_row


def answer(
    deal: Deal, limits: Limits, store: Store, search: Callable[[Deal, Limits], Result], *, force: bool = False
) -> Row:
    """The stored answer if it is final, needs no shortening, and `force` is off; else the search's, saved."""
    stored = None if force else look_up(deal, store)
    if stored and not needs_shortening(stored, limits):
        return stored
    return shorter(stored, keep(deal, search(deal, limits), store, limits))


def look_up(deal: Deal, store: Store) -> Row | None:
    """The stored answer, if it is final and its moves bear it out."""
    row = Row.of(deal)
    store.load([row], None)
    return believed_row(deal, row) if row.stored else None


def keep(deal: Deal, result: Result, store: Store, limits: Limits | None = None) -> Row:
    """Saves the result. It stands even if that fails."""
    row = Row.of(deal, result)
    row.limits = limits
    store.save([row])
    return row


def stored_moves(deal: Deal, store: Store) -> tuple[Move, ...]:
    """The stored moves if they are legal, whether or not the answer is final or believed."""
    try:
        replay(deal, moves := store.moves(deal))
    except IllegalMove:
        return ()
    return moves
