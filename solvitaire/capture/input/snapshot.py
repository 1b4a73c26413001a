"""Finds the dialogs and buttons that a profile names, in the window as it is at one moment."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from solvitaire.capture.desktop import Element, Point
from solvitaire.capture.input.templates import find_template
from solvitaire.capture.profiles import Dialog, Press, Profile
from solvitaire.capture.profiles.labels import is_ambiguous
from solvitaire.capture.vision import Box
from solvitaire.capture.window import GameWindow


class _Control(NamedTuple):
    name: str
    id: str
    box: Box
    """In the picture."""
    usable: bool
    path: tuple[int, ...]
    """The way down to it from the root of the tree."""


class Snapshot:
    """The window's picture, dialog and accessibility tree. Its methods raise DesktopError."""

    def __init__(self, window: GameWindow, profile: Profile) -> None:
        self._window, self._profile = window, profile
        self.shot, self.dialog = window.screenshot(), window.dialog()

    def shows(self, dialog: Dialog) -> bool:
        if dialog.window:
            return bool(self.dialog and dialog.window.fullmatch(self.dialog.title))
        if dialog.text:
            return bool(self._named(dialog.text))
        return bool(dialog.picture and find_template(dialog.picture, self.shot.picture))

    def target(
        self, presses: Sequence[Press], dialog: Dialog | None = None, avoid: Box | None = None
    ) -> str | Point | None:
        """The keys, or the point in the picture, of the first press that is there and is safe.

        `dialog` is the one to be answered, if any. In `avoid`, an ambiguous name has its other meaning.
        """
        texts = self._named(dialog.text) if dialog and dialog.text else []
        own = self._buttons_beside(texts[-1], presses) if texts else []
        for press in presses:
            if press.key:
                return press.key
            boxes = []
            if press.button:
                named = self._named(press.button)
                found = [each for each in own if each in named] if texts else self._sure(press.button, avoid)
                boxes = [each.box for each in found]
            elif press.picture and (box := find_template(press.picture, self.shot.picture)):
                boxes = [box]
            for box in boxes:
                if self._is_safe(box.centre, texts):
                    return box.centre
        return None

    def _buttons_beside(self, text: _Control, presses: Sequence[Press]) -> list[_Control]:
        """Those of the smallest group that holds the text and any of the buttons, the nearest first."""
        named = [each for press in presses if press.button for each in self._named(press.button)]
        shared = {each: _shared_groups(each, text) for each in named}
        own = [each for each in named if shared[each] == max(shared.values())]
        return sorted(own, key=lambda each: math.dist(each.box.centre, text.box.centre))

    def _sure(self, button: re.Pattern[str], avoid: Box | None) -> list[_Control]:
        """The last in the tree comes first, as it is on top. An ambiguous name must be on one button only."""
        named = [each for each in self._controls[::-1] if button.fullmatch(each.name)]
        plain = [each for each in named if not is_ambiguous(each.name, self._profile.labels)]
        rest = [each for each in named if not (avoid and _holds(avoid, each.box.centre))]
        # A button and the text inside it may both have the name.
        alone = all(_holds(rest[-1].box, each.box.centre) for each in rest)
        return [each for each in plain or rest * alone if each.usable]

    def _is_safe(self, point: Point, texts: list[_Control]) -> bool:
        """Not on the window's frame, in an advert or on a purchase, whatever the button there calls itself.

        An offer's own title does not count, or it could never be declined.
        """
        never = self._profile.never_press
        forbidden = never is not None and any(
            never.fullmatch(each.id) or (never.fullmatch(each.name) and each not in texts)
            for each in self._controls
            if _holds(each.box, point)
        )
        return _holds(self.shot.box._replace(x=0, y=0), point) and not forbidden

    def _named(self, pattern: re.Pattern[str]) -> list[_Control]:
        return [each for each in self._controls if each.usable and pattern.fullmatch(each.name)]

    @cached_property
    def _controls(self) -> list[_Control]:
        tree = self._window.tree()
        return [each for each in self._flatten(tree, ()) if each.box.width > 0] if tree else []

    def _flatten(self, element: Element, path: tuple[int, ...]) -> Iterator[_Control]:
        box = element.box._replace(x=element.box.x - self.shot.box.x, y=element.box.y - self.shot.box.y)
        yield _Control(" ".join(element.name.split()), element.id, box, element.usable, path)
        for number, child in enumerate(element.children):
            yield from self._flatten(child, (*path, number))


def _shared_groups(one: _Control, other: _Control) -> int:
    return sum(takewhile(bool, map(int.__eq__, one.path, other.path)))


def _holds(box: Box, point: Point) -> bool:
    return box.x <= point[0] < box.right and box.y <= point[1] < box.bottom
