"""How every search kernel is called, a slice at a time: from here, or from the loop over many deals."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

import numpy as np

from solvitaire.engine.encoded_deal import USUAL_LINE, EncodedDeal
from solvitaire.engine.runtime.hash_table import Table
from solvitaire.engine.runtime.jit import Array, blank, copy_record, record
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import FINISHED, PAUSED, WON, Found, Step

REPORT = record(
    status=np.int64,
    incomplete=np.int64,  # Whether the search has dropped a move, so that it can prove nothing.
    last=np.int64,  # Where the line ends in the trail.
    # The rest are those of `Step`.
    nodes=np.int64,
    depth=np.int64,
    shallowest=np.int64,
    progress=np.float64,
    base_credit=np.int64,
    credit_left=np.int64,
)
"""What a kernel says of one slice."""
DROPPED_MOVES = -1
"""Stands for FINISHED in a search that is incomplete."""

Slices = Generator[Step | Found, None, int]
"""Ends with the kernel's last status."""


class LaidOut(NamedTuple):
    """A search that has its memory, and is ready to begin."""

    name: str
    kernel: Callable[..., None]
    """`kernel(game, start, parts, table, relaxation, settings, begin, report)` searches for one slice."""
    encoded: EncodedDeal
    parts: Any
    table: Table
    relaxation: Any
    settings: tuple[int, ...]
    read_line: Callable[[Array, int, Array], int]
    """The kernel `read_line(trail, last, line)` writes the line if it fits, and returns its length."""
    trail: Array


class HeadStart(NamedTuple):
    """The slices that the compiled loop has spent on a deal's first search. Its state is still in memory."""

    search: LaidOut
    reports: Sequence[tuple[Any, ...]]
    seconds: float


def slices(job: Job, search: LaidOut, *, begin: bool = True) -> Slices:
    """Without `begin`, it goes on from the state that is in its memory."""
    encoded, report = search.encoded, blank(REPORT)
    if job.shared.dry_run is not None:
        job.shared.dry_run.append(search)
        yield Step(search.name, encoded, 0)
    done = _take_head_start(job, search)
    begin = begin and not done
    arguments = encoded.game, encoded.start, search.parts, search.table, search.relaxation, search.settings
    while True:
        if not done:
            encoded.game["target"] = job.target.as_tuple()
            search.kernel(*arguments, begin, report)
            begin = False
        status, incomplete, last, *step = done.pop(0) if done else report.item()
        yield Step(search.name, encoded, *step)
        if status == WON:
            yield Found(encoded, _line(search, last))
        elif status != PAUSED:
            return DROPPED_MOVES if status == FINISHED and incomplete else int(status)


def _take_head_start(job: Job, search: LaidOut) -> list[tuple[Any, ...]]:
    head_start, job.shared.head_start = job.shared.head_start, None
    if not head_start:
        return []
    begun = head_start.search
    if begun.table is not search.table or (begun.kernel, begun.settings) != (search.kernel, search.settings):
        raise RuntimeError("the plan begins with another search for this deal than for others like it")
    copy_record(search.encoded.game, begun.encoded.game)  # A search may keep notes there.
    return list(head_start.reports)


def _line(search: LaidOut, last: int) -> Array:
    line = np.empty(USUAL_LINE, np.int64)
    if (length := search.read_line(search.trail, last, line)) > len(line):
        search.read_line(search.trail, last, line := np.empty(length, np.int64))
    return line[:length]
