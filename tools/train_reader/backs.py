"""Random backs and empty places, as pictures with opacity. Most are invented."""

import numpy as np
from numpy.random import Generator

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.rules.cards import SUITS
from tools.train_reader import decks
from tools.train_reader.drawing import (
    WIDTH,
    add_border,
    add_figure,
    any_colour,
    artwork,
    as_bytes,
    clouds,
    deck_card,
    filled,
    finished,
    paper,
    rounded,
    sized,
    stamp,
    tiled,
)
from tools.train_reader.faces import face
from tools.train_reader.shapes import one_of, ornament, suit_shape, text_shape


def back(height: int, rng: Generator) -> Array:
    radius, white = WIDTH * rng.uniform(0, 0.13), np.full(3, 250)
    if rng.random() < 0.15:
        return deck_card(one_of(decks.TRAINING + decks.FOREIGN, rng), -1, height)[
            ..., [*rng.permutation(3), 3]
        ]
    one, other = any_colour(rng), one_of((any_colour(rng), white, white), rng)
    if rng.random() < 0.08:
        one, other = np.full(3, rng.uniform(0, 220)), np.full(3, rng.uniform(0, 255))
    one, other = one_of(((one, other), (one / 2, other), (other, one), (one / 2 + 127, other)), rng)
    card = filled(WIDTH, height, one + (other - one) * _pattern(height, rng) * rng.uniform(0.4, 1.3))
    if rng.random() < 0.3:
        width, high = (rng.uniform(0.4, 1, 2) * (WIDTH, height)).astype(int).tolist()
        add_figure(card, Box((WIDTH - width) // 2, (height - high) // 2, width, high), rng)
    for inset in sorted(WIDTH * rng.uniform(0.02, 0.16, rng.integers(3)), reverse=True):
        stamp(card, 255 - rounded(height, radius, inset), 0, 0, one_of((one, other), rng))
    if rng.random() < 0.55:
        stamp(card, 255 - rounded(height, radius, WIDTH * rng.uniform(0.015, 0.12)), 0, 0, paper(height, rng))
    if rng.random() < 0.15:
        add_border(card, radius, WIDTH * rng.uniform(0, 0.1), rng)
    return finished(card, radius, rng)


def _pattern(height: int, rng: Generator) -> Array:
    """Each pixel's share of the second colour."""
    grid = (np.mgrid[:height, :WIDTH][..., None] + rng.uniform(0, 20)) * rng.uniform(0.12, 0.9)
    ys, xs = grid.astype(np.float32)
    level = rng.uniform(0, 0.9)
    match rng.integers(10):
        case 0:
            return np.asarray(np.sin(xs) * np.sin(ys) > 0.6 * level)
        case 1:
            return np.asarray(np.maximum(np.sin(xs + ys), np.sin(xs - ys)) > level)
        case 2:
            return np.asarray(np.sin(one_of((xs, ys, xs + ys, xs - ys, np.hypot(xs, ys)), rng)) > level)
        case 3:  # Plaid.
            lines = one_of(((xs, ys), (xs + ys, xs - ys)), rng)
            return np.asarray(
                sum((np.sin(each / n) > level) * rng.uniform(0, 0.5, 3) for each in lines for n in (1, 2.7))
            )
        case 4:
            return clouds(WIDTH, height, (20, 28), rng) > level
        case 5:
            return np.asarray(clouds(WIDTH, height, (3, 4), rng).clip(-1, 1) / 2 + 0.5)
        case 6:
            return artwork(WIDTH, height, rng) / 255
        case 7 | 8:
            shape = ornament(rng) if rng.random() < 0.7 else suit_shape(one_of(SUITS, rng), rng)
            return tiled(np.pad(sized(shape, rng.uniform(0.06, 0.25)), 1), height)[..., None] / 255
    return np.asarray(ys / ys.max() / 3)


def empty_place(height: int, rng: Generator) -> Array:
    """An outline, a shade or both, through which the table shows. Some bear a letter, a suit or a ring."""
    if rng.random() < 0.06:  # The faint picture of a card.
        return as_bytes(face(height, rng).picture * (1, 1, 1, rng.uniform(0.1, 0.3)))
    radius = WIDTH * rng.uniform(0, 0.13)
    whole = rounded(height, radius) / 255
    line = whole - rounded(height, radius, rng.uniform(1, 7)) / 255
    if rng.random() < 0.1:
        line *= np.indices(line.shape).sum(axis=0) // rng.integers(4, 12) % 2
    if rng.random() < 0.45:
        signs = text_shape(one_of("AAKOX", rng), rng), suit_shape(one_of(SUITS, rng), rng), ornament(rng)
        sign = sized(one_of(signs, rng), rng.uniform(0.25, 0.65), 0.7)
        at = ((WIDTH - sign.shape[1]) // 2, (height - len(sign)) // 2) if rng.random() < 0.85 else (10, 10)
        Box(*at, *sign.shape[::-1]).of(line)[:] = sign / 255
    kind = rng.integers(3)
    shade = whole * rng.uniform(0.1, 0.45) * (kind != 0)
    if rng.random() < 0.1:
        shade *= 2 * (np.indices(shade.shape).sum(axis=0) % 4 < 2)
    line = line * rng.uniform(0.15, 0.5) * one_of((1, 1, 2, 7), rng) * (kind != 1)
    colours = one_of((0, 0, 255, 255, any_colour(rng)), rng), one_of((0, 0, 255, any_colour(rng)), rng)
    colour = filled(WIDTH, height, np.where((line > shade / 2)[..., None], *colours))
    return np.dstack([colour, as_bytes(255 * np.maximum(line, shade))])
