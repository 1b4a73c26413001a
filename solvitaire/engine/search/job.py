"""What one thread is given to work on a deal."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.target import Target
from solvitaire.rules.deal import Deal

if TYPE_CHECKING:
    from solvitaire.engine.search.slices import HeadStart, LaidOut


@dataclass
class Shared:
    """What the threads on one deal share: the table of their complete search, and that search."""

    memory: Memory
    searches: dict[str, Any] = field(default_factory=dict)
    helpers: int = 0
    """How many threads have joined the first."""
    out_of_room: bool = False
    """Whether the complete search has filled its table."""
    head_start: "HeadStart | None" = None
    """For the first search to take over."""
    dry_run: "list[LaidOut] | None" = None
    """If there is one, a search adds itself to it and yields before it begins."""


@dataclass
class Job:
    deal: Deal
    target: Target
    memory: Memory
    """This thread's own."""
    shared: Shared
    seed: int = 0
    """0 for the usual order of search. Each other thread, and each machine in a race, has another."""
    thread: int = 0

    def share(self, *weights: int) -> list["Job"]:
        """The job with its memory divided, for searches that run side by side."""
        return [
            Job(self.deal, self.target, part, self.shared, self.seed, self.thread)
            for part in self.memory.shares(*weights)
        ]
