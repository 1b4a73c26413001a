"""Random faces, with what the network should say of each. Most are invented."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.rules.cards import KING, RANKS, SUITS
from tools.train_reader import decks
from tools.train_reader.drawing import (
    WIDTH,
    add_border,
    add_figure,
    any_colour,
    artwork,
    deck_card,
    filled,
    finished,
    on_paper,
    paper,
    sized,
    stamp,
)
from tools.train_reader.shapes import one_of, suit_shape, text_shape

_JACK = 10
_OTHER_LETTERS = "BBDDVVRRTTCFHNMPWY"

_PIPS = (
    ((1, 0.5),),
    ((1, 0), (1, 1)),
    ((1, 0), (1, 0.5), (1, 1)),
    *(
        (
            *((across, down) for across in (0, 2) for down in np.linspace(0, 1, rows)),
            *((1, down) for down in middle),
        )
        for rows, middle in (
            (2, ()),
            (2, (0.5,)),
            (3, ()),
            (3, (0.25,)),
            (3, (0.25, 0.75)),
            (4, (0.5,)),
            (4, (0.17, 0.83)),
        )
    ),
)
"""For each rank up to the ten: which of three columns each pip is in, and how far down."""


class Face(NamedTuple):
    picture: Array
    """With opacity."""
    rank: int
    """From 0 for the ace. After the king comes any other letter."""
    suit: int
    rank_box: Box | None = None
    suit_box: Box | None = None
    foot_box: Box | None = None
    """Of a suit at the bottom left, as in large print. The boxes are known only on an invented face."""


def face(height: int, rng: Generator, *, plain: bool = False) -> Face:
    """A plain one is pure white and may have hardly any outline, so that little parts it from the next."""
    rank, suit = int(rng.integers(KING)), int(rng.integers(len(SUITS)))
    if rng.random() < 0.25:  # Court cards are the hardest.
        rank = int(rng.integers(_JACK, KING))
    if plain or rng.random() > 0.2:
        return _Invented(height, KING if rng.random() < 0.03 else rank, suit, rng, plain).face()
    deck = one_of(decks.TRAINING + decks.FOREIGN * (0 < rank < _JACK), rng)
    return Face(on_paper(deck_card(deck, KING * suit + rank, height), paper(height, rng)), rank, suit)


def _ink(suit: str, rng: Generator) -> Array:
    if suit in "cd" and rng.random() < 0.04:  # A four-colour deck.
        return rng.uniform(*(((0, 100, 0), (60, 170, 50)) if suit == "c" else ((170, 0, 0), (255, 120, 50))))
    if suit in "dh":
        return np.append(
            rng.uniform(0, one_of((30, 30, 95), rng), 2), rng.uniform(one_of((135, 190), rng), 255)
        )
    return np.asarray(one_of((0, 1, 1, 2), rng) * (rng.uniform(0, 30) + rng.uniform(0, (25, 10, 8))))


class _Invented:
    def __init__(self, height: int, rank: int, suit: int, rng: Generator, plain: bool) -> None:
        self.rank, self.suit, self.rng, self.plain = rank, suit, rng, plain
        self.paper = filled(WIDTH, height, 255) if plain else paper(height, rng)
        self.card = self.paper.copy()
        self.ink, self.pip = _ink(SUITS[suit], rng), suit_shape(SUITS[suit], rng)
        self.letter = text_shape(RANKS[rank] if rank < KING else one_of(_OTHER_LETTERS, rng), rng)
        self.finish = one_of(("flat",) * 11 + ("shaded", "shaded", "outlined", "shadowed"), rng)

    def face(self) -> Face:
        rng, radius = self.rng, WIDTH * self.rng.uniform(0, 0.13)
        if rng.random() < 0.07:
            self._watermark()
        self._body()
        if rng.random() < 0.2 and not self.plain:
            add_border(self.card, radius, WIDTH * rng.uniform(0, one_of((0.04, 0.16), rng)), rng)
        boxes = self._corners()
        return Face(
            finished(self.card, radius, rng, faint=self.plain and rng.random() < 0.6),
            self.rank,
            self.suit,
            *boxes,
        )

    def _print(self, on: Array, shape: Array, x: float, y: float, ink: Array) -> Box:
        rng, paint = self.rng, ink
        if self.finish == "shadowed":
            stamp(on, cv2.blur(np.pad(shape, 2), (3, 3)) // 2, x - 1, y - 0.5, 60)
        elif self.finish == "outlined":
            rim = cv2.dilate(np.pad(shape, 1), np.ones((3, 3), np.uint8))
            stamp(on, rim, x - 1, y - 1, one_of((0, 0, 255, np.array((40, 170, 210))), rng))
        if self.finish in ("shaded", "outlined"):
            paint = ink + np.linspace(rng.uniform(-50, 85), rng.uniform(-50, 85), len(shape))[:, None, None]
        return stamp(on, shape, x, y, paint)

    def _watermark(self) -> None:
        marked = self.card.copy()
        add_figure(marked, Box(0, 0, WIDTH, len(marked)), self.rng)
        share = self.rng.uniform(0.08, 0.3)
        self.card[:] = self.paper[:] = cv2.addWeighted(marked, share, self.card, 1 - share, 0)

    def _body(self) -> None:
        """Pips, one large sign or a picture, and at times a frame."""
        rng, card, uniform = self.rng, self.card, self.rng.uniform
        x, y = (WIDTH * uniform((0.03, 0.03), (0.26, one_of((0.14, 0.24), rng)))).astype(int).tolist()
        inner, kind = Box(x, y, WIDTH - 2 * x, len(card) - 2 * y), rng.random()
        is_court = self.rank >= _JACK
        if not is_court and kind < 0.68:
            self._pips()
        elif kind < 0.12 or (not is_court and kind < 0.9):
            shape = sized(one_of((self.pip, self.pip, self.letter), rng), uniform(0.4, 0.9), 0.95)
            left = one_of((0.5, uniform(0.45, 0.7)), rng) * WIDTH - shape.shape[1] / 2
            self._print(card, shape, left, WIDTH * uniform(0.3, 0.6), self.ink)
        else:
            if rng.random() < 0.5:
                picture = artwork(inner.width, inner.height, rng) * uniform(0.7, 1)
                inner.of(card)[:] = picture if rng.random() < 0.8 else any_colour(rng) / 2 + picture / 2
            else:
                if rng.random() < 0.25:
                    inner.of(card)[:] = 255 - any_colour(rng) * uniform(0.1, 0.8)
                left, top = (WIDTH * uniform((0.05, 0.01), (0.35, 0.3))).astype(int).tolist()
                add_figure(
                    card, Box(left, top, int(WIDTH * uniform(0.4, 0.85)), int(WIDTH * uniform(0.7, 1.2))), rng
                )
            if rng.random() < 0.8:
                shape = sized(self.pip, uniform(0.14, 0.27))
                left = one_of((uniform(0.11, 0.3), uniform(0.17, 0.3), uniform(0.55, 0.7)), rng) * WIDTH
                if rng.random() < 0.8:
                    stamp(card, cv2.dilate(np.pad(shape, 3), np.ones((7, 7))), left - 3, y, self.paper[9, 9])
                self._print(card, shape, left, y + 3, self.ink)
        if rng.random() < (0.5 if is_court else 0.15):
            cv2.rectangle(
                card, inner, one_of((self.ink, any_colour(rng)), rng).tolist(), int(rng.integers(1, 3))
            )

    def _pips(self) -> None:
        uniform = self.rng.uniform
        shape = sized(self.pip, uniform(0.14, 0.3) if self.rank else uniform(0.2, 0.7))
        top, spread = WIDTH * uniform(0.06, one_of((0.25, 0.42), self.rng)), uniform(0.14, 0.28)
        # Decks differ in how they lay their pips out, so the rank must not be read from them.
        for column, down in _PIPS[self.rank and one_of((self.rank, self.rng.integers(1, _JACK)), self.rng)]:
            x = WIDTH * (0.5 + (column - 1) * spread) - shape.shape[1] / 2
            y = top + down * (len(self.card) - 2 * top - len(shape))
            self._print(self.card, shape[::-1] if down > 0.5 else shape, x, y, self.ink)

    def _corners(self) -> tuple[Box, Box | None, Box | None]:
        """Prints the ranks and the small suits, and returns the boxes that `Face` has."""
        rng, uniform, card = self.rng, self.rng.uniform, self.card
        size = uniform(0.1, 0.21) if rng.random() < (0.45 if self.plain else 0.62) else uniform(0.2, 0.4)
        is_text = self.plain and rng.random() < 0.4  # A web page does not narrow its 10 as a card maker does.
        if is_text:
            size = uniform(0.11, 0.28)
            rank = sized(self.letter, size, 0.48, uniform(0.9, 1.2))
        else:
            stretch = one_of((uniform(0.45, 0.85), uniform(0.7, 1.25), uniform(0.7, 1.25)), rng)
            rank = sized(self.letter, size, min(0.48, size * uniform(0.6, 1.5)), stretch)
        pip = self.pip if rng.random() < 0.7 else suit_shape(SUITS[self.suit], rng)
        small = sized(pip, np.clip(size * uniform(0.45, 1.15), 0.075, 0.36), stretch=uniform(0.68, 1.12))
        x, y = WIDTH * uniform((0.008, 0.005), one_of(((0.04, 0.05), (0.08, 0.1), (0.16, 0.14)), rng))
        column = max(rank.shape[1], small.shape[1], size * WIDTH * uniform(0.3, 1.1))
        left, small_left = (x + (column - each.shape[1]) / 2 for each in (rank, small))
        if is_text or rng.random() < 0.3:
            left = small_left = x
        level = y + (len(rank) - len(small)) * uniform(0, 0.7)
        under = small_left, y + len(rank) + WIDTH * uniform(-0.012, one_of((0.03, 0.07), rng))
        right, beside = (WIDTH - x - small.shape[1], level), (left + rank.shape[1] + uniform(0, 8), level)
        suits = one_of(
            ([under],) * 5 + ([under, right], [right], [right]) + ([beside],) * (1 + 3 * is_text), rng
        )
        if 0 < self.rank < _JACK and rng.random() < 0.02:
            suits = []
        has_four = right not in suits and size < 0.25 and rng.random() < 0.2
        turns = (card, card[::-1, ::-1])[: 1 + (rng.random() < 0.75)]
        if rng.random() < 0.85 or size > 0.2:  # The picture makes room.
            ends = [(left + rank.shape[1], y + len(rank))] + [
                (a + small.shape[1], b + len(small)) for a, b in suits
            ]
            for turned in turns:
                for corner, (end_x, end_y) in zip([(0, 0), *suits], ends, strict=True):
                    start = max(0, round(corner[0]) - 2) if corner == right else 0
                    clear = Box(start, 0, round(end_x + uniform(-1, 4)) - start, round(end_y + uniform(0, 4)))
                    clear.of(turned)[:] = clear.of(self.paper)
        if rng.random() < 0.06:
            add_border(card, WIDTH * 0.08, uniform(0, 3), rng)
        ink = np.zeros(3) if rng.random() < 0.02 else self.ink
        for turned in reversed(turns):
            upright = np.ascontiguousarray(turned)
            rank_box = self._print(upright, rank, left, y, ink)
            boxes = [self._print(upright, small, across, down, self.ink) for across, down in suits]
            if has_four:
                self._print(upright, rank, WIDTH - left - rank.shape[1], y, ink)
                self._print(upright, small, WIDTH - under[0] - small.shape[1], under[1], self.ink)
            turned[:] = upright
        foot = None
        if suits == [right] and rng.random() < 0.6:
            shape = small[:: one_of((1, -1), rng)]
            foot = self._print(card, shape, x, len(card) - y - len(small), self.ink)
        return rank_box, next(iter(boxes), None), foot
