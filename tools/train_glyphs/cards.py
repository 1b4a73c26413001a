"""Random faces, backs and empty places, as pictures with opacity. Most are invented."""

import cv2
import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.rules.cards import PACK, RANKS, SUITS
from tools.train_glyphs import decks
from tools.train_glyphs.shapes import one_of, suit_shape, text_shape

WIDTH = 84


def any_colour(rng: Generator) -> Array:
    return rng.uniform(0, 1, 3) ** 1.5 * 255


def stamp(picture: Array, mask: Array, x: float, y: float, colour: Array | float) -> None:
    """Paints through the mask, whose top left goes at x and y. The colour may be a picture of its size."""
    box = Box(round(x), round(y), mask.shape[1], len(mask))
    area = box.of(picture)[..., :3]
    shown = Box(max(-box.x, 0), max(-box.y, 0), area.shape[1], len(area))
    paint = shown.of(np.broadcast_to(np.float32(colour), (*mask.shape, 3)))
    area[:] = area + (paint - area) * (shown.of(mask)[..., None] / np.float32(255))


def sized(shape: Array, height: float, widest: float = 9) -> Array:
    """Lengths are in card widths."""
    width = min(height * shape.shape[1] / len(shape), widest)
    return cv2.resize(shape, (int(width * WIDTH) + 2, int(height * WIDTH) + 1), interpolation=cv2.INTER_AREA)


def artwork(width: int, height: int, rng: Generator) -> Array:
    """A piece of a court card's picture, in other colours as often as not."""
    card = decks.pictures(one_of(decks.TRAINING, rng).name)[13 * rng.integers(4) + rng.integers(10, 13)]
    x, y = rng.integers(45, 80), rng.integers(25, 90)
    piece = card[y : y + rng.integers(110, 180), x : x + rng.integers(70, 110), :3]
    piece = piece[..., rng.permutation(3)] if rng.random() < 0.5 else piece
    return np.asarray(cv2.resize(piece, (width, height), interpolation=cv2.INTER_AREA))


def clouds(width: int, height: int, cells: tuple[int, int], rng: Generator, colours: int = 1) -> Array:
    """Smooth noise of about unit size, with so many cells across and down."""
    noise = rng.standard_normal((cells[1], cells[0], colours), np.float32)
    return cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC).reshape(height, width, -1)


def _rounded(height: int, radius: float, inset: float) -> Array:
    """The mask of a card's shape, shrunk by `inset` pixels."""
    ys, xs = np.ogrid[:height, :WIDTH]
    radius = max(radius, inset + 0.5)
    across, down = (
        abs(xs - (WIDTH - 1) / 2) - WIDTH / 2 + radius,
        abs(ys - (height - 1) / 2) - height / 2 + radius,
    )
    outside = np.hypot(across.clip(0), down.clip(0)) - radius + inset
    return np.asarray((0.5 - outside).clip(0, 1) * 255, np.uint8)


def _finished(card: Array, radius: float, rng: Generator, *, faint: bool = False) -> Array:
    """With an outline and rounded corners."""
    edge = one_of((0, rng.uniform(0, 205), rng.uniform(150, 215), any_colour(rng) * 0.7), rng)
    edge = rng.uniform(215, 250) if faint else edge
    thickness = rng.uniform(0.5, 1.4) if rng.random() < 0.8 else rng.uniform(1.4, 3)
    stamp(card, 255 - _rounded(len(card), radius, thickness), 0, 0, edge)
    return np.dstack([card.clip(0, 255).astype(np.uint8), _rounded(len(card), radius, 0)])


def _from_deck(number: int, height: int, rng: Generator) -> Array:
    card = decks.pictures(one_of(decks.TRAINING, rng).name)[number]
    return np.asarray(cv2.resize(card, (WIDTH, height), interpolation=cv2.INTER_AREA))


def _paper(height: int, rng: Generator) -> Array:
    tint = one_of((0, 0, 0.3, 1), rng) * rng.uniform(0, (70, 35, 25))
    shading = clouds(WIDTH, height, one_of(((2, 2), (1, 3), (25, 30)), rng), rng) * one_of((0, 0, 4, 9), rng)
    return np.asarray(255 - tint - abs(shading), np.float32)


def face(rng: Generator, *, plain: bool = False) -> Array:
    """A plain one is pure white and has hardly any outline, so that little parts it from the next."""
    uniform = rng.uniform
    height, radius = round(WIDTH * uniform(1.25, 1.55)), WIDTH * uniform(0, 0.13)
    if rng.random() < 0.25 and not plain:
        return _from_deck(int(rng.integers(len(PACK))), height, rng)
    card, suit = _paper(height, rng), one_of(SUITS, rng)
    if plain:
        card[:] = 255
    paper = card.copy()
    ink = uniform(0, 50, 3) + np.array([0, 0, uniform(130, 205) * (suit in "dh")])
    ink = any_colour(rng) * 0.7 if rng.random() < 0.1 else ink
    pip = suit_shape(suit, rng)
    size = uniform(0.11, 0.2) if rng.random() < (0.45 if plain else 0.65) else uniform(0.2, 0.38)
    text = one_of(RANKS if rng.random() < 0.9 else "BDVRT1", rng)
    rank = sized(text_shape(text, rng), size, size * uniform(0.55, 1.4))
    _body(card, pip, rank, ink, rng)
    x, y = WIDTH * uniform(0.01, one_of((0.07, 0.08, (0.18, 0.13)), rng), 2)
    small = sized(pip, size * uniform(0.6, 1.1))
    if rng.random() < 0.7:  # The picture makes room for the rank.
        clear = Box(0, 0, round(x + rank.shape[1] + uniform(-1, 3)), round(y + len(rank) + len(small) + 4))
        clear.of(card)[:] = clear.of(paper)
    right = WIDTH - x - small.shape[1], y
    under, beside = (x, y + len(rank) + uniform(0, 4)), (x + rank.shape[1] + 2, y)
    suits, twice = one_of(([under], [under], [under, right], [right], [beside]), rng), rng.random() < 0.15
    for turned in (card, card[::-1, ::-1])[: 1 + (rng.random() < 0.75)]:
        stamp(turned, rank, x, y, ink)
        if twice and right not in suits:
            stamp(turned, rank, WIDTH - x - rank.shape[1], y, ink)
        for place in suits:
            stamp(turned, small, place[0], place[1], ink)
    return _finished(card, radius, rng, faint=plain)


def _body(card: Array, pip: Array, rank: Array, ink: Array, rng: Generator) -> None:
    """Pips, one large sign or a picture, and at times a frame."""
    kind, height = rng.random(), len(card)
    x, y = (WIDTH * rng.uniform(0.03, 0.22, 2)).astype(int).tolist()
    inner = Box(x, y, WIDTH - 2 * x, height - 2 * y)
    if kind < 0.35:
        shape, top = sized(pip, rng.uniform(0.15, 0.27)), WIDTH * rng.uniform(0.08, 0.35)
        for across in one_of(((0.5,), (0.32, 0.68), (0.28, 0.5, 0.72)), rng):
            for down in np.linspace(top, height - top - len(shape), rng.integers(2, 5)):
                stamp(card, shape, across * WIDTH - shape.shape[1] / 2, down, ink)
    elif kind < 0.5:
        shape = sized(one_of((pip, pip, rank), rng), rng.uniform(0.4, 0.9))
        stamp(
            card,
            shape,
            rng.uniform(0.45, 0.7) * WIDTH - shape.shape[1] / 2,
            WIDTH * rng.uniform(0.35, 0.6),
            ink,
        )
    elif kind < 0.75:  # A figure with no frame, whose head reaches the top.
        figure = Box(
            round(WIDTH * rng.uniform(0.15, 0.35)),
            y // 4 + 1,
            round(WIDTH * rng.uniform(0.3, 0.6)),
            height - y,
        )
        outline = clouds(figure.width, figure.height, (4, 8), rng)[..., 0] > rng.uniform(-1.5, -0.3)
        stamp(card, outline * 255, figure.x, figure.y, artwork(figure.width, figure.height, rng))
    else:
        picture = artwork(inner.width, inner.height, rng) * rng.uniform(0.6, 1)
        inner.of(card)[:] = picture if rng.random() < 0.8 else any_colour(rng) / 2 + picture / 2
    if rng.random() < (0.6 if kind > 0.6 else 0.2):
        cv2.rectangle(card, inner, one_of((ink, any_colour(rng)), rng).tolist(), int(rng.integers(1, 3)))


def back(rng: Generator) -> Array:
    height, radius = round(WIDTH * rng.uniform(1.25, 1.55)), WIDTH * rng.uniform(0, 0.13)
    if rng.random() < 0.2:
        return _from_deck(-1, height, rng)[..., [*rng.permutation(3), 3]]
    one, other = any_colour(rng), one_of((any_colour(rng), np.full(3, 250), np.full(3, 250)), rng)
    one, other = one_of(((one, other), (one / 2, other), (other, one), (one / 2 + 127, other)), rng)
    ys, xs = (np.mgrid[:height, :WIDTH][..., None] + rng.uniform(0, 20)) * rng.uniform(0.25, 1.3)
    tile = sized(suit_shape(one_of(SUITS, rng), rng), rng.uniform(0.06, 0.16))
    share = one_of(
        (
            np.sin(xs) * np.sin(ys) > rng.uniform(0, 0.6),
            np.maximum(np.sin(xs + ys), np.sin(xs - ys)) > rng.uniform(0.3, 0.9),
            clouds(WIDTH, height, (20, 28), rng) > rng.uniform(0, 1),
            clouds(WIDTH, height, (3, 4), rng).clip(-1, 1) / 2 + 0.5,
            artwork(WIDTH, height, rng) / 255,
            np.tile(np.pad(tile, 1), (30, 30))[:height, :WIDTH, None] / 255,
            ys / ys.max() / 3,
        ),
        rng,
    )
    card = np.float32(one + (other - one) * share * rng.uniform(0.4, 1.3)).clip(0, 255)
    for inset in sorted(WIDTH * rng.uniform(0.02, 0.16, rng.integers(3)), reverse=True):
        stamp(card, 255 - _rounded(height, radius, inset), 0, 0, one_of((one, other), rng))
    if rng.random() < 0.6:
        stamp(
            card, 255 - _rounded(height, radius, WIDTH * rng.uniform(0.015, 0.12)), 0, 0, _paper(height, rng)
        )
    return _finished(np.asarray(card), radius, rng)


def empty_place(rng: Generator) -> Array:
    """An outline, a shade or both, through which the table shows. Some bear a letter, a suit or a ring."""
    height, radius = round(WIDTH * rng.uniform(1.25, 1.55)), WIDTH * rng.uniform(0, 0.13)
    whole = _rounded(height, radius, 0) / 255
    line = whole - _rounded(height, radius, rng.uniform(0.8, 4.5)) / 255
    if rng.random() < 0.45:
        signs = text_shape(one_of("AAKOX", rng), rng), suit_shape(one_of(SUITS, rng), rng)
        sign = sized(one_of(signs, rng), rng.uniform(0.3, 0.65), 0.7)
        Box((WIDTH - sign.shape[1]) // 2, (height - len(sign)) // 2, *sign.shape[::-1]).of(line)[:] = (
            sign / 255
        )
    kind = rng.integers(3)
    shade = whole * rng.uniform(0.1, 0.4) * (kind != 0)
    if rng.random() < 0.1:
        shade *= 2 * (np.indices(shade.shape).sum(axis=0) % 3 == 0)
    line = line * rng.uniform(0.15, 0.5) * one_of((1, 1, 2), rng) * (kind != 1)
    colour = np.where(
        (line > shade / 2)[..., None], one_of((0, 255, 255, any_colour(rng)), rng), one_of((0, 0, 255), rng)
    )
    return np.dstack([np.broadcast_to(colour, (height, WIDTH, 3)), 255 * np.maximum(line, shade)]).astype(
        np.uint8
    )
