"""Reads a window's accessibility tree through Windows' UI Automation, and never blocks for good."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from solvitaire.capture.desktop.interface import DesktopError, Element, NoAccessibility
from solvitaire.capture.vision import Box

T = TypeVar("T")

ANSWER_SECONDS = 60
"""Long, since the first call on a machine generates the COM bindings."""
_CHECK_SECONDS = 0.05
_MAX_DEPTH = 24


class TreeReader:
    """A call into a program that hangs cannot be interrupted, so a thread of its own makes them all.

    It is no ThreadPoolExecutor, since Python waits for those before it exits.
    """

    def __init__(self, check_stop: Callable[[], None]) -> None:
        """`check_stop` is called while an answer is awaited, and may raise to end the wait."""
        self._check_stop = check_stop
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._library: Future[Any] | None = None

    def read(self, window: int) -> Element | None:
        """Raises NoAccessibility, or DesktopError if no answer comes in time."""
        if not self._library:
            threading.Thread(target=self._serve, name="UI Automation", daemon=True).start()
            self._library = self._submit(_start)
        tree = self._submit(partial(_tree, self._library, window))
        deadline = time.monotonic() + ANSWER_SECONDS
        try:
            while not wait([tree], _CHECK_SECONDS).done:
                self._check_stop()
                if time.monotonic() > deadline:
                    raise DesktopError("the game's window does not answer")
            return tree.result()
        finally:
            tree.cancel()

    def _submit(self, call: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        self._calls.put((call, answer))
        return answer

    def _serve(self) -> None:
        while True:
            call, answer = self._calls.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(call())
                except Exception as error:
                    answer.set_exception(error)


def _start() -> Any:
    import uiautomation  # Its import sets up COM for the importing thread.

    uiautomation.Logger.SetLogFile("")  # Or it writes one in the current folder.
    uiautomation.GetRootControl()
    return uiautomation


def _tree(library: Future[Any], window: int) -> Element | None:
    if error := library.exception():
        raise NoAccessibility(f"UI Automation cannot start ({error})")
    try:
        control = library.result().ControlFromHandle(window)
        return _element(control, _MAX_DEPTH) if control else None
    except Exception:  # A part went away while it was being read. COM has many errors for that.
        return None


def _element(control: Any, depth: int) -> Element:
    place = control.BoundingRectangle
    return Element(
        control.Name or control.LocalizedControlType or "",  # Older versions name their cards by the latter.
        control.AutomationId or "",
        Box(place.left, place.top, place.width(), place.height()),
        tuple(_element(child, depth - 1) for child in control.GetChildren()) if depth else (),
        control.IsEnabled and not control.IsOffscreen,
    )
