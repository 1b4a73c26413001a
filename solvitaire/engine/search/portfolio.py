"""Searches as generators, and the ways to combine them in a portfolio.

A kernel runs for a *slice* of about a millisecond and returns, with all its state in arrays. A search calls
it again and again and yields what happens. Between two slices the solver can look at the clock, turn to
another search, or stop. A search that ends with no proof has given up.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvitaire.engine.encoded_deal import EncodedDeal

SLICE = 8192
"""The moves that a kernel tries before it returns."""

PAUSED, WON, FINISHED, OUT_OF_ROOM = range(4)
"""Why a kernel returned."""


class Step(NamedTuple):
    """A slice of work is done."""

    search: str
    encoded: EncodedDeal | None
    nodes: int
    depth: int = 0
    """Moves in the line being tried."""
    shallowest: int = 0
    """How far the search backed out during the slice."""
    progress: float = 0.0
    base_credit: int = 0
    credit_left: int = 0


class Found(NamedTuple):
    """A line that met the target when its slice began."""

    encoded: EncodedDeal
    line: Sequence[int]

    def codes(self) -> list[int]:
        return self.encoded.decode(self.line)


class Proof(NamedTuple):
    """No line meets the target as it now stands."""

    search: str


class Delay(NamedTuple):
    """Asks `in_turns` to run the other searches as if this one had just spent so many slices."""

    slices: int


Search = Iterator[Step | Found | Proof]
DelayedSearch = Iterator[Step | Found | Proof | Delay]


def for_slices(count: int, search: Search, slice_size: int = SLICE) -> Search:
    """The start of a search, which can be taken up again later. Only full slices count."""
    for event in search:
        yield event
        count -= isinstance(event, Step) and event.nodes >= slice_size
        if not count:
            return


def in_turns(*weighted: tuple[int, DelayedSearch]) -> Search:
    """Runs searches side by side, each for a share of the nodes by its weight, until all have ended."""
    spent = dict.fromkeys(weighted, 0.0)
    while spent:
        turn = min(spent, key=spent.__getitem__)
        weight, search = turn
        event = next(search, None)
        if event is None:
            del spent[turn]
        elif isinstance(event, Delay):
            spent[turn] += event.slices * SLICE / weight
        else:
            if isinstance(event, Step):  # A step with no nodes still took time, as when it waits for work.
                spent[turn] += (event.nodes or SLICE) / weight
            yield event
