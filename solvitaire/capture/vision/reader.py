"""Reads a picture: detects the faces and the layout, costs each face, identifies it, and builds the deal."""

from collections.abc import Mapping

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.deals import build_deal
from solvitaire.capture.vision.detection import Detection, detect
from solvitaire.capture.vision.identification import candidates, identify_cards, spider_variant
from solvitaire.capture.vision.layout import Area, Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.match_costs import card_costs, with_corner_suits
from solvitaire.capture.vision.pictures import Array, Box, NoGame, Picture
from solvitaire.capture.vision.reading import Reading, SeenCard
from solvitaire.capture.vision.themes import Theme, theme_costs
from solvitaire.rules import InvalidDeal, Variant

_RANK_WEIGHT_WITH_THEME = 0.3
"""The weight of the network's rank costs where a calibrated theme also matches the face."""


def read_picture(
    picture: Picture, game: Variant | str | None = None, themes: list[Theme] | None = None
) -> Reading:
    """Reads the picture, as the variant or game (`"spider"`) if one is given. Raises NoGame."""
    detection = detect(picture)
    layout = detection.layout(game.game if isinstance(game, Variant) else game)
    costs = face_costs(detection, layout.visible_parts(detection.outlines), themes or [])
    return read_layout(detection, layout, costs, game)


def read_layout(
    detection: Detection, layout: ScreenLayout, by_face: dict[Face, Array], game: Variant | str | None
) -> Reading:
    """Identifies the faces, given their match costs, and builds the reading."""
    scaled, shown = detection.outlines.scaled, layout.visible_parts(detection.outlines)
    costs = {spot: by_face[face] for spot, face in layout.faces.items()}
    variant, notes = (game, []) if isinstance(game, Variant) else _variant(layout.game, costs)
    names, unsure = identify_cards(variant, costs)
    doubts = layout.doubts + [Doubt(text, shown[layout.faces[spot]]) for spot, text in unsure.items()]
    try:
        deal, assumed = build_deal(variant, layout, names)
    except InvalidDeal as error:
        deal, assumed = None, []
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
        notes=(*notes, *assumed),
        doubts=tuple(Doubt(text, box and scaled.on_picture(box)) for text, box in doubts),
        settled=not layout.doubts,
    )


def face_costs(
    detection: Detection, shown: dict[Face, Box], themes: list[Theme], known: Mapping[Face, Array] = {}
) -> dict[Face, Array]:
    """The match costs of every face. Those in `known` are reused. Raises NoGame."""
    scaled = detection.outlines.scaled
    new = {face: box for face, box in shown.items() if face not in known}
    learnt = theme_costs(themes, scaled, new)
    if not (learnt or known) and (not shown or np.mean([face.ranks.max() for face in shown]) < 0.5):
        raise NoGame("no cards of a known theme were found; `solvitaire capture calibrate` learns a new one")
    glyphs = with_corner_suits(scaled, detection.glyphs, shown)
    return dict(known) | {
        face: learnt.get(face, 0)
        + card_costs(scaled, glyphs, face, box, _RANK_WEIGHT_WITH_THEME if face in learnt else 1)
        for face, box in new.items()
    }


def _variant(game: str, costs: dict[Spot, Array]) -> tuple[Variant, list[str]]:
    if game == "klondike":
        return Variant.KLONDIKE1, [
            "the picture does not tell the draw count: 1 is assumed, and --game sets it"
        ]
    if game == "spider":
        variant = spider_variant(costs)
        return variant, ["the number of suits is taken from the cards that show"] * (
            variant != Variant.SPIDER4
        )
    return Variant(game), []
