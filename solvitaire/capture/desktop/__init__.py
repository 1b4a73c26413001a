"""The screen, the windows, the mouse and the keys of Windows or X11, behind one interface."""

import sys
from collections.abc import Callable

from solvitaire.capture.desktop.interface import (
    Desktop,
    DesktopError,
    Element,
    NoAccessibility,
    Point,
    Window,
)

__all__ = ["Desktop", "DesktopError", "Element", "NoAccessibility", "Point", "Window", "open_desktop"]


def open_desktop(check_stop: Callable[[], None] = lambda: None) -> Desktop:
    """`check_stop` may raise, to end a wait for a program that does not answer. Raises DesktopError."""
    if sys.platform == "win32":
        from solvitaire.capture.desktop.windows import WindowsDesktop

        return WindowsDesktop(check_stop)
    else:  # noqa: RET505 - mypy leaves out only a branch for another system.
        from solvitaire.capture.desktop.x11 import X11Desktop

        return X11Desktop()
