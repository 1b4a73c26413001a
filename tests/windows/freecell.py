"""A FreeCell program for the node to play. Its window is a Windows program, and its rules run here."""

import pickle
import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from solvitaire.rules import Shift, Variant, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.moves import CELL, FOUNDATION
from tests.capture.vision.painter import CardStyle, Painting
from tests.windows.wine import PYTHON, Program

STYLE = CardStyle(faces="large", width=70)
WIDTH, HEIGHT = 798, 760
CARD_HEIGHT = STYLE.width * STYLE.height


class FreeCell(Program):
    """Cards are dragged, Ctrl+Z takes a move back, and Ctrl+N gives the next of `deals`."""

    def __init__(self, pc, *deals):
        self._deals, self._held, self._calls, self._writing = list(deals), None, 0, threading.Lock()
        self.games = []
        """For each game, its positions so far."""
        self.presses = []
        """What the window got, such as `button down` and `key up`."""
        window = Path(__file__).with_name("win32_window.py")
        super().__init__(pc, PYTHON, f"Z:{window}", WIDTH, HEIGHT)
        self._deal()
        self._await_calls()

    @property
    def position(self):
        return self.games[-1][-1]

    def call(self, name):
        self._send(name)
        self._await_calls()

    def on_line(self, line):
        match line.split():
            case ["button", "down", x, y]:
                self._held = self._card_at(int(x), int(y))
            case ["button", "up", x, y]:
                self._drop(_place_at(int(x), int(y)))
            case ["key", "down", code, "ctrl"] if int(code) == ord("N"):
                self._deal()
            case ["key", "down", code, "ctrl"] if int(code) == ord("Z") and len(self.games[-1]) > 1:
                self.games[-1].pop()
                self._draw()
        if line.startswith(("button", "key")):
            self.presses.append(" ".join(line.split()[:2]))

    def _deal(self):
        self.games.append([start(self._deals.pop(0))])
        self._draw()

    def _card_at(self, x, y):
        """The uppermost there, with its place."""
        for spot, (left, top) in reversed(self._painting.corners.items()):
            if 0 <= x - left < STYLE.width and 0 <= y - top < CARD_HEIGHT:
                return self._painting.cards[spot], _place_at(x, y)
        return None

    def _drop(self, target):
        held, self._held = self._held, None
        if held and not self.position.objection(move := Shift(*held, target)):
            after = self.position.copy()
            after.play(move)
            self.games[-1].append(after)
            self._draw()

    def _draw(self):
        self._painting = Painting(self.position.as_deal(), STYLE)
        painted = self._painting.picture[:HEIGHT, :WIDTH]
        picture = np.full((HEIGHT, WIDTH, 3), STYLE.background[::-1], np.uint8)
        picture[: len(painted)] = painted
        self.picture = picture
        self._send("show", WIDTH, HEIGHT, cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA).tobytes())

    def _send(self, *call):
        with self._writing:
            self._calls += 1
            pickle.dump(call, self.stdin)
            self.stdin.flush()

    def _await_calls(self):
        self.expect(rf"(?s)(done.*?){{{self._calls}}}")


def _place_at(x, y):
    columns = _column_corners()
    if y < columns[0][1]:
        return CELL if x < WIDTH / 2 else FOUNDATION
    return min(range(len(columns)), key=lambda number: abs(columns[number][0] + STYLE.width / 2 - x))


@cache
def _column_corners():
    corners = Painting(shuffled(Variant.FREECELL, 1), STYLE).corners
    return [corner for spot, corner in corners.items() if spot.depth == 0]
