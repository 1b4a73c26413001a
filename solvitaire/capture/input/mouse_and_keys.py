"""Clicks, drags and keys. Each goes only to the game, and only while that is in front."""

import math
import time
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
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PIXELS = 0.5, 10
"""Two clicks this near to each other are a double click to most programs."""


class MouseAndKeys:
    """Points are in a screenshot's pixels. `target` is the dialog that gets the input, or 0 for the game.

    Every method raises Stopped, or WindowUnavailable if the window has moved or is covered.
    """

    def __init__(self, window: GameWindow, guard: AbortGuard, timing: Timing) -> None:
        self._window, self._desktop, self._guard, self._timing = window, window.desktop, guard, timing
        self._last_click: tuple[Point, float] = (0, 0), -math.inf

    def make(self, shot: Screenshot, gesture: Gesture, *, may_double: bool = False) -> None:
        """Unless it `may_double`, as on the stock, a click waits until it is no double click."""
        if gesture.end:
            self._drag(shot, gesture.start, gesture.end)
            return
        point, then = self._last_click
        if not may_double and math.dist(point, gesture.start) < DOUBLE_CLICK_PIXELS:
            self._guard.sleep(max(then + DOUBLE_CLICK_SECONDS - time.monotonic(), 0))
        self.click(shot, gesture.start)
        self._last_click = gesture.start, time.monotonic()

    def click(self, shot: Screenshot, point: Point, target: int = 0) -> None:
        self._point_at(shot, point, target)
        with _held(self._desktop.button):
            self._guard.sleep(self._timing.hold)

    def _drag(self, shot: Screenshot, start: Point, end: Point) -> None:
        self._check_clickable(shot, end, 0)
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
        self._check_clickable(shot, point, target)

    def _check_front(self, target: int) -> None:
        if self._desktop.front() != (target or self._window.id):
            raise WindowUnavailable("the game's window is not in front")

    def _check_clickable(self, shot: Screenshot, point: Point, target: int) -> None:
        self._check_front(target)
        if self._window.box() != shot.box:
            raise WindowUnavailable("the game's window has moved")
        if self._desktop.window_at(shot.on_screen(point)) != (target or self._window.id):
            raise WindowUnavailable("another window covers the game")


@contextmanager
def _held(switch: Callable[..., None]) -> Iterator[None]:
    """Holds a key or a button down, and releases it even after an exception."""
    switch(down=True)
    try:
        yield
    finally:
        switch(down=False)
