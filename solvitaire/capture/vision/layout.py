"""Where the piles and the faces lie in a scaled picture, before the faces are identified."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH

Area = Literal["column", "row", "stock", "waste", "foundation", "cell"]


class Spot(NamedTuple):
    """A card's place in the position. Both numbers count from 0."""

    area: Area
    pile: int = 0
    """Which column, row, foundation or cell, as they lie on the screen."""
    depth: int = 0
    """In a column, the cards under it; in a row or the waste's fan, its place from the left."""

    def __str__(self) -> str:
        if self.area in ("column", "row"):
            return f"{self.area} {self.pile + 1}, card {self.depth + 1}"
        return f"the {self.area}" if self.area in ("stock", "waste") else f"{self.area} {self.pile + 1}"


class Doubt(NamedTuple):
    text: str
    """Names the place and what is wrong there."""
    box: Box | None = None


def visible_size(ways: Array, width: int, height: int) -> Array:
    """Of a card, given the way to each other corner: up to the next of a fan, and down to any lower card."""
    across, down = np.moveaxis(ways, -1, 0)
    is_level = abs(down) < 0.1 * width
    widths = across.min(axis=-1, where=is_level & (across > 0), initial=width)
    heights = down.min(axis=-1, where=~is_level & (down > 0) & (abs(across) < 0.9 * width), initial=height)
    return np.stack([widths, heights], axis=-1)


@dataclass
class ScreenLayout:
    game: str
    fit: float = 0
    """The cards and places that this layout explains, minus those that it leaves over or lacks."""
    faces: dict[Spot, Face] = field(default_factory=dict)
    places: dict[Area, list[Box]] = field(default_factory=dict)
    rows: list[list[Box]] = field(default_factory=list)
    backs: set[Spot] = field(default_factory=set)
    """The face-down cards of the columns or rows."""
    has_stock: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the picture cannot tell, and what was assumed."""

    def visible_parts(self, outlines: Outlines) -> dict[Face, Box]:
        """The part of each face that shows. Cards are laid downwards, and in a fan from left to right."""
        faces = list(self.faces.values())
        corners = np.array([(face.x, face.y) for face in faces], int).reshape(-1, 2)
        sizes = visible_size(corners - corners[:, None], WIDTH, outlines.card_height).tolist()
        return {face: Box(face.x, face.y, *size) for face, size in zip(faces, sizes, strict=True)}

    def with_backs(self, counts: Mapping[int, int]) -> Self:
        """The faces keep their order, and no doubt is left about the strip of backs above them."""
        faces = {
            spot: face
            for spot, face in self.faces.items()
            if spot.area != "column" or spot.pile not in counts
        }
        backs, doubts = {spot for spot in self.backs if spot.pile not in counts}, self.doubts
        for number, count in counts.items():
            column = [face for spot, face in sorted(self.faces.items()) if spot[:2] == ("column", number)]
            faces |= {Spot("column", number, depth): face for depth, face in enumerate(column, count)}
            backs |= {Spot("column", number, depth) for depth in range(count if column else 0)}
            if column and count:
                strip_end = self.places["column"][number].x, column[0].y
                doubts = [
                    each for each in doubts if not (each.box and (each.box.x, each.box.bottom) == strip_end)
                ]
        return replace(self, faces=faces, backs=backs, doubts=doubts)

    def look_at_stock(self, place: Box, outlines: Outlines) -> None:
        self.has_stock = outlines.is_back(place)
        if not self.has_stock and outlines.may_be_back(place):
            self.doubts.append(Doubt("the stock may or may not be empty", place))

    def unplaced(self, outlines: Outlines) -> list[Face]:
        return [face for face in outlines.faces if face not in self.faces.values()]

    def penalise_unplaced(self, faces: list[Face], outlines: Outlines) -> None:
        self.fit -= sum(2 if outlines.is_outlined(face) else 0.5 for face in faces)
        for face in filter(outlines.is_outlined, faces):
            self.doubts.append(Doubt("a card lies outside every pile", outlines.box(face.x, face.y)))
