"""How a search is watched and stopped."""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["starting", "compiling", "searching", "remote"]


@dataclass
class Watch:
    """A search in progress, as other threads and signal handlers see it.

    The search keeps the counters current, and looks at `stopped` and `extra_threads` every few
    milliseconds. A stopped search returns the best that it has found.
    """

    stopped: bool = False
    extra_threads: int = 0
    """Raise it to lend the search cores that have fallen idle. Each may take `Limits.memory` more bytes."""
    nodes: int = 0
    seconds: float = 0.0
    best_length: int | None = None
    line: str = ""
    """The name of the search that ran last."""
    depth: int = 0
    """The moves in the line that it is trying."""
    backed_out: int = 0
    """How many moves of the line before that it has taken back."""
    base_credit: int = 0
    """In credit search, what the attempt began with."""
    credit_left: int = 0
    progress: float = 0.0
    """In the other searches, from 0 to 1: how much of a level or of its room it has used."""
    table_bytes: int = 0
    """Memory that the tables have taken."""
    table_fill: float = 0.0
    """The share of their slots in use."""
    phase: Phase = "starting"
    """A `remote` search runs on a worker, and gives its counters at its end."""

    def stop(self) -> None:
        self.stopped = True
