"""What to do next at the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from solvitaire.rules import Move


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Moves to back out, then moves to make."""

    back_out: tuple[Move, ...] = ()
    """The latest first."""
    restart: bool = False
    """Whether one restart backs them all out, instead of an undo each."""
    moves: tuple[Move, ...] = ()
    final: bool = False
    """Whether the moves reach the goal. If not, they show a new card."""

    def cost(self, restart_cost: float) -> float:
        return len(self.moves) + (restart_cost if self.restart else len(self.back_out))


def by_undoing(made: Sequence[Move], line: Sequence[Move], *, final: bool) -> Plan:
    """From the end of one line to the end of another, keeping all that they begin with."""
    kept = 0
    while kept < min(len(made), len(line)) and made[kept] == line[kept]:
        kept += 1
    return Plan(back_out=tuple(reversed(made[kept:])), moves=tuple(line[kept:]), final=final)


def by_restarting(made: Sequence[Move], line: Sequence[Move], *, final: bool) -> Plan:
    return Plan(back_out=tuple(reversed(made)), restart=True, moves=tuple(line), final=final)
