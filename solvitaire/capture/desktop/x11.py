"""An X server with a window manager. Input goes through XTEST."""

import os
import re
from contextlib import suppress
from typing import Any

import mss
from Xlib import X, error
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from solvitaire.capture.desktop.interface import DesktopError, Element, Point, Window
from solvitaire.capture.desktop.keys import KEYS
from solvitaire.capture.desktop.screen_copy import copy_screen
from solvitaire.capture.vision import Box, Picture

_SOURCE_PAGER = 2
"""EWMH's source indication for a pager, whose requests are exempt from focus-stealing prevention."""


class X11Desktop:
    capture_method = "X11"

    def __init__(self, name: str = "") -> None:
        if not (name := name or os.environ.get("DISPLAY", "")):
            raise DesktopError("there is no screen: the node needs Windows, or X11 with DISPLAY set")
        try:
            self._display = Display(name)
        except (error.DisplayError, OSError) as cause:
            raise DesktopError(f"cannot open the display {name}: {cause}") from None
        self._root = self._display.screen().root
        if not self._display.has_extension("XTEST") or not self._property(self._root, "_NET_SUPPORTED"):
            self._display.close()
            raise DesktopError(f"the display {name} needs a window manager and the XTEST extension")
        self._mss = mss.MSS(display=name)
        self._watcher = Display(name)  # Two threads that share a connection can block each other for good.

    def windows(self) -> list[Window]:
        return list(filter(None, map(self.window, self._clients())))

    def window(self, id: int) -> Window | None:
        handle = self._display.create_resource_object("window", id)
        with suppress(error.XError):
            size, corner = handle.get_geometry(), self._root.translate_coords(handle, 0, 0)
            shown = handle.get_attributes().map_state == X.IsViewable
            title = self._property(handle, "_NET_WM_NAME") or self._property(handle, "WM_NAME")
            return Window(
                id,
                bytes(title).decode(errors="replace"),
                (handle.get_wm_class() or ("",))[-1],
                Box(corner.x, corner.y, size.width * shown, size.height * shown),
                next(iter(self._property(handle, "WM_TRANSIENT_FOR")), 0),
            )
        return None

    def front(self) -> int:
        return next(iter(self._property(self._root, "_NET_ACTIVE_WINDOW")), 0)

    def window_at(self, point: Point) -> int:
        clients, handle = self._clients(), self._root
        with suppress(error.XError):
            while handle := handle.translate_coords(self._root, *point).child:
                if handle.id in clients:
                    return int(handle.id)
        return 0

    def activate(self, id: int) -> None:
        request = ClientMessage(
            window=id,
            client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_SOURCE_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(request, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def scaling(self, id: int) -> float:
        found = re.search(rb"Xft\.dpi:\s*(\d+)", bytes(self._property(self._root, "RESOURCE_MANAGER")))
        return int(found[1]) / 96 if found else 1

    def bounds(self) -> Box:
        size = self._root.get_geometry()
        return Box(0, 0, size.width, size.height)

    def grab(self, box: Box) -> Picture:
        return copy_screen(self._mss, box)

    def tree(self, id: int) -> Element | None:
        return None

    def pointer(self) -> Point:
        reply = self._watcher.screen().root.query_pointer()
        return reply.root_x, reply.root_y

    def is_down(self, key: str) -> bool:
        _drain(self._watcher)
        byte, bit = divmod(self._code(key), 8)
        return bool(self._watcher.query_keymap()[byte] >> bit & 1)

    def move(self, point: Point) -> None:
        self._fake(X.MotionNotify, x=point[0], y=point[1])

    def button(self, *, down: bool) -> None:
        left = list(self._display.get_pointer_mapping()).index(1) + 1
        self._fake(X.ButtonPress if down else X.ButtonRelease, detail=left)

    def key(self, key: str, *, down: bool) -> None:
        self._fake(X.KeyPress if down else X.KeyRelease, detail=self._code(key))

    def close(self) -> None:
        self._mss.close()
        self._watcher.close()
        self._display.close()

    def _fake(self, event: int, **details: int) -> None:
        self._display.xtest_fake_input(event, **details)
        self._display.sync()
        _drain(self._display)

    def _code(self, key: str) -> int:
        return int(self._display.keysym_to_keycode(KEYS[key].keysym))

    def _clients(self) -> list[int]:
        return list(self._property(self._root, "_NET_CLIENT_LIST"))

    def _property(self, handle: Any, name: str) -> Any:
        found = handle.get_full_property(self._display.get_atom(name), X.AnyPropertyType, 256)
        return found.value if found else ()


def _drain(display: Any) -> None:
    """Discards queued events: X sends keyboard mapping changes to every client, and they would pile up."""
    while display.pending_events():
        display.next_event()
