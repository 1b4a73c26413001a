"""Paints positions as a card game would show them, in fonts that the network never saw."""

import random
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from solvitaire.capture.vision.layout import Spot
from solvitaire.rules import UNKNOWN, Card, Variant
from solvitaire.rules.cards import PACK, RANKS, SUITS
from tools.train_reader import decks

FONTS = ("DejaVuSans-Bold", "LiberationSans-Bold", "DejaVuSerif-Bold", "LiberationSerif-Bold")
DRAWN_WIDTH = 240
"""Cards are drawn this wide, and then shrunk."""


@dataclass(frozen=True)
class CardStyle:
    """Lengths are in card widths, but for the width itself."""

    faces: str = "classic"  # Or "large" or "phone".
    deck: str | None = None  # One of Debian's, in place of faces of our own.
    font: str = FONTS[0]
    ranks: tuple[str, ...] = RANKS
    width: int = 90
    height: float = 1.34
    pitch: float = 1.25
    step: float = 0.4
    back_step: float = 0.135
    back_border: float = 0.033
    row_step: float = 0.6
    fan_step: float = 0.25
    margin: float = 0.8
    shadow: float = 0.03
    grain: int = 9
    background: tuple[int, int, int] = (28, 128, 78)
    back: tuple[int, int, int] = (25, 95, 190)
    white: tuple[int, int, int] = (254, 254, 254)


def blot_suit(painting, spot):
    """Leaves only the rank in the top of a classic card."""
    (x, y), width = painting.corners[spot], painting.style.width
    top = painting.picture[y + 3 : y + round(0.39 * width), x + 2 : x + width - 2]
    top[round(0.19 * width) :] = top[:, round(0.21 * width) :] = 254


def degraded(picture, scale=1.0, quality=None):
    """Resized, and then saved as a JPEG if a quality is given."""
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)
    if quality:
        return cv2.imdecode(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR
        )
    return picture


class Painting:
    """`picture` shows the deal; `cards` and `corners` say what lies face up where.

    `places` moves an area: it has the x and y of each place, or of each card of a fan. Pyramid's removed
    cards show only if it has a foundation.
    """

    def __init__(self, deal, style=CardStyle(), **places):
        self.style, self.places, self.cards, self.corners = style, places, {}, {}
        across = len(deal.columns) or len(deal.rows[-1])
        longest = max(
            (len(c) - d + d / 3 for c, d in zip(deal.columns, deal.face_down, strict=True)), default=0
        )
        tall = 2 * style.height + 1.2 + max(longest * style.step, len(deal.rows) * style.row_step)
        tall = max([tall, *(y + style.height + 0.7 for area in places.values() for _, y in area)])
        size = round((across * style.pitch + 2 * style.margin - 0.2) * style.width), round(tall * style.width)
        grain = np.random.default_rng(0).integers(
            -style.grain, style.grain + 1, (size[1], size[0], 1), np.int16
        )
        self.image = Image.fromarray((np.int16(style.background) + grain).clip(0, 255).astype(np.uint8))
        pen = ImageDraw.Draw(self.image)
        pen.rectangle((0, 0, size[0], 0.25 * style.width), "white")
        pen.text((9, 2), "Solitaire 2468 AKQJ", "black", _font(style.font, round(0.17 * style.width)))
        (self._columns if deal.columns else self._rows)(deal)
        self.picture = cv2.cvtColor(np.asarray(self.image), cv2.COLOR_RGB2BGR)

    def _put(self, x, y, card, spot=None):
        """A face, a back for UNKNOWN, or an empty place for None."""
        if spot and spot.area in self.places:
            x, y = self.places[spot.area][spot.pile + spot.depth]
        corner = round((x + self.style.margin) * self.style.width), round((y + 0.5) * self.style.width)
        sprite = _sprite(card, self.style)
        if card:
            shade = round(self.style.shadow * self.style.width)
            self.image.paste(
                "black",
                (corner[0] + shade, corner[1] + shade),
                sprite.getchannel("A").point(lambda a: a // 5),
            )
        self.image.paste(sprite, corner, sprite)
        if spot and card not in (None, UNKNOWN):
            self.cards[spot], self.corners[spot] = card, corner

    def _places(self, area, cards, first, shift=0):
        for number in range(4):
            card = cards[number] if number < len(cards) else None
            self._put((first + number) * self.style.pitch + shift, 0, card, Spot(area, number))

    def _columns(self, deal):
        style, game = self.style, deal.variant.game
        if game == "freecell":
            self._places("cell", deal.cells, 0, -0.35)
            self._places("foundation", deal.foundation, 4, 0.35)
        elif game == "klondike":
            self._put(0, 0, UNKNOWN if deal.stock else None, Spot("stock"))
            self._places("foundation", deal.foundation, 3)
            for depth, card in enumerate(deal.waste[-deal.variant.number :]):
                self._put(
                    style.pitch + depth * (0.5 if style.faces == "phone" else style.fan_step),
                    0,
                    card,
                    Spot("waste", 0, depth),
                )
        else:
            for row in range(len(deal.stock) // 10):
                self._put(0.15 * row, 0, UNKNOWN, Spot("stock", 0, row))
        for number, (cards, down) in enumerate(zip(deal.columns, deal.face_down, strict=True)):
            y = style.height + 0.3
            for depth, card in enumerate(cards or [None]):
                self._put(
                    number * style.pitch, y, UNKNOWN if depth < down else card, Spot("column", number, depth)
                )
                y += style.back_step if depth < down else style.step

    def _rows(self, deal):
        style, peaks = self.style, deal.variant is Variant.TRIPEAKS
        covers = deal.variant.spec.layout.left_cover
        xs = [list(range(len(deal.rows[-1])))]
        for lefts in reversed(covers):
            xs.insert(0, [xs[0][left] + 0.5 for left in lefts])
        for row, cards in enumerate(deal.rows):
            for place, card in enumerate(cards):
                covered = row < len(covers) and any(deal.rows[row + 1][covers[row][place] :][:2])
                if card:
                    shown = UNKNOWN if peaks and covered else card
                    self._put(
                        xs[row][place] * style.pitch, row * style.row_step, shown, Spot("row", row, place)
                    )
        x, y = xs[-1][-1] / 2 * style.pitch, (len(xs) - 1) * style.row_step + style.height + 0.25
        if peaks:
            for depth in range(len(deal.stock), 0, -1):
                self._put(x - 0.7 - 0.08 * depth, y, UNKNOWN)
        else:
            self._put(x - 0.9, y, deal.stock[0] if deal.stock else None, Spot("stock"))
        self._put(x + 0.9, y, deal.waste[-1] if deal.waste else None, Spot("waste"))
        for x, y in self.places.get("foundation", ()):
            self._put(x, y, PACK[-1])


@cache
def _font(name, size):
    return ImageFont.truetype(f"{name}.ttf", size)


def _sprite(card, style):
    if style.deck and card is not None:
        pixels = decks.pictures(style.deck)[-1 if card == UNKNOWN else PACK.index(card)]
        drawn = Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA))
    else:
        plain = CardStyle(faces=style.faces, font=style.font, ranks=style.ranks, height=style.height)
        drawn = _drawn(
            card, replace(plain, back=style.back, back_border=style.back_border, white=style.white)
        )
    return drawn.resize((style.width, round(style.width * style.height)), Image.Resampling.BOX)


@cache
def _drawn(card, style):
    image = Image.new("RGBA", (DRAWN_WIDTH, round(DRAWN_WIDTH * style.height)), (200, 200, 200, 0))
    pen, whole = ImageDraw.Draw(image), (0, 0, image.width - 1, image.height - 1)
    if card is None:
        pen.rounded_rectangle(whole, 14, outline=(255, 255, 255, 60), width=7)
        return image
    pen.rounded_rectangle(whole, 14, style.white, (170, 170, 170), 2)
    if card == UNKNOWN:
        inset = round(style.back_border * DRAWN_WIDTH)
        pen.rounded_rectangle((inset, inset, *(end - inset for end in whole[2:])), 8, style.back)
        for x, y in np.ndindex(5, 7):
            pen.circle((40 + 40 * x, 36 + 41 * y), 15, outline=tuple(c + 60 for c in style.back), width=5)
        return image
    rank, suit = style.ranks[card.rank - 1], "♣♦♥♠"[SUITS.index(card.suit)]
    colour = (215, 10, 15) if card.suit in "dh" else (20, 20, 20)

    def put(text, x, y, height, widest=1.0, turn=False):
        """Centred on x, with its top at y."""
        font = _font("DejaVuSans" if text == suit else style.font, 160)
        mask = Image.new("L", (400, 300))
        ImageDraw.Draw(mask).text((40, 20), text, 255, font)
        mask = mask.crop(mask.getbbox())
        scale = height * DRAWN_WIDTH / (mask.height if text == suit else -font.getbbox("K", anchor="ls")[1])
        mask = mask.resize((round(min(mask.width * scale, widest * DRAWN_WIDTH)), round(mask.height * scale)))
        left, top = round(x * DRAWN_WIDTH - mask.width / 2), round(y * DRAWN_WIDTH)
        if turn:
            mask, left, top = (
                mask.rotate(180),
                DRAWN_WIDTH - left - mask.width,
                image.height - top - mask.height,
            )
        image.paste(colour, (left, top), mask)

    if style.faces == "phone":
        put(rank, 0.25, 0.06, 0.3, 0.42)
        put(suit, 0.79, 0.05, 0.33)
        put(suit, 0.5, 0.55, 0.7)
    for turn in (False, True) if style.faces != "phone" else ():
        put(rank, 0.12, 0.06, 0.14, 0.18, turn)
        if style.faces == "classic":
            put(suit, 0.12, 0.25, 0.12, turn=turn)
            for x, y in _PIPS.get(card.rank, ()):
                put(suit, x, y, 0.2, turn=turn)
    if style.faces == "large":
        put(suit, 0.87, 0.05, 0.17)
        put(suit, 0.12, style.height - 0.22, 0.17)
        put(rank, 0.5, 0.43, 0.5, 0.7)
    elif style.faces == "classic" and card.rank == 1:
        put(suit, 0.5, 0.43, 0.5)
    elif style.faces == "classic" and card.rank > 10:
        _court(pen, card, image.height)
    return image


_PIPS = {rank: [(0.5, 0.15)] for rank in (2, 3)} | {
    rank: [(0.33, 0.15), (0.67, 0.15)] for rank in range(4, 8)
}
_PIPS |= {rank: [(0.33, 0.15), (0.67, 0.15), (0.5, 0.36)] for rank in (8, 9, 10)}


def _court(pen, card: Card, height):
    rng = random.Random(str(card))
    for _ in range(70):
        x, y = rng.uniform(75, DRAWN_WIDTH - 65), rng.uniform(40, height - 40)
        points = [(x + rng.uniform(-22, 22), y + rng.uniform(-22, 22)) for _ in range(4)]
        pen.polygon(points, rng.choice(["black", "red", "gold", "royalblue", "wheat"]), "black")
