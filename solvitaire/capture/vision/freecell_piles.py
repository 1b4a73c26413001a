"""Finds FreeCell's cells and foundations. Programs differ in which of them they put at the left."""

from itertools import combinations

from solvitaire.capture.vision.outlines import near
from solvitaire.capture.vision.pictures import Box
from solvitaire.capture.vision.side_places import SidePlaces
from solvitaire.rules.cards import PACK
from solvitaire.rules.games.freecell import CELLS


def add_freecell_piles(side: SidePlaces) -> None:
    """The cells are at the left, unless only the other way round makes a whole pack."""
    above = list(map(side.snapped, side.above_columns()))
    cells, foundations = max(
        combinations([above[:CELLS], above[CELLS:], *side.fours()], 2),
        key=lambda two: _shown(side, [*two[0], *two[1]]),
    )
    cells, foundations = sorted((cells, foundations))
    absent = len(PACK) - len(side.layout.faces)
    if _cards_in(side, foundations, cells) == absent:
        if _cards_in(side, cells, foundations) != absent:
            cells, foundations = foundations, cells
        elif any(map(side.face_at, cells)):
            side.layout.notes.append(
                "the picture does not tell which side has the cells: the left is assumed"
            )
    side.fill("cell", cells)
    side.fill("foundation", foundations)


def _shown(side: SidePlaces, places: list[Box]) -> int:
    return sum(any(near(corner, box) for box in places) for corner in side.corners)


def _cards_in(side: SidePlaces, cells: list[Box], foundations: list[Box]) -> int:
    tops = filter(None, map(side.face_at, foundations))
    return sum(bool(side.face_at(box)) for box in cells) + sum(face.rank for face in tops)
