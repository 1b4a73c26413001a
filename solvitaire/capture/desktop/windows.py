"""Windows 10 and 11. This file is type-checked, but no test can run it."""

import ctypes
import sys
from ctypes import byref, wintypes
from functools import partial
from typing import Any

import mss

from solvitaire.capture.desktop import sendinput
from solvitaire.capture.desktop.duplication import Duplication
from solvitaire.capture.desktop.interface import DesktopError, Element, Point, Window
from solvitaire.capture.desktop.keys import KEYS
from solvitaire.capture.desktop.screen_copy import copy_screen
from solvitaire.capture.vision import Box, Picture

assert sys.platform == "win32"

_PER_MONITOR_AWARE_V2 = -4
_GA_ROOT, _GW_OWNER, _SW_RESTORE, _DWMWA_CLOAKED, _SM_SWAPBUTTON = 2, 4, 9, 14, 23
_SM_VIRTUAL_SCREEN = (76, 77, 78, 79)
_KEY_IS_DOWN = 0x8000
_MAX_TREE_DEPTH = 24

_HWND = wintypes.HWND
_user, _dwm = ctypes.WinDLL("user32", use_last_error=True), ctypes.WinDLL("dwmapi")
for _function in (_user.GetForegroundWindow, _user.GetAncestor, _user.GetWindow, _user.WindowFromPoint):
    _function.restype = _HWND
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, _HWND, wintypes.LPARAM)


class WindowsDesktop:
    def __init__(self, *, gdi: bool) -> None:
        # Only the first DPI awareness that is set counts, and mss, dxcam and uiautomation set older ones.
        _user.SetProcessDpiAwarenessContext(wintypes.HANDLE(_PER_MONITOR_AWARE_V2))
        self._mss = mss.MSS()
        self._screen = Duplication(None if gdi else _create_camera, partial(copy_screen, self._mss))

    def windows(self) -> list[Window]:
        ids: list[int] = []

        def note(id: int, _: int) -> bool:
            cloaked = wintypes.DWORD()  # A store app that was closed may linger on, cloaked.
            _dwm.DwmGetWindowAttribute(_HWND(id), _DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
            if _user.IsWindowVisible(_HWND(id)) and not cloaked.value:
                ids.append(id)
            return True

        _user.EnumWindows(_EachWindow(note), wintypes.LPARAM())
        return list(filter(None, map(self.window, ids)))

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
            _user.ShowWindow(_HWND(id), _SW_RESTORE)
        _user.SetForegroundWindow(_HWND(id))

    def scaling(self, id: int) -> float:
        return int(_user.GetDpiForWindow(_HWND(id))) / 96

    def bounds(self) -> Box:
        return Box(*map(_user.GetSystemMetrics, _SM_VIRTUAL_SCREEN))

    def grab(self, box: Box) -> Picture:
        return self._screen.grab(box)

    @property
    def capture_method(self) -> str:
        return self._screen.method

    def tree(self, id: int) -> Element | None:
        import comtypes
        import uiautomation

        uiautomation.Logger.SetLogFile("")  # Or it writes one in the current folder.
        try:
            control = uiautomation.ControlFromHandle(id)
            return _element(control, _MAX_TREE_DEPTH) if control else None
        except comtypes.COMError:  # A part went away while it was being read.
            return None

    def pointer(self) -> Point:
        point = wintypes.POINT()
        if not _user.GetCursorPos(byref(point)):
            raise DesktopError("the screen is locked")
        return point.x, point.y

    def is_down(self, key: str) -> bool:
        return bool(_user.GetAsyncKeyState(KEYS[key].virtual) & _KEY_IS_DOWN)

    def move(self, point: Point) -> None:
        _send(sendinput.motion(point, self.bounds()))

    def button(self, *, down: bool) -> None:
        _send(sendinput.button(down=down, swapped=bool(_user.GetSystemMetrics(_SM_SWAPBUTTON))))

    def key(self, key: str, *, down: bool) -> None:
        virtual = KEYS[key].virtual
        _send(sendinput.key(virtual, _user.MapVirtualKeyW(virtual, 0), down=down))

    def close(self) -> None:
        self._mss.close()


def _root(id: int | None) -> int:
    """The top-level window. A store app draws in a child of its frame."""
    return _user.GetAncestor(_HWND(id), _GA_ROOT) or 0


def _send(record: sendinput.Input) -> None:
    if _user.SendInput(1, byref(record), ctypes.sizeof(record)) != 1:
        raise DesktopError(f"Windows refuses the input: {ctypes.FormatError(ctypes.get_last_error())}")


def _create_camera() -> Any:
    import dxcam

    return dxcam.create(output_color="BGR")


def _element(control: Any, depth: int) -> Element:
    place = control.BoundingRectangle
    return Element(
        control.Name or control.LocalizedControlType or "",  # Older versions name their cards by the latter.
        control.AutomationId or "",
        Box(place.left, place.top, place.width(), place.height()),
        tuple(_element(child, depth - 1) for child in control.GetChildren()) if depth else (),
        control.IsEnabled and not control.IsOffscreen,
    )
