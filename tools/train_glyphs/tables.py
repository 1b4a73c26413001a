"""Training data for the corner network: random piles on random tables, with the corners that show."""

from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision import scaling
from solvitaire.capture.vision.corners import SHRINK
from solvitaire.capture.vision.pictures import Array, Box
from tools.train_glyphs import cards
from tools.train_glyphs.cards import WIDTH, any_colour, clouds, stamp
from tools.train_glyphs.examples import degraded
from tools.train_glyphs.shapes import one_of

FACE, BACK, PLACE, END = range(4)
_SIDE = 6 * WIDTH


class Supply(NamedTuple):
    faces: list[Array]
    plain_faces: list[Array]
    backs: list[Array]
    places: list[Array]

    @classmethod
    def drawn(cls, count: int, rng: Generator) -> "Supply":
        kinds = (
            (cards.face, count),
            (partial(cards.face, plain=True), count // 2),
            (cards.back, count // 2),
            (cards.empty_place, count // 4),
        )
        return cls(*([draw(rng) for _ in range(number + 1)] for draw, number in kinds))


class Table:
    def __init__(self, supply: Supply, rng: Generator) -> None:
        self.supply, self.rng = supply, rng
        self.faces = supply.plain_faces if rng.random() < 0.25 else supply.faces
        self.picture = self._cloth()
        self.owner = np.zeros((_SIDE, _SIDE), np.int32)
        """For each pixel, the number of the last thing that was laid on it."""
        self.laid = 0
        self.corners: list[tuple[int, int, int, int]] = []
        """The kind, the x and y, and the number of its card."""
        self.shadow = one_of((0, 0, rng.uniform(0.1, 0.6)), rng), *rng.integers(-1, 4, 2)
        for _ in range(rng.integers(7)):
            self._panel()
        if rng.random() < 0.25:
            self._rows()
        else:
            x, pitch = rng.uniform(-0.3, 0.6), one_of((rng.uniform(1.01, 1.15), rng.uniform(1.05, 1.5)), rng)
            while x < 5.8:
                x += pitch + self._piles(x)
        if rng.random() < 0.15:
            self._panel()
        if rng.random() < 0.25:  # The picture's own edge.
            left, top = rng.integers(20, 80, 2).tolist()
            if rng.random() < 0.6:
                self._panel((left, top))
            for layer in (self.picture, self.owner):
                layer[:top] = layer[:, :left] = layer[-top:] = layer[:, -left:] = 0

    def example(self) -> tuple[Array, Array]:
        """The picture as the network would get it from a screenshot, and rows of kind, x and y."""
        side = round(_SIDE * scaling.WIDTH / SHRINK / WIDTH * self.rng.uniform(0.9, 1.14))
        picture = self.picture.clip(0, 255).astype(np.uint8)
        shown = [corner[:3] for corner in self.corners if self._shows(*corner)]
        corners = np.reshape(shown, (-1, 3)) * (1, side / _SIDE, side / _SIDE)
        return degraded(picture, one_of((1, self.rng.uniform(0.5, 1)), self.rng), side, self.rng), corners

    def _shows(self, kind: int, x: int, y: int, number: int) -> bool:
        inward = {FACE: (1, 7), END: (-2, -7)}.get(kind, (1,))
        return all(
            0 <= min(x, y) + n <= max(x, y) + n < _SIDE and self.owner[y + n, x + n] == number for n in inward
        )

    def _cloth(self) -> Array:
        rng = self.rng
        green = rng.uniform((0, 70, 0), (100, 160, 60))
        colour = one_of(
            (
                green,
                green,
                any_colour(rng),
                any_colour(rng) / 2,
                rng.uniform(170, 240) + rng.uniform(0, 15, 3),
            ),
            rng,
        )
        cloth = np.full((_SIDE, _SIDE, 3), colour, np.float32)
        for cells, strength, chance in (
            ((3, 3), 16, 0.6),
            ((300, 300), 9, 0.4),
            ((5, 150), 12, 0.15),
            ((150, 5), 12, 0.1),
        ):
            if rng.random() < chance:
                cloth += clouds(_SIDE, _SIDE, cells, rng) * rng.uniform(0, strength)
        if rng.random() < 0.15:
            cloth += clouds(_SIDE, _SIDE, (int(rng.integers(5, 40)),) * 2, rng, 3) * rng.uniform(5, 25)
        if rng.random() < 0.08:
            cloth = cloth * 0.6 + cv2.blur(cards.artwork(_SIDE, _SIDE, rng), (9, 9)) * np.float32(0.4)
        return cloth.clip(0, 255)

    def _panel(self, at: tuple[int, int] | None = None) -> None:
        """A bar, a button or a dialog, with words on it. None has the shape of a card."""
        rng = self.rng
        x, y = at or rng.integers(-WIDTH, _SIDE, 2).tolist()
        width, height = one_of(
            ((9, 0.4), (9, 0.4), (2, 0.4), (0.5, 0.5), (4, 3), (0.4, 9)), rng
        ) * rng.uniform(0.5, 1.2, 2)
        box = Box(x, y, round(width * WIDTH), round(height * WIDTH))
        colour = one_of((np.full(3, rng.uniform(225, 255)), any_colour(rng), self.picture[99, 99] / 2), rng)
        if rng.random() < 0.8:
            box.of(self.picture)[:] = colour
            box.of(self.owner)[:] = 0
        else:
            cv2.rectangle(self.picture, box._replace(height=min(box.height, 30)), any_colour(rng).tolist())
        pen, size = (255.0 * (colour.mean() < 128),) * 3, rng.uniform(0.35, 0.9)
        words = "".join(
            rng.choice(list("AKQJ0123456789 Game Score Undo: "), max(1, int(box.width / 22 / size)))
        )
        cv2.putText(
            text := np.zeros((40, box.width), np.uint8), words, (6, 22), int(rng.integers(5)), size, 255
        )
        stamp(self.picture, text, x, y, np.array(pen))

    def _lay(self, card: Array, x: float, y: float, *kinds: int) -> None:
        rng, box = self.rng, Box(round(x * WIDTH), round(y * WIDTH), WIDTH, len(card))
        opacity, (darkness, right, down), paint = card[..., 3], self.shadow, card[..., :3]
        if PLACE not in kinds:
            glows = rng.random() < 0.03
            if darkness or glows:
                soft = cv2.blur(np.pad(opacity, 6), (5, 5))
                if glows:
                    stamp(
                        self.picture,
                        cv2.dilate(soft, np.ones((6, 6))),
                        box.x - 6,
                        box.y - 6,
                        255 - any_colour(rng),
                    )
                stamp(self.picture, soft * darkness, box.x - 6 + right, box.y - 6 + down, 0)
            if rng.random() < 0.08:  # Programs dim or tint the cards that cannot move, or are chosen.
                paint = paint * (rng.uniform(0.72, 0.95) + rng.uniform(-0.08, 0.05, 3))
        before = box.of(self.picture)[:20].copy()
        stamp(self.picture, opacity, box.x, box.y, paint)
        if abs(box.of(self.picture)[:20] - before).max(initial=0) < 12:
            return  # It is too faint to be seen.
        self.laid += 1
        box.of(self.owner)[:] = self.laid
        self.corners += [
            (kind, *((box.right, box.bottom) if kind == END else box[:2]), self.laid) for kind in kinds
        ]

    def _face(self, x: float, y: float, height: int) -> None:
        self._lay(cv2.resize(one_of(self.faces, self.rng), (WIDTH, height)), x, y, FACE, END)

    def _piles(self, x: float) -> float:
        """Lays piles from the top of the table to its bottom. Returns the extra width that fans took."""
        rng, y, extra = self.rng, self.rng.uniform(-0.3, 0.7), 0.0
        while y < 5.8:
            back, kind = one_of(self.supply.backs, rng), rng.random()
            if kind < 0.14:
                self._lay(back := one_of(self.supply.places, rng), x, y, PLACE)
            elif kind < 0.2:
                back = back[: rng.integers(len(back))]  # Nothing lies here.
            elif kind < 0.34:
                count, step = int(rng.integers(1, 7)), rng.uniform(0.02, 0.2)
                rise = one_of((0, 0, 0, 0.01), rng)
                for n in range(count)[:: one_of((1, -1), rng)]:
                    self._lay(back, x + n * step, y + n * rise, *[BACK] * (n == 0), *[END] * (n == count - 1))
                extra = max(extra, (count - 1) * step)
            elif kind < 0.42:
                step = rng.uniform(0.15, 0.5)
                for n in range(3):
                    self._face(x + n * step, y, len(back))
                extra = max(extra, 2 * step)
            else:
                y = self._column(back, x, y)
            y += len(back) / WIDTH + rng.uniform(0.05, one_of((0.4, 0.4, 1.3), rng))
        return extra * (rng.random() < 0.85)

    def _column(self, back: Array, x: float, y: float) -> float:
        """Returns the y of its last card."""
        rng = self.rng
        step = one_of((rng.uniform(0.035, 0.1), rng.uniform(0.06, 0.26)), rng)
        backs = one_of((0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6), rng)
        for n in range(backs):
            self._lay(back, x, y + n * step, *[BACK] * (n == 0))
        if not backs and rng.random() < 0.2:  # A thick pile shows the edges of the cards under its top.
            for n in range(rng.integers(1, 4), 0, -1):
                self._lay(cv2.resize(one_of(self.faces, rng), back.shape[1::-1]), x - n / 80, y - n / 80)
        ys = (
            y
            + backs * step
            + rng.uniform(0.16, one_of((0.3, 0.6, 0.6), rng)) * np.arange(one_of((1, 1, 2, 4, 7), rng))
        )
        for each in ys:
            self._face(x, each, len(back))
        return float(ys[-1])

    def _rows(self) -> None:
        """As in Pyramid and TriPeaks."""
        rng, back = self.rng, one_of(self.supply.backs, self.rng)
        pitch, step, hidden = (
            rng.uniform(1, one_of((1.15, 1.45), rng)),
            rng.uniform(0.35, 0.85),
            one_of((0, 0, 0.5, 0.8), rng),
        )
        for row, y in enumerate(np.arange(rng.uniform(0, 0.5), 5, step)):
            for x in np.arange(0.2 + row % 2 * pitch / 2, 5.8, pitch):
                if rng.random() < 0.25:
                    continue
                if rng.random() < hidden:
                    self._lay(back, x, y, BACK, END)
                else:
                    self._face(x, y, len(back))
