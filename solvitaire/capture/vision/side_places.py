"""Finds the places that are no columns. They lie in a row above the columns or, on a phone, beside them."""

from statistics import median

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.corners import Corner
from solvitaire.capture.vision.layout import Area, Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.outlines import HasCorner, Outlines, clusters, near
from solvitaire.capture.vision.pictures import Box
from solvitaire.capture.vision.scaling import WIDTH, span

_FOUR = 4
"""There are as many foundations, and as many free cells."""

_UPRIGHT_FIT = 3
"""For four places one under another. Their first counted against the row of columns, which it is beside."""


class SidePlaces:
    """Of a layout whose columns are filled in."""

    def __init__(self, layout: ScreenLayout, outlines: Outlines) -> None:
        self.layout, self.outlines = layout, outlines
        ends = {spot.pile: face.y for spot, face in layout.faces.items()}
        self._columns = [
            box._replace(height=ends.get(number, box.y) - box.y + box.height)
            for number, box in enumerate(layout.places["column"])
        ]
        corners: list[Face | Corner] = [*filter(outlines.is_outlined, self.faces), *outlines.corners]
        self.corners = list(filter(self.is_clear, corners))
        """Of each card, pile of backs and empty place."""

    @property
    def faces(self) -> list[Face]:
        """Those that have no place yet."""
        return self.layout.unplaced(self.outlines)

    def is_clear(self, at: HasCorner) -> bool:
        """Whether a card with this corner lies in no column."""
        return not any(
            abs(at.x - box.x) < span(0.7) and -span(0.7) < at.y - box.y < box.height for box in self._columns
        )

    def above_columns(self) -> list[Box]:
        """A place above each column, level with the row of piles that shows there."""
        first, last = self._columns[0], self._columns[-1]
        lowest = first.y - self.outlines.card_height + span(0.05)
        above = [
            each
            for each in self.corners
            if lowest - 1.5 * WIDTH < each.y <= lowest and first.x - 2 * WIDTH < each.x < last.right + WIDTH
        ]
        rows = [[each for each in above if abs(each.y - y) < span(0.1)] for y in {each.y for each in above}]
        row = max(rows, key=lambda row: sum(2 if isinstance(each, Face) else 1 for each in row), default=[])
        y = int(median(each.y for each in row)) if row else lowest - span(0.3)
        return [self.outlines.box(column.x, y) for column in self._columns]

    def level_with(self, box: Box) -> list[Box]:
        """The cards and places in its row, from the left."""
        xs = [each.x for each in self.corners if abs(each.y - box.y) < span(0.1)]
        return [box._replace(x=x) for x in clusters(xs)]

    def snapped(self, box: Box) -> Box:
        """The card or place that shows about here, or else this box. Not every program draws its places."""
        nearest = min(self.level_with(box), key=lambda other: abs(other.x - box.x), default=box)
        return nearest if abs(nearest.x - box.x) < span(0.65) else box

    def fours(self) -> list[list[Box]]:
        """Each run of four evenly spaced cards or places, across or down. The leftmost come first."""
        box = self.outlines.box
        lines = [self.level_with(box(0, y)) for y in clusters([each.y for each in self.corners])]
        for x in clusters([each.x for each in self.corners]):
            lines.append(
                [box(x, y) for y in clusters([c.y for c in self.corners if abs(c.x - x) < span(0.1)])]
            )
        runs = (line[start : start + _FOUR] for line in lines for start in range(len(line) - _FOUR + 1))
        return sorted(filter(_is_evenly_spaced, runs))

    def fill(self, area: Area, boxes: list[Box]) -> None:
        """Gives each of an area's places the face that lies there."""
        self.layout.places[area] = boxes
        self.layout.fit += _UPRIGHT_FIT * is_upright(boxes)
        for number, box in enumerate(boxes):
            if face := self.face_at(box):
                self.layout.faces[Spot(area, number)] = face
            elif self.outlines.holds_card(box):
                self.layout.doubts.append(
                    Doubt(f"{Spot(area, number)} holds something that cannot be read", box)
                )

    def face_at(self, box: Box) -> Face | None:
        return next((face for face in self.faces if near(face, box)), None)


def is_upright(places: list[Box]) -> bool:
    """Whether they lie one under another."""
    return places[0].y != places[-1].y


def _is_evenly_spaced(places: list[Box]) -> bool:
    size = places[0].height if is_upright(places) else WIDTH
    steps = np.diff([box.x + box.y for box in places])
    return bool(np.ptp(steps) < span(0.12) and 0.93 * size < steps.mean() < 2.6 * size)
