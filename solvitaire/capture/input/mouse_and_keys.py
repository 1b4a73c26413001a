"""Clicks, drags and keys. Each goes only to the game, and only while that is in front."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from solvitaire.capture.desktop import Point
from solvitaire.capture.desktop.keys import parse_hotkey
from solvitaire.capture.input.abort_guard import AbortGuard
from solvitaire.capture.input.gestures import Gesture
from solvitaire.capture.profiles import Timing
from solvitaire.capture.window import GameWindow, Screenshot, WindowUnavailable

_STEP = 0.012
"""Seconds between the points of a drag."""


class MouseAndKeys:
    """Points are those of a shot, and `target` is the game's dialog that the input is for, if any.

    Every method raises Stopped, or Away if the window is no longer as it was in the shot.
    """

    def __init__(self, window: GameWindow, guard: AbortGuard, timing: Timing) -> None:
        self._window, self._desktop, self._guard, self._timing = window, window.desktop, guard, timing

    def make(self, shot: Screenshot, gesture: Gesture) -> None:
        if gesture.end:
            self._drag(shot, gesture.start, gesture.end)
        else:
            self.click(shot, gesture.start)

    def click(self, shot: Screenshot, point: Point, target: int = 0) -> None:
        self._point_at(shot, point, target)
        with _held(self._desktop.button):
            self._guard.sleep(self._timing.hold)

    def _drag(self, shot: Screenshot, start: Point, end: Point) -> None:
        self._check_reach(shot, end, 0)
        self._point_at(shot, start, 0)
        steps = max(round(self._timing.drag / _STEP), 2)
        with _held(self._desktop.button):
            self._guard.sleep(self._timing.hold)
            for step in range(1, steps):
                x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
                self._check_front(0)
                self._guard.move(shot.on_screen((x, y)))
                self._guard.sleep(_STEP)
            self._point_at(shot, end, 0)

    def press(self, keys: str, target: int = 0) -> None:
        self._guard.check()
        self._check_front(target)
        with ExitStack() as held:
            for key in parse_hotkey(keys):
                held.enter_context(_held(partial(self._desktop.key, key)))
            self._guard.sleep(min(self._timing.hold, 0.05))  # Much longer, and the key would repeat.
        self._guard.sleep(self._timing.hold)

    def _point_at(self, shot: Screenshot, point: Point, target: int) -> None:
        self._check_front(target)
        self._guard.move(shot.on_screen(point))
        self._guard.sleep(self._timing.hold)
        self._check_reach(shot, point, target)

    def _check_front(self, target: int) -> None:
        if self._desktop.front() != (target or self._window.id):
            raise WindowUnavailable("the game's window is not in front")

    def _check_reach(self, shot: Screenshot, point: Point, target: int) -> None:
        self._check_front(target)
        if self._window.box() != shot.box:
            raise WindowUnavailable("the game's window has moved")
        if self._desktop.window_at(shot.on_screen(point)) != (target or self._window.id):
            raise WindowUnavailable("another window covers the game")


@contextmanager
def _held(switch: Callable[..., None]) -> Iterator[None]:
    """Whatever happens, nothing is left pressed."""
    switch(down=True)
    try:
        yield
    finally:
        switch(down=False)
