"""Joins lines on single boards into routes through a series, by dynamic programming."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from solvitaire.engine.target import NO_LIMIT
from solvitaire.rules.move_codes import DEAL_CODE


class Ending(Enum):
    """How a line on one board ends."""

    CLEAR = auto()
    STOP = auto()
    """Anywhere. The route ends there, or spends a life on `deal`."""
    REVEAL = auto()
    """With a `??` in view."""


class Leg(NamedTuple):
    """A line on one board. One that is only hoped for has no moves, and its figures are bounds."""

    ending: Ending
    value: int
    """The cards or points that it adds towards the goal."""
    length: int
    moves: Sequence[int] = ()
    longest: int = NO_LIMIT
    """For a hope: a line may be worth more only if it is longer than this."""


class Route(NamedTuple):
    """A leg for each of the first few boards."""

    legs: tuple[Leg, ...]
    value: int
    length: int
    lives: int
    reveals: int | None = None
    """The board, counted from 0, that it shows a `??` of. That may be the first that is not listed."""

    def moves(self) -> list[int]:
        moves: list[int] = []
        last = len(self.legs) - 1 if self.reveals is None else self.reveals
        for number, leg in enumerate(self.legs):
            moves += leg.moves
            moves += [DEAL_CODE] * (leg.ending is Ending.STOP and number < last)
        return moves


def routes(
    boards: Iterable[Sequence[Leg]], lives: int, max_moves: int, *, per_clear: int, by_length: bool
) -> Iterator[Route]:
    """Every route over these legs, but for some that another matches in lives, value and length.

    `per_clear` is what a cleared board is worth in itself. Without `by_length`, length only breaks ties.
    """
    arrivals = [Route((), 0, 0, lives)]
    for number, legs in enumerate(boards):
        departures = []
        for before in arrivals:
            for leg in legs:
                if (length := before.length + leg.length) > max_moves:
                    continue
                value = before.value + leg.value + per_clear * (leg.ending is Ending.CLEAR)
                reveals = number if leg.ending is Ending.REVEAL else None
                yield (route := Route((*before.legs, leg), value, length, before.lives, reveals))
                if leg.ending is Ending.CLEAR:
                    departures.append(route)
                elif leg.ending is Ending.STOP and route.lives > 1:
                    departures.append(Route(route.legs, value, length + 1, route.lives - 1))
        arrivals = _undominated(departures, by_length)
    yield from (route._replace(reveals=len(route.legs)) for route in arrivals if route.length < max_moves)


def _undominated(arrivals: list[Route], by_length: bool) -> list[Route]:
    """The Pareto front."""
    kept: list[Route] = []
    shortest: dict[int, int] = {}  # By lives, among the routes that are worth as much or more.
    for route in sorted(arrivals, key=lambda route: (-route.value, -route.lives, route.length)):
        length = route.length if by_length else 0
        if not any(lives >= route.lives and least <= length for lives, least in shortest.items()):
            kept.append(route)
            shortest[route.lives] = length
    return kept
