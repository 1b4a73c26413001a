"""Counts, durations, percentages and results as text for people."""

import math

from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row


def counted(count: int, noun: str) -> str:
    """Such as `1 move` or `1,200 moves`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe(row: Row) -> str:
    """Such as `solved in 94 moves (the fewest possible)`."""
    moves = counted(row.length, "move")
    note = f"; {row.message}" if row.message else ""
    match row.verdict:
        case Verdict.SOLVED if row.goal.open_ended:
            proof = "the best possible" if row.optimal else "the best found"
            return f"solved in {moves}, {row.goal}: {row.value:,} ({proof}){note}"
        case Verdict.SOLVED:
            return f"solved in {moves}" + (" (the fewest possible)" if row.optimal else "")
        case Verdict.REVEAL:
            unseen = "an unseen card or the next board" if "deals: " in row.options else "an unseen card"
            return f"reveal: {unseen} can be read after {moves}{note}"
    reason = row.message or row.hint
    return f"{row.verdict}: {reason}" if reason else row.verdict


def duration(seconds: float) -> str:
    """Such as `2.5 ms`, `40 ms`, `1.25 s` or `61.0 s`."""
    if seconds < 0.9995:
        return f"{seconds * 1000:.{1 if seconds < 0.00995 else 0}f} ms"
    return f"{seconds:,.{2 if seconds < 9.995 else 1}f} s"


def rough_duration(seconds: float) -> str:
    """In one unit, from seconds to days."""
    for unit, length in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


def percent(share: float) -> str:
    """With enough digits that only all and none look like 100% and 0%."""
    gap = min(share, 1 - share)
    return f"{share:.{max(math.ceil(-math.log10(100 * gap)), 1) if gap > 0 else 0}%}"
