"""What faces, backs and tables are drawn with. Colours are blue, green and red, as the reader has them."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from solvitaire.capture.vision.pictures import Array, Box
from tools.train_reader import decks, fonts
from tools.train_reader.shapes import one_of, ornament

WIDTH = 128
"""Of a card, as it is drawn."""

_EMOJI = (
    *range(0x1F330, 0x1F393),
    *range(0x1F400, 0x1F487),
    *range(0x1F9B8, 0x1F9E0),
    *range(0x1F3E0, 0x1F3F1),
)


def any_colour(rng: Generator) -> Array:
    return rng.uniform(0, 1, 3) ** 1.5 * 255


def as_bytes(values: Array) -> Array:
    return values if values.dtype == np.uint8 else values.clip(0, 255).astype(np.uint8)


def filled(width: int, height: int, paint: Array | float) -> Array:
    """The paint is a grey level, a colour, or a picture of this size."""
    colours = as_bytes(np.asarray(paint))
    if colours.ndim < 2:  # Whole rows are copied far faster than single pixels.
        colours = np.full((width, 3), colours)
    return np.full((height, width, 3), colours)


def stamp(picture: Array, mask: Array, x: float, y: float, paint: Array | float) -> Box:
    """Paints through the mask, whose top left goes at x and y."""
    box = Box(round(x), round(y), mask.shape[1], len(mask))
    if (area := box.of(picture)).size:
        shown = Box(max(-box.x, 0), max(-box.y, 0), area.shape[1], len(area))
        share = shown.of(mask).astype(np.float32) / 255
        area[:] = cv2.blendLinear(shown.of(filled(box.width, box.height, paint)), area, share, 1 - share)
    return box


def sized(shape: Array, height: float, widest: float = 9, stretch: float = 1) -> Array:
    """Lengths are in card widths."""
    width = min(stretch * height * shape.shape[1] / len(shape), widest)
    return cv2.resize(shape, (int(width * WIDTH) + 2, int(height * WIDTH) + 1), interpolation=cv2.INTER_AREA)


def rounded(height: int, radius: float, inset: float = 0) -> Array:
    """The mask of a card's shape, shrunk by `inset` pixels."""
    radius = max(radius, inset + 0.5)
    across, down = (
        abs(np.arange(n, dtype=np.float32) - (n - 1) / 2) - n / 2 + radius for n in (WIDTH, height)
    )
    outside = np.sqrt(across.clip(0) ** 2 + down[:, None].clip(0) ** 2) - radius + inset
    return as_bytes((0.5 - outside) * 255)


def clouds(width: int, height: int, cells: tuple[int, int], rng: Generator, colours: int = 1) -> Array:
    """Smooth noise of about unit size, with so many cells across and down."""
    noise = rng.standard_normal((cells[1], cells[0], colours), np.float32)
    return cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC).reshape(height, width, -1)


def artwork(width: int, height: int, rng: Generator) -> Array:
    """A piece of a court card's picture, in other colours as often as not."""
    deck = one_of(decks.TRAINING + decks.FOREIGN, rng)
    card = decks.pictures(deck.name)[13 * rng.integers(4) + rng.integers(10, 13)]
    x, y = rng.integers(45, 80), rng.integers(25, 90)
    piece = card[y : y + rng.integers(110, 180), x : x + rng.integers(70, 110), :3]
    piece = piece[..., rng.permutation(3)] if rng.random() < 0.5 else piece
    return np.asarray(cv2.resize(piece, (width, height)))


@cache
def _emoji(code: int) -> Array:
    image = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(image).text(
        (0, 0), chr(code), font=ImageFont.truetype(fonts.with_emoji(), 109), embedded_color=True
    )
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)


def add_figure(picture: Array, box: Box, rng: Generator) -> None:
    """A cartoon, a line drawing, or a piece of artwork with a ragged outline."""
    kind, size = rng.random(), (box.width, box.height)
    if kind < 0.45:
        cartoon = cv2.resize(_emoji(one_of(_EMOJI, rng)), size)
        stamp(picture, cartoon[..., 3], box.x, box.y, cartoon[..., :3])
    elif kind < 0.6:
        stamp(picture, cv2.resize(ornament(rng), size), box.x, box.y, any_colour(rng) * rng.uniform(0, 1))
    else:
        outline = clouds(*size, (4, 8), rng)[..., 0] > rng.uniform(-1.5, -0.3)
        stamp(picture, outline * 255, box.x, box.y, artwork(*size, rng))


def add_border(card: Array, radius: float, inset: float, rng: Generator) -> None:
    """A line, a band, or a band of ornaments, so far from the card's edge."""
    height, thickness = len(card), one_of((rng.uniform(0.7, 2.5), rng.uniform(2, 9)), rng)
    band = cv2.subtract(rounded(height, radius, inset), rounded(height, radius, inset + thickness))
    if thickness > 4 and rng.random() < 0.6:
        band = np.minimum(band, tiled(sized(ornament(rng), thickness / WIDTH), height))
    stamp(card, band, 0, 0, one_of((any_colour(rng), any_colour(rng) / 2, rng.uniform(0, 200)), rng))


def tiled(shape: Array, height: int) -> Array:
    return np.tile(shape, (height // len(shape) + 1, WIDTH // shape.shape[1] + 1))[:height, :WIDTH]


def paper(height: int, rng: Generator) -> Array:
    """White, cream, parchment or pastel, and at times shaded, textured, or darker towards its edges."""
    cream = np.sort(rng.uniform(0, (110, 60, 40)))[::-1]
    tint = one_of((0, 0, 0, rng.uniform(0, 40), cream / 3, cream, rng.uniform(0, 55, 3)), rng)
    sheet = np.full((height, WIDTH, 3), 255 - tint, np.float32)
    if rng.random() < 0.45:
        cells = one_of(((2, 2), (1, 2), (1, 3), (6, 8), (25, 30), (70, 90)), rng)
        sheet -= abs(clouds(WIDTH, height, cells, rng)) * rng.uniform(2, 22) * rng.uniform(0.6, 1.2, 3)
    if rng.random() < 0.12:
        rim = cv2.blur(255 - rounded(height, 0, rng.uniform(1, 9)), (int(rng.integers(3, 25)),) * 2)
        sheet -= rim[..., None] / 255 * one_of((cream, rng.uniform(10, 80)), rng)
    return as_bytes(sheet)


def finished(card: Array, radius: float, rng: Generator, *, faint: bool = False) -> Array:
    """With an outline, and with opacity that rounds its corners. Some come out as a small bitmap would."""
    edge = one_of((0, rng.uniform(0, 205), rng.uniform(150, 215), any_colour(rng) * 0.7), rng)
    thickness = rng.uniform(0.6, 2.2) if faint or rng.random() < 0.72 else rng.uniform(2, 5)
    if rng.random() < 0.95:
        stamp(
            card, 255 - rounded(len(card), radius, thickness), 0, 0, rng.uniform(215, 250) if faint else edge
        )
    if rng.random() < 0.12:
        scale = rng.uniform(0.5, 0.8)
        small = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
        method = one_of((cv2.INTER_NEAREST_EXACT, cv2.INTER_LINEAR), rng)
        card = cv2.resize(small, (WIDTH, len(card)), interpolation=method)
    return cv2.merge([card, rounded(len(card), radius)])


def deck_card(deck: decks.Deck, number: int, height: int) -> Array:
    card: Array = decks.pictures(deck.name)[number]
    return cv2.resize(card, (WIDTH, height), interpolation=cv2.INTER_AREA)


def on_paper(card: Array, sheet: Array) -> Array:
    """The card, with its opacity, as if it were printed on this paper."""
    return cv2.multiply(card, cv2.cvtColor(sheet, cv2.COLOR_BGR2BGRA), scale=1 / 255)
