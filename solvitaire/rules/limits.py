"""What a search may spend. Stores keep it beside each result."""

from dataclasses import dataclass
from typing import Literal

Strategy = Literal["auto", "credit", "plain"]
"""The best searches for each game; credit search; or a complete search with no pruning rule and no bound."""


@dataclass(frozen=True, kw_only=True)
class Limits:
    time_limit: float = 60.0
    """Seconds for the first answer."""
    improve: float = 0.0
    """Further seconds to hunt for a shorter solution."""
    strategy: Strategy = "auto"
    nodes: int | None = None
    """A budget for the first answer. On one thread, with time to spare, every run ends alike."""
    improve_nodes: int | None = None
    """The same for the time that `improve` gives."""
    threads: int = 1
    memory: int | None = None
    """Bytes for this search's tables; by default a quarter of what is available."""
    seed: int = 0
    """Each value searches in another order, so that machines can race on one deal."""
