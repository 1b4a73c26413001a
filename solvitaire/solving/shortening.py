"""The brief shortening that a line gets unasked: when a person is to play it, or a clock is running."""

from dataclasses import replace

from solvitaire.rules.limits import Limits

SECONDS = 1.0
REPEATABLE_NODES = 200_000
"""Under a node budget it ends by nodes too, well within its time, so that every run ends alike."""


def with_shortening(limits: Limits) -> Limits:
    """The limits with a second for shortening, unless they give some time for it already."""
    if limits.improve:
        return limits
    return replace(limits, improve=SECONDS, improve_nodes=None if limits.nodes is None else REPEATABLE_NODES)


def under_clock(limits: Limits, clock: int | None) -> Limits:
    """The limits for a deal whose challenge has this clock, or none."""
    return with_shortening(limits) if clock else limits
