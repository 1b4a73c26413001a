"""A desktop in memory with one window, whose buttons and dialogs have Microsoft's labels.

The labels are real. Which buttons a dialog has, and how the tree is nested, is made up.
"""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.desktop import Element, Window
from solvitaire.capture.vision import Box

with Path(__file__).with_name("msc_labels.tsv").open(encoding="utf-8") as file:
    LABELS = {row["en"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
LANGUAGES = "en", "de", "es", "fr", "it"

WINDOW = Box(40, 60, 900, 640)
MIDDLE = Box(150, 90, 600, 400)


class Button(NamedTuple):
    name: str
    """In English."""
    box: Box
    action: Callable[[], object] | None = None


class MockDialog(NamedTuple):
    texts: tuple[str, ...]
    buttons: list[Button]
    box: Box


def holds(box, point):
    return box.x <= point[0] < box.right and box.y <= point[1] < box.bottom


class MockWindow:
    """Boxes are in the window's own pixels. With `flat`, a dialog is no group of its own in the tree."""

    capture_method = "memory"

    def __init__(self, language="en", bar=("New", "Undo Board", "Undo"), *, flat=False):
        self.language, self._flat = language, flat
        self.bar = dict.fromkeys(bar)
        """Each button's action."""
        self.dialogs: list[MockDialog] = []
        self.pressed: list[str] = []
        """Keys, buttons by their English names, and `nothing` for a click beside the buttons of a dialog."""
        self._pointer = self._down_at = 0, 0
        self._keys = []

    def show(self, *texts, buttons=(), box=MIDDLE):
        """Opens a modal dialog, which each of its buttons closes. `buttons` may give their actions."""
        actions = buttons if isinstance(buttons, dict) else dict.fromkeys(buttons)
        row = [
            Button(name, Box(box.x + 10 + 130 * place, box.bottom - 50, 120, 40), action)
            for place, (name, action) in enumerate(actions.items())
        ]
        self.dialogs.append(MockDialog(texts, row, box))

    def label(self, english):
        text = LABELS[english][self.language] if english in LABELS else english
        return text.replace("…", "and so on").replace("%0", "1")

    def buttons(self):
        return [
            Button(name, Box(10 + 130 * place, WINDOW.height - 45, 120, 40), action)
            for place, (name, action) in enumerate(self.bar.items())
        ]

    def texts(self):
        """Those of the top bar."""
        return []

    def table(self):
        return np.full((WINDOW.height, WINDOW.width, 3), 60, np.uint8)

    def on_table(self, start, end):
        """A click or a drag that met no button."""
        self.pressed.append("nothing")

    # What follows is the `Desktop` interface.

    def tree(self, id):
        def element(name, box):
            return Element(self.label(name), box=box._replace(x=box.x + WINDOW.x, y=box.y + WINDOW.y))

        def pressable(button):
            text = element(button.name, button.box)
            return text._replace(children=(text,))

        top = [element(text, Box(100 * place, 0, 90, 12)) for place, text in enumerate(self.texts())]
        children = [*top, Element("", children=tuple(map(pressable, self.buttons())))]
        for texts, buttons, box in self.dialogs:
            lines = [element(text, box._replace(y=box.y + 20 * n, height=20)) for n, text in enumerate(texts)]
            parts = *lines, *map(pressable, buttons)
            children += parts if self._flat else [element(texts[0], box)._replace(children=parts)]
        frame = element("Close", Box(WINDOW.width - 40, -30, 40, 30))
        return Element("Solitaire & Casual Games", box=WINDOW, children=(*children, frame))

    def grab(self, box):
        picture = self.table().copy()
        for dialog in self.dialogs:
            cv2.rectangle(picture, dialog.box, (70, 40, 30), cv2.FILLED)
        return picture

    def button(self, *, down):
        point = self._pointer[0] - WINDOW.x, self._pointer[1] - WINDOW.y
        if down:
            self._down_at = point
            return
        buttons = self.dialogs[-1].buttons if self.dialogs else self.buttons()
        if hit := next((button for button in buttons if holds(button.box, point)), None):
            self.pressed.append(hit.name)
            del self.dialogs[-1:]
            if hit.action:
                hit.action()
        elif self.dialogs:
            self.pressed.append("nothing")
        else:
            self.on_table(self._down_at, point)

    def key(self, key, *, down):
        if down:
            self._keys.append(key)
        elif self._keys:
            self.pressed.append("+".join(self._keys))
            self._keys = []

    def move(self, point):
        self._pointer = point

    def pointer(self):
        return self._pointer

    def is_down(self, key):
        return False

    def window(self, id):
        return Window(1, "Solitaire & Casual Games", "ApplicationFrameWindow", WINDOW, 0)

    def windows(self):
        return [self.window(1)]

    def front(self):
        return 1

    def window_at(self, point):
        return 1

    def bounds(self):
        return Box(0, 0, 1920, 1080)

    def scaling(self, id):
        return 1

    def activate(self, id):
        pass

    def close(self):
        pass
