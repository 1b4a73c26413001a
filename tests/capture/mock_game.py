"""A game in the mock window, with painted cards, that behaves as Microsoft's is reported to."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from solvitaire.capture.playing import CaptureNode, NodeOptions
from solvitaire.capture.profiles import Timing, load_profile
from solvitaire.capture.status import Status
from solvitaire.capture.vision import Box
from solvitaire.rules import Action, Shift, start
from solvitaire.rules.moves import DEAL, DRAW, FOUNDATION, RECYCLE
from solvitaire.settings import Settings
from solvitaire.solving import Limits
from tests.capture.mock_window import WINDOW, Button, MockWindow, holds
from tests.capture.vision.painter import CardStyle, Painting

STYLE = CardStyle(width=64)
AT_ONCE = Timing(hold=0, drag=0, linger=0.02, patience=1, longest_wait=60)
"""The mock answers each click before the next picture, so no test depends on these times."""

RESETS, ENDS = "This will reset the current board.", "Warning: This will end your current game."


class MockGame(MockWindow):
    """`sentence` states the challenge. With `late_deal`, Deal shows only when the stock has run out."""

    def __init__(self, deal, language="en", *, sentence="", moves=(), late_deal=False, style=STYLE):
        super().__init__(language, bar=())
        self._sentence, self._late_deal, self._style = sentence, late_deal, style
        self.positions, self._selected = [start(deal)], None
        self.after_move = lambda: None
        self.bar = {"New": self._warn_of_new, "Undo": self.undo, "Retry": self._warn_of_retry}
        for move in moves:
            self.play(move)

    @property
    def position(self):
        return self.positions[-1]

    def play(self, move):
        self.positions.append(self.position.copy())
        self.position.play(move)
        if self.position.goal_met:
            self.show("Challenge complete!", buttons=["Continue"])
        self.after_move()

    def undo(self):
        if self.positions[-2:][0].board_number == self.position.board_number:
            del self.positions[max(len(self.positions) - 1, 1) :]

    def retry(self):
        del self.positions[1:]

    def _warn_of_retry(self):
        self.show(ENDS, buttons={"Cancel": None, "Ok": self.retry})

    def _warn_of_new(self):
        self.show("Start new game", "… counts as a loss …", buttons=["Cancel", "Ok"])

    def texts(self):
        first, now = self.positions[0], self.position
        texts = [self._sentence, "Goal"] * bool(self._sentence) + ["Score", str(now.score)]
        if first.goal.kind == "boards":
            texts += ["Boards", f"{now.boards_cleared}/{first.goal.count}"]
        return [*texts, "Deals left", str(now.deals - 1)] if now.deals else texts

    def buttons(self):
        offered = not self.position.objection(DEAL) and not (self._late_deal and self._draw())
        deal = Button("Deal", Box(700, WINDOW.height - 45, 120, 40), lambda: self.play(DEAL))
        draw = Button("Draw", self._stock(), lambda: self._draw() and self.play(self._draw()))
        return [*super().buttons(), draw, *[deal] * offered]

    def table(self):
        return self._painted()[1]

    def on_table(self, start, end):
        painting, width = self._painted()[0], self._style.width
        size = width, round(width * self._style.height)
        under = [spot for spot, corner in painting.corners.items() if holds(Box(*corner, *size), start)]
        if not under:
            super().on_table(start, end)
            return
        card, selected, self._selected = painting.cards[under[-1]], self._selected, None
        column = int((end[0] / width - 0.8) / self._style.pitch)
        target = FOUNDATION if end[1] < (0.5 + self._style.height) * width else column
        for move in self.position.legal_moves():
            dragged = isinstance(move, Shift) and (move.card, move.target) == (card, target)
            if dragged or (isinstance(move, Action) and set(move.cards) in ({card}, {card, selected})):
                self.play(move)
                return
        self._selected = card

    def _draw(self):
        return next((move for move in (DRAW, RECYCLE) if not self.position.objection(move)), None)

    def _stock(self):
        """What is clicked to draw: the stock, or in Pyramid the button beside it."""
        style, variant = self._style, self.position.variant
        rows = variant.spec.layout.rows
        x, y, width = 0.8, 0.5, 1
        if rows:
            x += (rows[-1] - 1) / 2 * style.pitch + (0.1 if variant.game == "pyramid" else -2.6)
            y += (len(rows) - 1) * style.row_step + style.height + 0.25
            width = 0.8 if variant.game == "pyramid" else 2.9
        return Box(*(round(length * style.width) for length in (x, y, width, style.height)))

    def _painted(self):
        return _paint(self.position.as_deal(), self._style)


@lru_cache(8)
def _paint(deal, style):
    painting = Painting(deal, style)
    picture = np.full((WINDOW.height, WINDOW.width, 3), style.background[::-1], np.uint8)
    part = painting.picture[: WINDOW.height, : WINDOW.width]
    picture[: part.shape[0], : part.shape[1]] = part
    return painting, picture


def node_options(folder, **changes):
    options = NodeOptions(
        profile=load_profile("msc").model_copy(update={"timing": AT_ONCE}),
        settings=Settings(playback_delay=0),
        limits=Limits(threads=1, memory=200 << 20),
        out=folder / "games",
    )
    return replace(options, **changes)


def play(game, folder, /, count=1, **options):
    """Has the node play with the `msc` profile. Returns the stored games, and the messages."""
    notices = []
    with CaptureNode(node_options(folder, **options), Status(notify=notices.append), game) as node:
        return list(node.games(count)), "\n".join(notices)
