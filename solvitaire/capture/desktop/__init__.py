"""The screen, the windows, the mouse and the keys of Windows or X11, behind one interface."""

import sys

from solvitaire.capture.desktop.interface import Desktop, DesktopError, Element, Point, Window

__all__ = ["Desktop", "DesktopError", "Element", "Point", "Window", "open_desktop"]


def open_desktop(*, gdi: bool = False) -> Desktop:
    """Raises DesktopError."""
    if sys.platform == "win32":
        from solvitaire.capture.desktop.windows import WindowsDesktop

        return WindowsDesktop(gdi=gdi)
    else:  # noqa: RET505 - mypy leaves out only a branch for another system.
        from solvitaire.capture.desktop.x11 import X11Desktop

        return X11Desktop()
