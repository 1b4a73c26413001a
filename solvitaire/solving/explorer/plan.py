"""A plan: the moves to undo, and then the moves to make."""

from collections.abc import Sequence
from dataclasses import dataclass

from solvitaire.rules import Move


@dataclass(frozen=True, kw_only=True)
class Plan:
    back_out: tuple[Move, ...] = ()
    """The moves to undo, the latest first."""
    restart: bool = False
    """Whether one restart undoes them all, instead of an undo each."""
    moves: tuple[Move, ...] = ()
    final: bool = False
    """Whether the moves reach the goal. If not, they show a new card."""

    def cost(self, restart_cost: float) -> float:
        return len(self.moves) + (restart_cost if self.restart else len(self.back_out))


def by_undoing(made: Sequence[Move], line: Sequence[Move], *, final: bool) -> Plan:
    """The plan that undoes `made` back to its common prefix with `line`, and plays the rest of `line`."""
    kept = 0
    while kept < min(len(made), len(line)) and made[kept] == line[kept]:
        kept += 1
    return Plan(back_out=tuple(reversed(made[kept:])), moves=tuple(line[kept:]), final=final)


def by_restarting(made: Sequence[Move], line: Sequence[Move], *, final: bool) -> Plan:
    return Plan(back_out=tuple(reversed(made)), restart=True, moves=tuple(line), final=final)
