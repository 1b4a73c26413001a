"""The interface of a desktop. Coordinates are physical pixels of the whole screen."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from solvitaire.capture.vision import Box, Picture

Point = tuple[int, int]


class DesktopError(Exception):
    """The desktop cannot be used, or not at this moment. The message says why."""


class NoAccessibility(DesktopError):
    """The system's accessibility service does not work, so no window has a tree."""


class Window(NamedTuple):
    id: int
    title: str
    kind: str
    """Its window class."""
    box: Box
    """Its client area. Empty while it is minimised."""
    owner: int
    """The window whose dialog it is, or 0."""


class Element(NamedTuple):
    """A node of a window's accessibility tree (UI Automation)."""

    name: str
    id: str = ""
    box: Box = Box(0, 0, 0, 0)
    children: tuple["Element", ...] = ()
    usable: bool = True
    """Whether it is on the screen and not greyed out."""

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Desktop(Protocol):
    """`pointer` and `is_down` are called under a lock, mostly from a thread of their own."""

    def windows(self) -> list[Window]: ...

    def window(self, id: int) -> Window | None:
        """None if it has closed."""

    def front(self) -> int:
        """The window that has the keyboard focus, or 0."""

    def window_at(self, point: Point) -> int:
        """The window that a click there would go to, or 0."""

    def activate(self, id: int) -> None:
        """Asks for the window to be restored and brought to the front."""

    def scaling(self, id: int) -> float:
        """1 at 96 pixels to the inch."""

    def bounds(self) -> Box:
        """The bounding box of all the monitors."""

    def grab(self, box: Box) -> Picture: ...

    @property
    def capture_method(self) -> str:
        """How the screen is being copied."""

    def tree(self, id: int) -> Element | None:
        """The window's accessibility tree, or None if there is none. Raises DesktopError."""

    def pointer(self) -> Point: ...

    def is_down(self, key: str) -> bool:
        """On Windows, also whether it was pressed since the last call: a busy node must not miss a tap."""

    def move(self, point: Point) -> None: ...

    def button(self, *, down: bool) -> None: ...

    def key(self, key: str, *, down: bool) -> None: ...

    def close(self) -> None: ...
