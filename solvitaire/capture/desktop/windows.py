"""Windows 10 and 11. The screen is copied by GDI, and input goes through SendInput."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from ctypes import byref, wintypes
from itertools import islice

import mss

from solvitaire.capture.desktop import sendinput
from solvitaire.capture.desktop.accessibility import TreeReader
from solvitaire.capture.desktop.interface import DesktopError, Element, Point, Window
from solvitaire.capture.desktop.keys import KEYS
from solvitaire.capture.desktop.screen_copy import copy_errors, copy_screen
from solvitaire.capture.vision import Box, Picture

assert sys.platform == "win32"

_PER_MONITOR_AWARE_V2 = -4
_GA_ROOT, _GW_OWNER, _SW_RESTORE, _DWMWA_CLOAKED, _SM_SWAPBUTTON = 2, 4, 9, 14, 23
_SM_VIRTUAL_SCREEN = (76, 77, 78, 79)
_KEY_IS_DOWN, _KEY_WAS_PRESSED = 0x8000, 0x0001
_MAX_WINDOWS = 10_000
"""A walk of the windows can go round in circles while their order changes."""

_HWND = wintypes.HWND
_user, _dwm = ctypes.WinDLL("user32", use_last_error=True), ctypes.WinDLL("dwmapi")
for _name in ("FindWindowExW", "GetAncestor", "GetForegroundWindow", "GetWindow", "WindowFromPoint"):
    getattr(_user, _name).restype = _HWND


class WindowsDesktop:
    capture_method = "GDI"

    def __init__(self, check_stop: Callable[[], None]) -> None:
        # Only the first DPI awareness that is set counts, and mss and uiautomation set older ones.
        _user.SetProcessDpiAwarenessContext(wintypes.HANDLE(_PER_MONITOR_AWARE_V2))
        self._trees = TreeReader(check_stop)
        for key in KEYS:
            self.is_down(key)  # Forgets the presses from before.

    def windows(self) -> list[Window]:
        ids = dict.fromkeys(islice(_top_level_windows(), _MAX_WINDOWS))
        return list(filter(None, map(self.window, filter(_is_shown, ids))))

    def window(self, id: int) -> Window | None:
        handle, size, corner = _HWND(id), wintypes.RECT(), wintypes.POINT()
        if not (_user.GetClientRect(handle, byref(size)) and _user.ClientToScreen(handle, byref(corner))):
            return None
        title, kind = ctypes.create_unicode_buffer(256), ctypes.create_unicode_buffer(256)
        _user.GetWindowTextW(handle, title, len(title))
        _user.GetClassNameW(handle, kind, len(kind))
        box = Box(0, 0, 0, 0) if _user.IsIconic(handle) else Box(corner.x, corner.y, size.right, size.bottom)
        return Window(id, title.value, kind.value, box, _user.GetWindow(handle, _GW_OWNER) or 0)

    def front(self) -> int:
        return _root(_user.GetForegroundWindow())

    def window_at(self, point: Point) -> int:
        return _root(_user.WindowFromPoint(wintypes.POINT(*point)))

    def activate(self, id: int) -> None:
        if _user.IsIconic(_HWND(id)):
            _user.ShowWindowAsync(_HWND(id), _SW_RESTORE)  # ShowWindow waits for a game that hangs.
        _user.SetForegroundWindow(_HWND(id))

    def scaling(self, id: int) -> float:
        return int(_user.GetDpiForWindow(_HWND(id))) / 96

    def bounds(self) -> Box:
        return Box(*map(_user.GetSystemMetrics, _SM_VIRTUAL_SCREEN))

    def grab(self, box: Box) -> Picture:
        # A device context that was kept would not outlast a change of monitors.
        with copy_errors(), mss.MSS() as screen:
            return copy_screen(screen, box)

    def tree(self, id: int) -> Element | None:
        return self._trees.read(id)

    def pointer(self) -> Point:
        point = wintypes.POINT()
        if not _user.GetCursorPos(byref(point)):
            raise DesktopError("the screen is locked")
        return point.x, point.y

    def is_down(self, key: str) -> bool:
        return bool(_user.GetAsyncKeyState(KEYS[key].virtual) & (_KEY_IS_DOWN | _KEY_WAS_PRESSED))

    def move(self, point: Point) -> None:
        _send(sendinput.motion(point, self.bounds()))

    def button(self, *, down: bool) -> None:
        _send(sendinput.button(down=down, swapped=bool(_user.GetSystemMetrics(_SM_SWAPBUTTON))))

    def key(self, key: str, *, down: bool) -> None:
        virtual = KEYS[key].virtual
        _send(sendinput.key(virtual, _user.MapVirtualKeyW(virtual, 0), down=down))

    def close(self) -> None:
        """Nothing is held open."""


def _top_level_windows() -> Iterator[int]:
    """Not by EnumWindows, which leaves out a store app that fills the screen."""
    id = None
    while id := _user.FindWindowExW(None, _HWND(id), None, None):
        yield id


def _is_shown(id: int) -> bool:
    if not _user.IsWindowVisible(_HWND(id)):
        return False
    cloaked = wintypes.DWORD()  # A store app that was closed may linger on, cloaked.
    _dwm.DwmGetWindowAttribute(_HWND(id), _DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
    return not cloaked.value


def _root(id: int | None) -> int:
    """The top-level window. A store app draws in a child of its frame."""
    return _user.GetAncestor(_HWND(id), _GA_ROOT) or 0


def _send(record: sendinput.Input) -> None:
    if _user.SendInput(1, byref(record), ctypes.sizeof(record)) != 1:
        raise DesktopError(f"Windows refuses the input: {ctypes.FormatError(ctypes.get_last_error())}")
