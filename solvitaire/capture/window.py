"""Finds the game's window and its dialogs, and takes screenshots of it."""

from collections.abc import Callable
from typing import NamedTuple

from solvitaire.capture.desktop import Desktop, DesktopError, Element, NoAccessibility, Point, Window
from solvitaire.capture.profiles import Profile
from solvitaire.capture.vision import Box, Picture

_MAX_DIALOG_DEPTH = 4


class WindowUnavailable(DesktopError):
    """The game cannot be seen or reached just now."""


class Screenshot(NamedTuple):
    box: Box
    """Where on the screen the picture was taken."""
    picture: Picture

    def on_screen(self, point: Point) -> Point:
        return self.box.x + point[0], self.box.y + point[1]


class GameWindow:
    def __init__(
        self, desktop: Desktop, profile: Profile, notify: Callable[[str], None] = lambda _: None
    ) -> None:
        self.desktop, self._profile, self._notify = desktop, profile, notify
        self.id = 0
        self._told_of_no_tree = False

    def find(self) -> Window:
        """The window found last, while it still matches the profile. Raises WindowUnavailable."""
        window = self.desktop.window(self.id) if self.id else None
        if not (window and self._is_game(window)):
            front = self.desktop.front()
            games = sorted(filter(self._is_game, self.desktop.windows()), key=lambda each: each.id != front)
            if not games:
                raise WindowUnavailable(f"no window has the title '{self._profile.title.pattern}'")
            window, self.id = games[0], games[0].id
        return window

    def box(self) -> Box:
        """The part of the window that is on the screen. Raises WindowUnavailable."""
        box, screen = self.find().box, self.desktop.bounds()
        x, y = max(box.x, screen.x), max(box.y, screen.y)
        box = Box(x, y, min(box.right, screen.right) - x, min(box.bottom, screen.bottom) - y)
        if min(box.width, box.height) <= 0:
            raise WindowUnavailable("the game's window is minimised or off the screen")
        return box

    def screenshot(self) -> Screenshot:
        """Raises DesktopError."""
        box = self.box()
        return Screenshot(box, self.desktop.grab(box))

    def dialog(self) -> Window | None:
        """The game's dialog, if one is in front. Raises WindowUnavailable if another program is."""
        front = owner = self.desktop.front()
        if front and front == self.id:
            return None
        for _ in range(_MAX_DIALOG_DEPTH):
            window = self.desktop.window(owner) if owner else None
            if (owner := window.owner if window else 0) and owner == self.id:
                return self.desktop.window(front)
        raise WindowUnavailable("the game's window is not in front")

    def tree(self) -> Element | None:
        """Raises DesktopError if the window does not answer."""
        try:
            return self.desktop.tree(self.id)
        except NoAccessibility as error:
            if not self._told_of_no_tree:
                self._told_of_no_tree = True
                self._notify(f"No button, dialog or challenge can be read by its name, since {error}")
            return None

    def _is_game(self, window: Window) -> bool:
        profile = self._profile
        named = profile.title.fullmatch(window.title) and profile.window_class.fullmatch(window.kind)
        return bool(named) and not window.owner
