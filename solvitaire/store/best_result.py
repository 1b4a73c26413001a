"""When a stored result spares a search, and which of two results a store keeps."""

import math
from dataclasses import replace

from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Verdict, better
from solvitaire.store.row import Row
from solvitaire.store.trust import believed_row, is_current

MORE_MEMORY = 1.1
"""The default is a share of the free memory, which wavers. So only this many times as much counts as more."""
LONG_LINE, QUICK_SECONDS = 10, 5
"""A stored line is worth shortening if it has more moves than this, and takes no longer to find again."""


def needs_shortening(row: Row, limits: Limits | None) -> bool:
    """Whether these limits give time for shortening, which this long, stored solution has never had."""
    if not (limits and limits.improve) or row.verdict is not Verdict.SOLVED or row.goal.open_ended:
        return False
    has_had_it = row.optimal or row.moves_saved or (row.limits and row.limits.improve)
    return not has_had_it and row.length > LONG_LINE and row.seconds <= min(QUICK_SECONDS, limits.time_limit)


def shorter(stored: Row | None, new: Row) -> Row:
    """The new result, unless it was to shorten a stored solution and fell short of that."""
    if not stored or stored.verdict is not Verdict.SOLVED or stored.goal.open_ended:
        return new
    return new if new.verdict is Verdict.SOLVED and new.length <= stored.length else stored


def covers(row: Row, limits: Limits) -> bool:
    """Whether the row's search ran into a limit, and these would allow it no more and try nothing new."""
    had = _limits_reached(row)
    if not had or (limits.seed, limits.strategy) != (had.seed, had.strategy):
        return False
    if "memory" in row.message and (limits.memory or math.inf) > MORE_MEMORY * (had.memory or math.inf):
        return False
    return limits.time_limit <= had.time_limit and _nodes(limits) <= _nodes(had)


def to_keep(old: Row, new: Row) -> Row:
    """The better of two results for one deal: `old` itself, if the store need not change."""
    first_shortening = needs_shortening(old, new.limits)  # Its limits are kept, so that it is the last too.
    is_settled = is_current(old.solver) and (old.final or old.limits == new.limits) and not first_shortening
    if is_settled and _claim(old) == _claim(new):
        return old
    deal = new.deal()
    stored, offered = believed_row(deal, old), believed_row(deal, new)
    if not stored:
        return new
    first, second = stored.result(), (offered or stored).result()
    best = better(deal, first, second)
    is_new = best is second or best.moves != first.moves
    limits = new.limits if offered and (is_new or first_shortening) else old.limits
    if not best.final and offered and (reached := _limits_reached(new)) and not covers(old, reached):
        # The longer search found nothing better. Its limits are kept, so that it is not run again.
        best, limits = better(deal, second, first), reached
        best = replace(best, message=new.message) if best.verdict is new.verdict else best
    kept = replace(old, limits=limits)
    kept.set_result(deal, best)
    return old if kept == old else kept


def _limits_reached(row: Row) -> Limits | None:
    """A search that failed, or that the user stopped, has not had its limits."""
    cut_short = row.verdict is Verdict.ERROR or row.message.startswith("stopped")
    return None if cut_short else row.limits


def _nodes(limits: Limits) -> float:
    return math.inf if limits.nodes is None else limits.nodes


def _claim(row: Row) -> tuple[object, ...]:
    return row.verdict, row.line, row.optimal, row.score, row.value, row.message
