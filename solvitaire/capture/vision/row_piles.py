"""Finds the stock and the waste of Pyramid and TriPeaks. Only Pyramid's stock can show its next card."""

from itertools import combinations
from math import inf

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.corners import SURE
from solvitaire.capture.vision.layout import Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.outlines import HasCorner, Outlines
from solvitaire.capture.vision.pictures import Box
from solvitaire.capture.vision.scaling import WIDTH, span

Pile = Face | Box
"""Its top face, or else its place."""

_APART = 2.6 * WIDTH
"""Two piles whose corners are further apart are not side by side."""


def add_stock_and_waste(layout: ScreenLayout, outlines: Outlines) -> None:
    """They lie side by side or one under the other, clear of the rows."""
    boxes = [box for row in layout.rows for box in row]

    def is_clear(corner: HasCorner) -> bool:
        return not any(abs(corner.x - b.x) < span(0.8) and abs(corner.y - b.y) < span(0.9) for b in boxes)

    clear = sorted(filter(is_clear, layout.unplaced(outlines)), key=lambda face: face.x)
    if sure := next(filter(outlines.is_outlined, clear), None):  # A word in a menu can pass for a face.
        clear = [face for face in clear if outlines.is_outlined(face) or abs(face.y - sure.y) < span(0.2)]
    faces = [face for face in clear if not any(_is_fanned_on(other, face) for other in clear)]
    places = [
        outlines.box(point.x, point.y)
        for point in filter(is_clear, outlines.corners)
        if point.y > boxes[0].y - (2 * outlines.card_height if faces or point.score > SURE else span(0.3))
        and point.y + WIDTH < len(outlines.scaled.grey)  # An icon in a tool bar can pass for a corner.
        and not any(_is_fanned_on(face, point) or _is_fanned_on(point, face) for face in clear)
    ]
    if layout.game == "tripeaks":
        stock, waste = _tripeaks_piles(faces, places, outlines)
    else:
        stock, waste = _pyramid_piles([*faces, *places], boxes, outlines)
    layout.has_stock = isinstance(stock, Face)
    if isinstance(stock, Box):
        layout.look_at_stock(stock, outlines)
    for spot, pile in ((Spot("stock"), stock), (Spot("waste"), waste)):
        if pile:
            _add_pile(layout, spot, pile, outlines)
    layout.fit += layout.game == "tripeaks" and layout.has_stock
    explained = [face for face in clear if face not in faces]
    if layout.game == "pyramid" and stock and waste:
        if isinstance(stock, Face) and stock.y < boxes[-1].bottom:  # Microsoft's is below, and at the left.
            layout.notes.append(
                "the picture does not tell which pile is the stock: the left or upper one is assumed"
            )
        if third := [face for face in faces if face not in (stock, waste) and outlines.is_whole(face)]:
            layout.notes.append("a third pile is assumed to hold the cards that were removed")
            explained.append(third[0])
    placed = list(layout.faces.values())
    # A detection just beside a card's corner is a fragment of the card under it.
    layout.penalise_unplaced(
        [
            face
            for face in layout.unplaced(outlines)
            if face not in explained
            and not any(abs(face.y - at.y) < span(0.1) and abs(face.x - at.x) < span(0.4) for at in placed)
        ],
        outlines,
    )


def _add_pile(layout: ScreenLayout, spot: Spot, pile: Pile, outlines: Outlines) -> None:
    layout.places[spot.area] = [box := outlines.box(pile.x, pile.y)]
    if isinstance(pile, Face):
        layout.faces[spot] = pile
        layout.fit += 1
        if not outlines.is_outlined(pile):
            layout.doubts.append(Doubt(f"{spot} does not show a whole card", box))
    elif outlines.holds_card(box) and not (spot.area == "stock" and layout.has_stock):
        layout.doubts.append(Doubt(f"{spot} cannot be read", box))


def _is_fanned_on(upper: HasCorner, lower: HasCorner) -> bool:
    return abs(upper.y - lower.y) < span(0.2) and 0 < upper.x - lower.x < span(0.9)


def _distance(one: Pile, other: Pile) -> float:
    """Infinite unless they lie side by side, or one just under the other."""
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    in_line = (down < span(0.2) and across > span(0.9)) or (across < span(0.2) and WIDTH < down < 3 * WIDTH)
    return across + down if in_line else inf


def _pyramid_piles(piles: list[Pile], rows: list[Box], outlines: Outlines) -> tuple[Pile | None, Pile | None]:
    """The two that are nearest each other. The stock is the back, or else the left or upper one."""

    def is_back(pile: Pile) -> bool:
        return isinstance(pile, Box) and outlines.is_back(pile)

    def is_card(pile: Pile) -> bool:
        return isinstance(pile, Face) or is_back(pile)

    def unlikeliness(pair: tuple[Pile, Pile]) -> tuple[float, ...]:
        is_upright = abs(pair[0].x - pair[1].x) < WIDTH / 2
        return _distance(*pair) > _APART, -sum(map(is_card, pair)), is_upright, _distance(*pair)

    if pairs := [pair for pair in combinations(piles, 2) if _distance(*pair) < inf]:
        first, second = sorted(min(pairs, key=unlikeliness), key=lambda pile: pile.x + pile.y)
        # Where Microsoft's stock shows its face, what looks like a back beside it hides the waste.
        is_microsofts = isinstance(first, Face) and first.y >= rows[-1].bottom
        return (
            (second, first) if is_back(second) and not (is_back(first) or is_microsofts) else (first, second)
        )
    if not (lone := max(piles, key=is_card, default=None)):
        return None, None
    return (lone, None) if is_back(lone) or lone.x <= rows[0].x else (None, lone)


def _tripeaks_piles(
    faces: list[Face], places: list[Box], outlines: Outlines
) -> tuple[Pile | None, Pile | None]:
    """The waste is never empty. A fanned stock may show no corner, so it is also sought by its colour."""
    if not faces:
        return None, None
    waste = faces[-1]
    places = sorted(
        (box for box in places if _distance(box, waste) < inf), key=lambda box: _distance(box, waste)
    )
    beside = [outlines.box(waste.x + span(x), waste.y) for x in (-1.4, -2, -2.6, 1.4)]
    backs = [box for box in outlines.whole_backs if abs(box.y - waste.y) < span(0.2)]
    backs += filter(outlines.is_back, places)
    by_colour = [box for box in beside if outlines.is_covered(box)]
    return next(iter(backs + places + by_colour), None), waste
