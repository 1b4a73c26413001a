"""Reads a picture: detects the faces and the layout, costs each face, identifies it, and builds the deal."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.card_tops import read_tops
from solvitaire.capture.vision.consistency import colour_penalties, rank_penalties, suit_penalties
from solvitaire.capture.vision.deals import build_deal
from solvitaire.capture.vision.detection import Detection, detect
from solvitaire.capture.vision.identification import candidates, identify_cards
from solvitaire.capture.vision.layout import Area, Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.match_costs import card_costs
from solvitaire.capture.vision.pictures import Array, Box, NoGame, Picture
from solvitaire.capture.vision.reading import Reading, SeenCard
from solvitaire.capture.vision.spider_suits import spider_variants, unusual_suits, with_suits_swapped
from solvitaire.capture.vision.themes import Theme, theme_costs
from solvitaire.rules import Card, InvalidDeal, Variant
from solvitaire.rules.cards import KING, PACK, SUITS, UNKNOWN

_RANK_WEIGHT_WITH_THEME = 0.3
"""The weight of the network's rank costs where a calibrated theme also matches the face."""

_TOLD = 1000.0
"""The cost of any other card than the one that a person named."""


def read_picture(
    picture: Picture,
    game: Variant | str | None = None,
    themes: list[Theme] | None = None,
    told: Mapping[Spot, Card] = {},
) -> Reading:
    """Reads the picture, as the variant or game (`"spider"`) if one is given. Raises NoGame.

    `told` names the cards that a person has settled.
    """
    detection = detect(picture)
    layout = detection.layout(game)
    return read_layout(detection, layout, face_costs(detection, layout, themes or []), game, told)


def read_layout(
    detection: Detection,
    layout: ScreenLayout,
    by_face: dict[Face, Array],
    game: Variant | str | None,
    told: Mapping[Spot, Card] = {},
) -> Reading:
    """Identifies the faces, given their match costs, and builds the reading."""
    scaled, shown = detection.outlines.scaled, layout.visible_parts(detection.outlines)
    given, rows = game if isinstance(game, Variant) else None, _consistent_costs(detection, shown, by_face)
    renamed = unusual_suits(rows, given) if layout.game == "spider" else {}
    costs = dict(zip(layout.faces, with_suits_swapped(rows, renamed), strict=True))
    costs |= {spot: _told_costs(Card(rank, renamed.get(suit, suit))) for spot, (rank, suit) in told.items()}
    variants = [given] if given else _variants(layout.game, costs)
    variant, (names, unsure) = variants[0], identify_cards(variants, costs)
    notes = layout.notes + ([] if given else _variant_notes(variant, names))
    notes += [f"the picture's suit {old} is written as {new}" for old, new in renamed.items()]
    doubts = layout.doubts + [Doubt(each.text, shown[layout.faces[spot]]) for spot, each in unsure.items()]
    deal = partial = None
    with suppress(InvalidDeal):  # A card file has no way to write an unknown foundation.
        blanks = {spot: UNKNOWN for spot in unsure if spot.area != "foundation"}
        partial, assumed = build_deal(variant, layout, names | blanks)
        notes += assumed
    try:
        deal = build_deal(variant, layout, names)[0] if unsure or not partial else partial
    except InvalidDeal as error:
        doubts.append(Doubt(f"the cards make no {layout.game} position: {error}"))

    def places(area: Area) -> tuple[Box, ...]:
        return tuple(map(scaled.on_picture, layout.places.get(area, ())))

    def seen(spot: Spot, face: Face) -> SeenCard:
        box = scaled.on_picture(detection.outlines.box(face.x, face.y))
        return SeenCard(names[spot], spot, box, scaled.on_picture(shown[face]), candidates(costs[spot]))

    return Reading(
        variant=variant,
        cards=tuple(seen(spot, layout.faces[spot]) for spot in sorted(layout.faces)),
        backs=frozenset(layout.backs),
        columns=places("column"),
        rows=tuple(tuple(map(scaled.on_picture, row)) for row in layout.rows),
        foundations=places("foundation"),
        cells=places("cell"),
        stock=next(iter(places("stock")), None),
        waste=next(iter(places("waste")), None),
        has_stock=layout.has_stock,
        best_guess=deal,
        partial=partial,
        unsure={spot: each.cards for spot, each in unsure.items()},
        notes=tuple(notes),
        doubts=tuple(Doubt(text, box and scaled.on_picture(box)) for text, box in doubts),
        settled=not layout.doubts,
    )


def face_costs(detection: Detection, layout: ScreenLayout, themes: list[Theme]) -> dict[Face, Array]:
    """The match costs of every face. Raises NoGame."""
    scaled, shown = detection.outlines.scaled, layout.visible_parts(detection.outlines)
    learnt = theme_costs(themes, scaled, shown)
    if not learnt and (not shown or np.mean([face.ranks.max() for face in shown]) < 0.5):
        raise NoGame("no cards of a known theme were found; `solvitaire capture calibrate` learns a new one")
    return {
        face: learnt.get(face, 0) + card_costs(face, top, _RANK_WEIGHT_WITH_THEME if face in learnt else 1)
        for face, top in zip(shown, read_tops(scaled.colour, list(shown.values())), strict=True)
    }


def _consistent_costs(detection: Detection, shown: dict[Face, Box], by_face: dict[Face, Array]) -> Array:
    """A row for each face that shows, with what comparing them adds."""
    grey, colour = detection.outlines.scaled.grey, detection.outlines.scaled.colour
    costs = np.array([by_face[face] for face in shown]).reshape(-1, len(PACK))
    if len(shown) > 1:
        costs += np.tile(rank_penalties(grey, list(shown)), len(SUITS))
        costs += np.repeat(colour_penalties(colour, list(shown), costs), KING, axis=1)
        costs += np.repeat(suit_penalties(grey, shown, costs), KING, axis=1)
    return costs


def _told_costs(card: Card) -> Array:
    return np.array([_TOLD * (other != card) for other in PACK])


def _variants(game: str, costs: dict[Spot, Array]) -> list[Variant]:
    if game == "spider":
        return spider_variants(np.array(list(costs.values())))
    return [Variant.KLONDIKE1 if game == "klondike" else Variant(game)]


def _variant_notes(variant: Variant, names: dict[Spot, Card]) -> list[str]:
    if variant.game == "klondike":
        untold = "the draw count"
    elif variant.game == "spider" and not {card.suit for card in names.values()} >= set(SUITS):
        untold = "the number of suits"
    else:
        return []
    return [f"the picture does not tell {untold}: {variant.number} is assumed, and --game sets it"]
