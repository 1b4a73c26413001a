"""Stops the node as soon as the user presses the abort key or moves the mouse."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress

from solvitaire.capture.desktop import Desktop, DesktopError, Point
from solvitaire.capture.desktop.keys import parse_hotkey

POLL = 0.03
JITTER = 12
"""Pixels by which the mouse may move without stopping the node, as from a knock on the desk."""


class Stopped(Exception):
    """The user stopped the node. The message says how."""


class AbortGuard:
    def __init__(self, desktop: Desktop, abort_key: str, on_stop: Callable[[], None] = lambda: None) -> None:
        self._desktop, self._abort_key, self._on_stop = desktop, abort_key, on_stop
        self._keys = parse_hotkey(abort_key)
        self._own_points: list[Point] = []
        """Where the node last put the pointer and, until that move takes effect, where it was before."""
        self._lock = threading.Lock()
        self._stopped, self._closed = threading.Event(), threading.Event()
        self._reason = ""
        self._thread = threading.Thread(target=self._poll_until_closed, daemon=True)
        self._thread.start()

    def stop(self, reason: str) -> None:
        """Any thread or signal handler may call it."""
        self._reason = self._reason or reason
        self._stopped.set()
        self._on_stop()

    def check(self) -> None:
        """Raises Stopped."""
        if self._reason:
            raise Stopped(self._reason)

    def sleep(self, seconds: float) -> None:
        """Raises Stopped."""
        self._stopped.wait(seconds)
        self.check()

    def move(self, point: Point) -> None:
        """Moves the pointer and starts to watch it. Raises Stopped if the user has moved it meanwhile."""
        with self._lock:
            was = self._poll()
            self.check()
            self._desktop.move(point)
            self._own_points = [point, was]

    def release_mouse(self) -> None:
        """The user may move the mouse, until the node next does."""
        with self._lock:
            self._own_points = []

    def resume(self) -> None:
        """Clears an earlier stop."""
        self.release_mouse()
        self._reason = ""
        self._stopped.clear()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _poll_until_closed(self) -> None:
        while not self._closed.wait(POLL):
            with self._lock, suppress(DesktopError):
                self._poll()

    def _poll(self) -> Point:
        down = [self._desktop.is_down(key) for key in self._keys]  # Each is asked, so no old press lingers.
        if all(down):
            self.stop(f"{self._abort_key} was pressed")
        pointer = self._desktop.pointer()
        distances = [math.dist(pointer, own) for own in self._own_points]
        if distances and distances[0] <= JITTER:
            del self._own_points[1:]
        elif distances and min(distances) > JITTER:
            self.stop("the mouse was moved")
        return pointer
