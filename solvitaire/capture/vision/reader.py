"""From a picture to a reading."""

from collections.abc import Mapping

import numpy as np

from solvitaire.capture.vision.deals import build_deal
from solvitaire.capture.vision.faces import Face
from solvitaire.capture.vision.likeness import card_costs, with_corner_suits
from solvitaire.capture.vision.naming import candidates, name_cards, spider_variant
from solvitaire.capture.vision.pictures import Array, Box, NoGame, Picture
from solvitaire.capture.vision.reading import Reading, Seen
from solvitaire.capture.vision.survey import Survey, survey
from solvitaire.capture.vision.table import Area, Doubt, Spot, Table
from solvitaire.capture.vision.themes import Theme, theme_costs
from solvitaire.rules import InvalidDeal, Variant

_TRUST = 0.3
"""What the network's word on a rank counts for, beside a theme that was learnt from these very cards."""


def look(picture: Picture, game: Variant | str | None = None, themes: list[Theme] | None = None) -> Reading:
    """Reads the picture, as the variant or game (`"spider"`) if one is given. Raises NoGame."""
    found = survey(picture)
    table = found.table(game.game if isinstance(game, Variant) else game)
    return read_table(found, table, face_costs(found, table.grips(found.outlines), themes or []), game)


def read_table(
    found: Survey, table: Table, by_face: dict[Face, Array], game: Variant | str | None
) -> Reading:
    """Names the faces, given what each costs as each card."""
    sheet, grips = found.outlines.sheet, table.grips(found.outlines)
    costs = {spot: by_face[face] for spot, face in table.faces.items()}
    variant, notes = (game, []) if isinstance(game, Variant) else _variant(table.game, costs)
    names, unsure = name_cards(variant, costs)
    doubts = table.doubts + [Doubt(text, grips[table.faces[spot]]) for spot, text in unsure.items()]
    try:
        deal, assumed = build_deal(variant, table, names)
    except InvalidDeal as error:
        deal, assumed = None, []
        doubts.append(Doubt(f"the cards make no {table.game} position: {error}"))

    def places(area: Area) -> tuple[Box, ...]:
        return tuple(map(sheet.on_picture, table.places.get(area, ())))

    def seen(spot: Spot, face: Face) -> Seen:
        box, grip = sheet.on_picture(found.outlines.box(face.x, face.y)), sheet.on_picture(grips[face])
        return Seen(names[spot], spot, box, grip, candidates(costs[spot]))

    return Reading(
        variant=variant,
        cards=tuple(seen(spot, table.faces[spot]) for spot in sorted(table.faces)),
        backs=frozenset(table.backs),
        columns=places("column"),
        rows=tuple(tuple(map(sheet.on_picture, row)) for row in table.rows),
        foundations=places("foundation"),
        cells=places("cell"),
        stock=next(iter(places("stock")), None),
        waste=next(iter(places("waste")), None),
        has_stock=table.has_stock,
        best_guess=deal,
        notes=(*notes, *assumed),
        doubts=tuple(Doubt(text, box and sheet.on_picture(box)) for text, box in doubts),
        settled=not table.doubts,
    )


def face_costs(
    found: Survey, grips: dict[Face, Box], themes: list[Theme], known: Mapping[Face, Array] = {}
) -> dict[Face, Array]:
    """How unlike each card each face is, where that is not known yet. Raises NoGame."""
    sheet, new = found.outlines.sheet, {face: box for face, box in grips.items() if face not in known}
    learnt = theme_costs(themes, sheet, new)
    if not (learnt or known) and (not grips or np.mean([face.ranks.max() for face in grips]) < 0.5):
        raise NoGame("no cards of a known theme were found; `solvitaire capture calibrate` learns a new one")
    marks = with_corner_suits(sheet, found.marks, grips)
    return dict(known) | {
        face: learnt.get(face, 0) + card_costs(sheet, marks, face, box, _TRUST if face in learnt else 1)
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
