"""The card decks of Debian's GNOME and KDE games, and which of them training may see.

Decks that share their ranks or suits are on the same side of the split.
"""

import subprocess
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.rules.cards import PACK, RANKS
from tools.train_reader.packages import BUILD, files

DRAWN_WIDTH = 224


class Deck(NamedTuple):
    name: str
    """GNOME's file, or KDE's folder, which begins with `svg-`."""
    corner: tuple[float, float] = (0.22, 0.4)
    """How far across and down the rank and its suit reach, in card widths."""


_LARGE = (0.33, 0.56)

TRAINING = (
    *map(Deck, ("anglo", "anglo_modern", "anglo_poker", "atlasnye", "neoclassical", "orell")),
    *map(Deck, ("anglo_bitmap", "gnomangelo", "bonded", "dondorf")),
    Deck("tango", (0.33, 0.5)),
    Deck("tango_nuevo", (0.5, 0.4)),
)
DEVELOPMENT = tuple(map(Deck, ("bellot", "paris", "simplistic", "svg-jolly-royal")))
"""For choosing thresholds and finding faults."""

TEST = (
    *map(Deck, ("plastic", "svg-standard", "svg-tigullio-international")),
    *(
        Deck(name, _LARGE)
        for name in ("ornamental", "svg-nicu-white", "svg-penguins", "svg-ancient-egyptians")
    ),
)
"""For the published figures. No network is trained on them."""

UNSUPPORTED = tuple(map(Deck, ("ancient_french", "guyenne-classic", "svg-konqi-modern", "svg-oxygen-white")))
"""Courts with foreign letters or none, suits in other colours, and ranks at the right."""

FOREIGN = tuple(map(Deck, ("lattmann", "berlin", "rheinland", "slavic_costumes")))
"""Their letters are not ours, but training uses their other cards, their pictures and their backs."""


@cache
def pictures(name: str) -> Array:
    """The cards in the order of `PACK` and then the back, as blue, green, red and opacity."""
    saved = BUILD / "decks" / f"{name}.npy"
    if not saved.exists():
        cards = _kde_cards(name) if name.startswith("svg-") else _gnome_cards(name)
        x, y, width, height = cv2.boundingRect((cards[1][..., 3] > 128).view(np.uint8))
        size = DRAWN_WIDTH, round(DRAWN_WIDTH * height / width)
        saved.parent.mkdir(parents=True, exist_ok=True)
        np.save(saved, [cv2.resize(card[y : y + height, x : x + width], size) for card in cards])
    return np.asarray(np.load(saved))


@cache
def shapes() -> dict[str, list[Array]]:
    """Each rank and suit as the training decks print it, where it touches nothing else."""
    found = defaultdict(list)
    for deck in TRAINING:
        for card, picture in zip(PACK, pictures(deck.name), strict=False):
            ink = 255 - picture[..., 1]
            _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 110).view(np.uint8))
            x, y, width, height = stats[:, :4].T / DRAWN_WIDTH
            whole = (height > 0.075) & (height < 0.4) & (np.minimum(x, y) > 0.005)
            rank = np.flatnonzero(whole & (y < 0.12) & (x + width < deck.corner[0] - 0.01))
            if len(rank) == len(RANKS[card.rank - 1]):
                found[RANKS[card.rank - 1]].append(_cut(ink, np.isin(labels, rank)))
            if card.rank == 3:
                suits = whole & (y < 0.45) & (width > 0.6 * height) & ((y > 0.12) | (abs(x - 0.55) < 0.2))
                found[card.suit] += [_cut(ink, labels == each) for each in np.flatnonzero(suits)]
    return found


def _cut(ink: Array, mask: Array) -> Array:
    box = Box(*cv2.boundingRect(mask.view(np.uint8)))
    shape = box.of(ink * cv2.dilate(mask.view(np.uint8), np.ones((3, 3), np.uint8)))
    return np.asarray(shape * (255 / shape.max())).astype(np.uint8)


def _gnome_cards(name: str) -> list[Array]:
    """A sheet has a row for each suit, and the back is the third card of a fifth row."""
    (drawing,) = files("aisleriot" if name == "bonded" else "gnome-cards-data", f"{name}.svgz")
    command = ["rsvg-convert", f"--width={13 * DRAWN_WIDTH}", str(drawing)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))
    sheet = cv2.resize(sheet, (13 * DRAWN_WIDTH, len(sheet) // 5 * 5))
    cards = [card for row in np.split(sheet, 5) for card in np.split(row, 13, axis=1)]
    return [*cards[: len(PACK)], cards[len(PACK) + 2]]


def _kde_cards(name: str) -> list[Array]:
    """Each card is a named element, drawn for Qt."""
    from PySide6.QtGui import QGuiApplication, QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    _application = QGuiApplication.instance() or QGuiApplication(["decks", "-platform", "offscreen"])
    drawing = QSvgRenderer(str(files("kdegames-card-data-kf5", f"{name}/*.svgz")[0]))
    bounds = drawing.boundsOnElement("back")
    height = round(DRAWN_WIDTH * bounds.height() / bounds.width())

    def drawn(element: str) -> Array:
        image = QImage(DRAWN_WIDTH, height, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            drawing.render(painter, element)
        return np.array(image.constBits()).reshape(height, DRAWN_WIDTH, 4)

    ranks = [*map(str, range(1, 11)), "jack", "queen", "king"]
    faces = [f"{rank}_{suit}" for suit in ("club", "diamond", "heart", "spade") for rank in ranks]
    return [drawn(element) for element in (*faces, "back")]
