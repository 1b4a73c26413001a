"""The node's state and counters, which the terminal, the broker and Prometheus show."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from solvitaire.solving import Limits, Watch

State = Literal["waiting", "reading", "solving", "playing"]


@dataclass
class Status:
    notify: Callable[[str], None] = lambda _: None
    """Called with each message for the user."""
    state: State = "waiting"
    detail: str = ""
    game: str = ""
    watch: Watch = field(default_factory=Watch)
    """The latest search."""
    allowed: float = 0
    """The seconds that the latest search may take."""
    games: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By variant and result."""
    moves: int = 0
    """Undos and restarts included."""
    move_seconds: float = 0
    """Summed over the moves: the time from the start of one until it showed on the screen."""
    misreads: int = 0
    """Screens and cards that could not be read, or were read wrongly."""
    recoveries: int = 0
    """Moves made again, dialogs closed and games begun again."""

    def now(self, state: State, detail: str = "") -> None:
        self.state, self.detail = state, detail

    def begin_search(self, limits: Limits) -> Watch:
        self.watch, self.allowed = Watch(), limits.time_limit + limits.improve
        self.now("solving")
        return self.watch

    @property
    def wins(self) -> int:
        return sum(count for (_, result), count in self.games.items() if result == "solved")

    def __str__(self) -> str:
        return f"{self.state} {self.game}".strip()
