"""Random piles on random tables, and what lies where on them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.card_tops import BACK, FACE, PLACE
from solvitaire.capture.vision.pictures import Array, Box
from tools.train_reader import backs, faces
from tools.train_reader.drawing import (
    WIDTH,
    add_figure,
    any_colour,
    artwork,
    as_bytes,
    clouds,
    on_paper,
    paper,
    sized,
    stamp,
)
from tools.train_reader.faces import Face
from tools.train_reader.shapes import line_of_text, one_of

SIDE = 6 * WIDTH
_HEIGHTS = tuple(round(WIDTH * ratio) for ratio in (1.25, 1.33, 1.4, 1.47, 1.57))
_WORDS = ("Game", "Score:", "Undo", "Time:", "Klondike", "Solitaire", "Quit", "About", "Joker", "Moves")


class Laid(NamedTuple):
    """A card or an empty place."""

    kind: int
    box: Box
    face: Face | None = None
    is_first: bool = True
    is_last: bool = True
    """Backs that lie close on each other count as one, from the first's corner to the last's."""


class Supply:
    """Cards are slow to draw, so each is laid on several tables before a new one takes its place."""

    def __init__(self, new_faces: float, rng: Generator) -> None:
        """`new_faces` is the share of the faces that are drawn anew."""
        self._new_faces, self._rng = new_faces, rng
        self._faces: dict[tuple[int, bool], list[Face]] = {}

    def face(self, height: int, plain: bool) -> Face:
        kept = self._faces.setdefault((height, plain), [])
        if len(kept) > 50 and self._rng.random() > self._new_faces:
            return kept[self._rng.integers(len(kept))]
        kept[:] = *kept[-400:], faces.face(height, self._rng, plain=plain)
        return kept[-1]


class Table:
    def __init__(self, supply: Supply, rng: Generator) -> None:
        self.supply, self.rng = supply, rng
        self.height, self.plain = one_of(_HEIGHTS, rng), rng.random() < 0.4
        self.paper = paper(self.height, rng) if self.plain else None
        self.backs = [backs.back(self.height, rng) for _ in range(2)]
        self.picture = self._cloth()
        self.laid: list[Laid] = []
        self.owner = np.full((SIDE, SIDE), -1, np.int16)
        """For each pixel, the number in `laid` of what shows there."""
        self.panels: list[Box] = []
        self.shadow = one_of((0, 0, rng.uniform(0.1, 0.6)), rng), *rng.integers(-1, 6, 2)
        for _ in range(rng.integers(7)):
            self._panel()
        if rng.random() < 0.2:
            self._rows()
        else:
            x, pitch = rng.uniform(-0.3, 0.6), one_of((rng.uniform(1.0, 1.15), rng.uniform(1.05, 1.5)), rng)
            while x < 5.8:
                x += pitch + self._piles(x)
        if rng.random() < 0.15:
            self._panel()
        if rng.random() < 0.25:  # The picture's own edge.
            left, top = rng.integers(30, 120, 2).tolist()
            if rng.random() < 0.6:
                self._panel((left, top))
            for layer, nothing in ((self.picture, 0), (self.owner, -1)):
                layer[:top] = layer[:, :left] = layer[-top:] = layer[:, -left:] = nothing

    def screenshot(self, side: int) -> Array:
        """As a screen of some size shows the table, at times as a JPEG, and then resized to `side`."""
        rng = self.rng
        scale = one_of((1, rng.uniform(0.65, 1), rng.uniform(0.5, 0.8), rng.uniform(0.36, 0.6)), rng)
        small = _resized(self.picture, round(SIDE * scale))
        if scale > 0.5 and rng.random() < 0.2:  # Many programs shrink their cards without smoothing.
            small = cv2.resize(self.picture, small.shape[:2], interpolation=cv2.INTER_NEAREST_EXACT)
        elif rng.random() < 0.3:
            small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.7))
        if rng.random() < 0.4:
            packed = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])[1]
            small = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
        return _resized(small, side)

    def shows(self, number: int, x: int, y: int) -> bool:
        return 0 <= min(x, y) <= max(x, y) < SIDE and self.owner[y, x] == number

    def _cloth(self) -> Array:
        rng, side = self.rng, SIDE // 2
        green, light = rng.uniform((0, 70, 0), (100, 160, 60)), rng.uniform(170, 240) + rng.uniform(0, 15, 3)
        light = one_of((light, np.full(3, rng.uniform(235, 255))), rng)
        colour = one_of((green, green, any_colour(rng), any_colour(rng), any_colour(rng) / 2, light), rng)
        cloth = np.full((side, side, 3), colour, np.float32)
        textures = ((3, 3), 16, 0.6), ((300, 300), 9, 0.4), ((5, 150), 12, 0.15), ((150, 5), 12, 0.1)
        for cells, strength, chance in textures:
            if rng.random() < chance:
                cloth += clouds(side, side, cells, rng) * rng.uniform(0, strength)
        if rng.random() < 0.15:
            cloth += clouds(side, side, (int(rng.integers(5, 40)),) * 2, rng, 3) * rng.uniform(5, 25)
        if rng.random() < 0.1:
            cloth = cloth * 0.6 + cv2.blur(artwork(side, side, rng), (5, 5)) * np.float32(0.4)
        return cv2.resize(as_bytes(cloth), (SIDE, SIDE))

    def _panel(self, at: tuple[int, int] | None = None) -> None:
        """A bar, a button or a dialog, with words or an icon on it. None has the shape of a card."""
        rng = self.rng
        x, y = at or rng.integers(-WIDTH, SIDE, 2).tolist()
        shape = one_of(((9, 0.4), (9, 0.4), (2, 0.4), (0.5, 0.5), (4, 3), (0.4, 9)), rng)
        box = Box(x, y, *(shape * rng.uniform(0.5, 1.2, 2) * WIDTH).astype(int).tolist())
        colour = one_of((np.full(3, rng.uniform(225, 255)), any_colour(rng), self.picture[99, 99] / 2), rng)
        if rng.random() < 0.8:
            cv2.rectangle(self.picture, box, colour.tolist(), cv2.FILLED)
            box.of(self.owner)[:] = -1
        else:
            cv2.rectangle(self.picture, box._replace(height=min(box.height, 45)), any_colour(rng).tolist())
        self.panels.append(box)
        if rng.random() < 0.3:
            side = int(rng.integers(20, 50))
            add_figure(self.picture, Box(x + 6, y + 4, side, side), rng)
            return
        words = " ".join(one_of((one_of(_WORDS, rng), str(rng.integers(60))), rng) for _ in range(9))
        text = sized(line_of_text(words, rng), rng.uniform(0.12, 0.4))[:, : max(1, box.width - 9)]
        stamp(self.picture, text, x + 9, y + rng.uniform(2, 14), 255 * (colour.mean() < 128))

    def _lay(
        self, kind: int, card: Array, x: float, y: float, face: Face | None = None, **ends: bool
    ) -> None:
        rng, box = self.rng, Box(round(x * WIDTH), round(y * WIDTH), WIDTH, self.height)
        opacity, (darkness, right, down), paint = card[..., 3], self.shadow, card[..., :3]
        if kind != PLACE:
            soft = cv2.blur(cv2.copyMakeBorder(opacity, 9, 9, 9, 9, cv2.BORDER_CONSTANT), (7, 7))
            if rng.random() < 0.03:  # It glows.
                stamp(
                    self.picture,
                    cv2.dilate(soft, np.ones((9, 9))),
                    box.x - 9,
                    box.y - 9,
                    255 - any_colour(rng),
                )
            if darkness:
                stamp(self.picture, soft * np.float32(darkness), box.x - 9 + right, box.y - 9 + down, 0)
            if rng.random() < 0.08:  # Programs dim or tint the cards that cannot move, or are chosen.
                paint = paint * np.float32(rng.uniform(0.65, 0.95) + rng.uniform(-0.08, 0.05, 3))
        before = box.of(self.picture)[:30].astype(int)
        stamp(self.picture, opacity, box.x, box.y, paint)
        if (
            kind != PLACE or abs(box.of(self.picture)[:30] - before).max(initial=0) >= 12
        ):  # Or it cannot be seen.
            box.of(self.owner)[:] = len(self.laid)
            self.laid.append(Laid(kind, box, face, **ends))

    def _face(self, x: float, y: float, tries: int = 1) -> Box:
        """Returns where its rank is, or is likely to be. With more tries, large print is likelier."""
        drawn = (self.supply.face(self.height, self.plain) for _ in range(tries))
        face = max(drawn, key=lambda face: face.foot_box is not None)
        self._lay(
            FACE, face.picture if self.paper is None else on_paper(face.picture, self.paper), x, y, face
        )
        return face.rank_box or Box(0, 0, WIDTH // 5, WIDTH // 4)

    def _piles(self, x: float) -> float:
        """Lays piles from the top of the table to its bottom. Returns the extra width that fans took."""
        rng, y, extra = self.rng, self.rng.uniform(-0.3, 0.7), 0.0
        while y < 5.8:
            back, kind, across = one_of(self.backs, rng), rng.random(), 0.0
            if kind < 0.14:
                self._lay(PLACE, backs.empty_place(self.height, rng), x, y)
            elif kind < 0.2:
                y -= rng.random()  # Nothing lies here.
            elif kind < 0.32:
                count, step, rise = (
                    int(rng.integers(1, 7)),
                    rng.uniform(0.02, 0.2),
                    one_of((0, 0, 0, 0.01), rng),
                )
                for n in range(count)[:: one_of((1, -1), rng)]:
                    self._lay(BACK, back, x + n * step, y + n * rise, is_first=n == 0, is_last=n == count - 1)
                across = (count - 1) * step
            elif kind < 0.45:
                room = rng.uniform(-0.02, one_of((0.08, 0.25), rng))
                for _ in range(2):
                    across += max(0.13, self._face(x + across, y, tries=6).right / WIDTH + room)
                self._face(x + across, y)
            else:
                y = self._column(back, x, y)
            extra = max(extra, across)
            y += self.height / WIDTH + rng.uniform(0.05, one_of((0.4, 0.4, 1.3), rng))
        return extra * (rng.random() < 0.85)

    def _column(self, back: Array, x: float, y: float) -> float:
        """Returns the y of its last card."""
        rng = self.rng
        step = one_of((rng.uniform(0.035, 0.1), rng.uniform(0.06, 0.26)), rng)
        count = one_of((0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6), rng)
        for n in range(count):
            self._lay(BACK, back, x, y + n * step, is_first=n == 0, is_last=False)
        if not count and rng.random() < 0.2:  # A thick pile shows the edges of the cards under its top.
            for n in range(rng.integers(1, 4), 0, -1):
                card = self.supply.face(self.height, self.plain).picture
                stamp(self.picture, card[..., 3], (x - n / 80) * WIDTH, (y - n / 80) * WIDTH, card[..., :3])
        y += count * step
        shown = rng.uniform(*one_of(((0.7, 1.3), (1.05, 1.6), (1.2, 2), (1.5, 2.6)), rng))
        for _ in range(one_of((0, 0, 1, 3, 6, 8), rng)):
            y += np.clip(shown * self._face(x, y).bottom / WIDTH, 0.115, 0.75)
        self._face(x, y)
        return float(y)

    def _rows(self) -> None:
        """As in Pyramid and TriPeaks."""
        rng = self.rng
        pitch, step = rng.uniform(1, one_of((1.15, 1.45), rng)), rng.uniform(0.35, 0.85)
        hidden = one_of((0, 0, 0.5, 0.8), rng)
        for row, y in enumerate(np.arange(rng.uniform(0, 0.5), 5, step)):
            for x in np.arange(0.2 + row % 2 * pitch / 2, 5.8, pitch):
                if rng.random() < 0.25:
                    continue
                if rng.random() < hidden:
                    self._lay(BACK, self.backs[0], x, y)
                else:
                    self._face(x, y)


def _resized(picture: Array, side: int) -> Array:
    method = cv2.INTER_AREA if side < len(picture) else cv2.INTER_CUBIC
    return cv2.resize(picture, (side, side), interpolation=method)
