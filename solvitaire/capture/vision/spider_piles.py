"""Finds Spider's stock and finished suits, which may lie anywhere that the columns do not."""

from solvitaire.capture.vision.layout import Spot
from solvitaire.capture.vision.side_places import SidePlaces
from solvitaire.rules import Variant
from solvitaire.rules.cards import ACE, KING


def add_spider_piles(side: SidePlaces) -> None:
    layout, outlines = side.layout, side.outlines
    finished = [face for face in side.faces if face in side.corners and face.rank in (ACE, KING)]
    finished.sort(key=lambda face: face.x)
    layout.faces |= {Spot("foundation", number): face for number, face in enumerate(finished)}
    layout.places["foundation"] = [outlines.box(face.x, face.y) for face in finished]
    backs = list(filter(side.is_clear, outlines.whole_backs))
    # The picture's edge, or a tool bar, may cut the stock off.
    boxes = (outlines.box(x, y) for x, y, _ in filter(side.is_clear, outlines.corners))
    backs += (box for box in boxes if outlines.is_back(box) and side.is_clear(box._replace(y=box.centre[1])))
    if len(layout.faces) + len(layout.backs) == len(Variant.SPIDER4.pack):
        backs = []  # The corner of a window or of a button has passed for one.
    layout.places["stock"], layout.has_stock = backs[:1], bool(backs)
