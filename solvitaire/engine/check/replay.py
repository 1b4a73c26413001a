"""Replays a line inside a kernel. numba picks the game by the type of the `scratch` record as it compiles."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol, cast

import numba
import numpy as np
from numba.extending import overload

from solvitaire.engine.check.goals import CLEAR, is_open_ended, progress
from solvitaire.engine.check.position import POSITION, set_up
from solvitaire.engine.deal_array import NO_LIMIT
from solvitaire.engine.runtime.cache import add_record
from solvitaire.engine.runtime.intrinsics import wipe
from solvitaire.engine.runtime.jit import BARE, Array, Record, blank, record

OUTCOME = record(
    checked=np.bool_, legal=np.bool_, holds=np.bool_, length=np.int64, score=np.int64, value=np.int64
)
"""The fields of `lines.Outcome`, and `checked`: all false for a series, or a game with no file here."""


class Game(Protocol):
    """What a game's file holds."""

    def play(self, position: Record, move: int) -> bool:
        """Makes the move if it is legal, and returns whether it is. It may be any 16-bit number."""

    def won(self, position: Record) -> bool:
        """Whether the table is cleared."""

    def shows_unknown(self, position: Record) -> bool:
        """Whether a `??` lies where the player can read it."""


def replay(
    scratch: Record, deal: Record, line: Array, reveal: bool, obey_max_moves: bool, out: Record
) -> None:
    """For kernels only. Replays a line of 16-bit codes on a DEAL of the scratch's game, and fills an OUTCOME.

    The line is meant to meet the goal or, with `reveal`, to show a `??`.
    """
    raise NotImplementedError


@cache
def has_checker(game: str) -> bool:
    """Whether `replay` can check this game's lines. If not, `lines` asks the rules."""
    return find_spec(f"{__package__}.{game}") is not None


def scratch_for(game: str) -> Record:
    """The room that `replay` works in. Each thread needs its own."""
    return blank(_scratch_type(game))


_replays: dict[Any, Callable[..., None]] = {}


@cache
def _scratch_type(game: str) -> np.dtype[np.void]:
    layout = record(position=POSITION, **{game: np.int8})  # The game's name makes it a type of its own.
    _replays[numba.from_dtype(layout)] = (
        _replay_of(cast(Game, import_module(f"{__package__}.{game}"))) if has_checker(game) else _unchecked
    )
    add_record(numba.from_dtype(layout), [f"{__package__}.{game}"])
    return layout


@overload(replay, jit_options=BARE, strict=False)  # type: ignore[untyped-decorator]
def _choose(scratch: Any, deal: Any, line: Any, reveal: Any, obey_max_moves: Any, out: Any) -> Any:
    return _replays[scratch]


def _unchecked(
    scratch: Record, deal: Record, line: Array, reveal: bool, obey_max_moves: bool, out: Record
) -> None:
    wipe(out)


def _replay_of(game: Game) -> Callable[..., None]:
    play, won, shows_unknown = game.play, game.won, game.shows_unknown

    def replay(
        scratch: Record, deal: Record, line: Array, reveal: bool, obey_max_moves: bool, out: Record
    ) -> None:
        if deal.options.deals != NO_LIMIT:
            wipe(out)
            return
        position, goal = scratch.position, deal.options.goal
        set_up(position, deal)
        must_clear = goal.kind == CLEAR or goal.and_clear != 0
        ends_early = not (must_clear or is_open_ended(goal))
        length, legal = 0, True
        while True:
            cleared = won(position)
            reached, out.value = progress(position)
            met = reached and (cleared or not must_clear)
            holds = shows_unknown(position) if reveal else met
            if length == len(line) or (holds and (reveal or ends_early)):
                break
            game_over = cleared or (ends_early and met)
            out_of_moves = obey_max_moves and length == deal.options.max_moves
            if game_over or out_of_moves or not play(position, line[length] & 0xFFFF):
                legal = False
                break
            length += 1
        out.checked, out.legal, out.holds, out.length = True, legal, legal and holds, length
        out.score = position.options.score

    return replay
