"""Learning a theme from a picture of a known FreeCell deal, in which all 52 cards show."""

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.consistency import rank_distances
from solvitaire.capture.vision.detection import detect
from solvitaire.capture.vision.layout import Spot
from solvitaire.capture.vision.pictures import BadPicture, Box, Picture, cut
from solvitaire.capture.vision.reading import tableau
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture
from solvitaire.capture.vision.themes import SHORTEST, TALLEST, Theme
from solvitaire.rules import Card, Deal, Variant
from solvitaire.rules.cards import PACK


def calibrate(picture: Picture, deal: Deal) -> Theme:
    """Raises BadPicture unless the picture shows this deal."""
    cards = tableau(deal)
    if deal.variant is not Variant.FREECELL or set(cards.values()) != set(PACK):
        raise BadPicture("calibrating needs a FreeCell deal with all 52 cards in its columns")
    detection = detect(picture)
    layout, scaled = detection.layout("freecell"), detection.outlines.scaled
    for column, wanted in enumerate(deal.columns):
        count = sum(spot.area == "column" and spot.pile == column for spot in layout.faces)
        if count != len(wanted):
            raise BadPicture(f"column {column + 1} shows {count} cards, and the deal has {len(wanted)} there")
    faces = {spot: layout.faces[spot] for spot in cards}
    _check_ranks(scaled, faces, cards)
    shown = layout.visible_parts(detection.outlines)
    height = min(TALLEST, *(shown[face].height for face in faces.values()))
    if height < SHORTEST:
        raise BadPicture("too little of each card shows; make the window taller")
    by_card = {cards[spot]: face for spot, face in faces.items()}
    return Theme(
        np.array([cut(scaled.colour, Box(by_card[card].x, by_card[card].y, WIDTH, height)) for card in PACK])
    )


def _check_ranks(scaled: ScaledPicture, faces: dict[Spot, Face], cards: dict[Spot, Card]) -> None:
    """Catches a wrong deal: in any theme, a card's rank must look most like another of that rank."""
    names, distances = list(cards.values()), rank_distances(scaled.grey, list(faces.values()))
    np.fill_diagonal(distances, np.inf)
    ranks = np.array([card.rank for card in names])
    excess = np.where(ranks[:, None] == ranks, distances, np.inf).min(axis=1) - distances.min(axis=1)
    if excess[worst := int(excess.argmax())] > 0.12:
        raise BadPicture(f"the picture shows another deal: {list(cards)[worst]} is not {names[worst]}")
