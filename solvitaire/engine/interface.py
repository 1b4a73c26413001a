"""What a search may ask of a game.

An encoding has two record types and the functions below. Its *game* record holds what is fixed for a deal,
with the fields `target` and `pruning`. Its *board* record is a position, with the field `length`: the real
moves made so far. A move is an int64 that only the encoding understands, and may stand for several real
moves. Searches copy a board and play on the copy, so nothing is ever undone.

numba picks the functions by the game record's type as it compiles a search, so they cost no more than
code written in place.
"""

from collections.abc import Callable
from enum import IntEnum
from types import ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import overload

from solvitaire.engine.runtime import cache
from solvitaire.engine.runtime.intrinsics import copy
from solvitaire.engine.runtime.jit import INLINED, Array, Record, inlined
from solvitaire.engine.target import limited

F = TypeVar("F", bound=Callable[..., Any])

MAX_MOVES = 512
"""The room that `moves` may use."""
INCOMPLETE = 1 << 16
"""`moves` adds this to its count if it ran out of room, and the search can then prove nothing."""
LANES = 6
MAX_ESTIMATE = 4095
NO_BOUNDS = 1 << 32
"""A bit of `pruning`, above those of the rules. With it, `cannot_win` is never asked."""

_encodings: dict[Any, dict[str, Any]] = {}


def register(game: np.dtype[np.void], *modules: ModuleType, **functions: Callable[..., Any]) -> None:
    """Takes an encoding's functions from its modules, by the names below, or from keywords.

    `encode`, `decode`, `moves`, `play`, `won` and `key` are required. The others have defaults here.
    """
    found = {name: value for module in modules for name, value in vars(module).items() if callable(value)}
    found |= functions
    if missing := {"encode", "decode", "moves", "play", "won", "key"} - found.keys():
        raise TypeError(f"the encoding lacks {', '.join(sorted(missing))}")
    if _encodings.setdefault(numba.from_dtype(game), found) is not found:
        raise TypeError("two encodings have the same game record; give one a field of another name")
    cache.add_record(numba.from_dtype(game), [function.__module__ for function in found.values()])


def _chosen_by_game(default: F) -> F:
    @overload(default, jit_options=INLINED, strict=False)  # type: ignore[untyped-decorator]
    def choose(game: Any, *args: Any) -> Any:
        own = _encodings[game].get(default.__name__)
        return (lambda game, *args: own(game, *args)) if own else default

    return default


@_chosen_by_game
def encode(game: Record, board: Record, deal: Record) -> None:
    """Fills in both records from a DEAL. They are all zeros, but for what `Encoding.encode` has set."""
    raise NotImplementedError


@_chosen_by_game
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    """Plays a line on a copy of the start, writes its real moves with `emit`, and returns how many."""
    raise NotImplementedError


@_chosen_by_game
def moves(game: Record, board: Record, out: Array) -> int:
    """Writes the moves that the pruning rules leave, most promising first, and returns how many.

    A board that met the target is asked too, since the target may get harder. A cleared table has no moves.
    """
    raise NotImplementedError


@_chosen_by_game
def play(game: Record, board: Record, move: int) -> None:
    raise NotImplementedError


@_chosen_by_game
def won(game: Record, board: Record) -> bool:
    """Whether the board meets the target. The searches see to its limit on moves."""
    raise NotImplementedError


@_chosen_by_game
def key(game: Record, board: Record) -> int:
    """Identifies all that affects the future, except what `dominance` measures. The table scatters it."""
    raise NotImplementedError


@_chosen_by_game
def dominance(game: Record, board: Record) -> int:
    """Of two boards with one key, the one with the higher value can achieve all that the other can."""
    return -board.length if limited(game.target) else 0


@_chosen_by_game
def cannot_win(game: Record, board: Record) -> bool:
    """True only where it is certain that the target cannot be met, with the moves that are left."""
    return False


@_chosen_by_game
def relax(game: Record, board: Record, relaxed_game: Record, relaxed: Record) -> None:
    """Writes the board as one of an easier game, which can be won whenever this one can."""
    raise NotImplementedError


@_chosen_by_game
def credit_cost(game: Record, board: Record, move: int) -> int:
    """At least 1, and higher for a move that is less often right."""
    return 1


@_chosen_by_game
def estimate(game: Record, board: Record) -> int:
    """From 0 to MAX_ESTIMATE. Beam and best-first searches prefer the lower."""
    return 0


@_chosen_by_game
def estimate_after(game: Record, board: Record, move: int, scratch: Record) -> int:
    """The estimate after a move. Most moves are never played, so it pays to work it out without playing."""
    copy(scratch, board)
    play(game, scratch, move)
    return estimate(game, scratch)


@_chosen_by_game
def lane(game: Record, board: Record, move: int) -> int:
    """In a beam, the board after this move competes only with others of its lane. Below LANES."""
    return 0


@inlined
def uses(game: Record, rule: IntEnum) -> bool:
    """Whether a pruning rule is switched on."""
    return game.pruning & rule.value


@inlined
def ruled_out(game: Record, board: Record) -> bool:
    if board.length > game.target.max_moves:
        return True
    return not game.pruning & NO_BOUNDS and cannot_win(game, board)


@inlined
def sort_moves(moves: Array, count: int, shift: int) -> None:
    """By their bits from `shift` up, lowest first. Equals keep their order."""
    for last in range(1, count):
        move, place = moves[last], last
        while place and moves[place - 1] >> shift > move >> shift:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = move
