"""Injects faults, and a user's own input, on a test's X server."""

import time

from Xlib import X
from Xlib.display import Display

from tools.cluster.processes import wait_for

INPUT = X.ButtonPress, X.KeyPress


class FaultInjector:
    def __init__(self, screen):
        self._screen, self._display = screen, Display(screen.display)
        self._root = self._display.screen().root
        screen.callback(self._display.close)

    def inputs(self) -> list:
        """The clicks and keys that have gone astray since the last call."""
        self._display.sync()
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        return [event for event in events if event.type in INPUT]

    def grab_pointer(self) -> None:
        grab = False, X.ButtonPressMask, X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime
        wait_for(lambda: self._root.grab_pointer(*grab) == X.GrabSuccess, "the mouse")

    def ungrab_pointer(self) -> None:
        self._display.ungrab_pointer(X.CurrentTime)
        self._display.sync()

    def open_window(self, title: str, owner: int = 0):
        """In front. With an owner, it is that window's dialog."""
        window = self._root.create_window(
            *(200, 200, 400, 300, 0, X.CopyFromParent),
            background_pixel=self._display.screen().white_pixel,
            event_mask=X.ButtonPressMask | X.KeyPressMask,
        )
        window.set_wm_name(title)
        if owner:
            window.set_wm_transient_for(self._display.create_resource_object("window", owner))
        window.map()
        self._display.sync()
        desktop = self._screen.desktop
        wait_for(lambda: desktop.activate(window.id) or desktop.front() == window.id, title)
        return window

    def close_window(self, window) -> None:
        window.destroy()
        self._display.sync()

    def move_window(self, id: int, **place: int) -> None:
        before = self._screen.desktop.window(id).box
        self._display.create_resource_object("window", id).configure(**place)
        self._display.sync()
        wait_for(lambda: self._screen.desktop.window(id).box != before, "the window to move")

    def press(self, *keys: str, seconds: float = 0) -> None:
        for key in keys:
            self._screen.desktop.key(key, down=True)
        time.sleep(seconds)
        for key in reversed(keys):
            self._screen.desktop.key(key, down=False)
