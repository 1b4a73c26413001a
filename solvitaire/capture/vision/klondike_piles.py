"""Finds Klondike's foundations, stock and waste."""

from dataclasses import replace
from itertools import combinations

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.layout import Doubt, Spot
from solvitaire.capture.vision.outlines import Outlines, near
from solvitaire.capture.vision.pictures import Box
from solvitaire.capture.vision.scaling import WIDTH, span
from solvitaire.capture.vision.side_places import SidePlaces, is_upright

_FAN = 3
"""The most cards that the waste shows."""


def add_klondike_piles(side: SidePlaces) -> None:
    """Phones offer layouts with the stock at the right, and with the piles at the sides."""
    above, outlines = side.above_columns(), side.outlines
    left, right = map(side.snapped, (above[0], above[-1]))
    is_right_handed = bool(side.face_at(left)) or (
        not side.face_at(right)
        and outlines.is_back(right)
        and outlines.back_and_place(right)[0] > outlines.back_and_place(left)[0]
    )
    if fours := side.fours():
        foundations = fours[0 if is_right_handed else -1]
        is_right_handed = foundations[1].x < above[3].x
    else:
        foundations = list(map(side.snapped, above[:4] if is_right_handed else above[3:]))
    side.fill("foundation", foundations)
    end = above[-1 if is_right_handed else 0]
    stock = _stock(side, end if is_upright(foundations) else end._replace(y=foundations[0].y))
    side.layout.places["stock"] = [stock]
    side.layout.look_at_stock(stock, outlines)
    if abs(stock.y - foundations[0].y) > WIDTH or is_upright(foundations):
        is_empty = outlines.is_empty_place(stock) and not any(map(side.is_clear, outlines.whole_backs))
        if not (side.layout.has_stock or is_empty):
            side.layout.doubts.append(Doubt("the stock cannot be found"))
        _add_waste_under(stock, side)
    elif is_right_handed:
        place = side.snapped(stock._replace(x=stock.x + above[0].x - above[1].x))
        _add_waste_between(foundations[-1].right, stock.x, place, side)
    else:
        place = side.snapped(stock._replace(x=stock.x + above[1].x - above[0].x))
        _add_waste_between(stock.right, foundations[0].x - WIDTH // 2, place, side)


def _stock(side: SidePlaces, usual: Box) -> Box:
    """What shows at its usual place, or else the nearest back or place that is no foundation."""
    outlines, stock = side.outlines, side.snapped(usual)
    if outlines.is_back(stock) or outlines.is_empty_place(stock):
        return stock
    free = [
        outlines.box(corner.x, corner.y)
        for corner in filter(side.is_clear, outlines.corners)
        if not any(near(corner, box) for box in side.layout.places["foundation"])
    ]
    if not is_upright(side.layout.places["foundation"]):
        free = [box for box in free if outlines.looks_like_back(box) and outlines.is_whole(box)]
    return min(free, key=lambda box: (not outlines.is_back(box), box.y), default=stock)


def _add_waste_under(stock: Box, side: SidePlaces) -> None:
    """It may be fanned across or down."""
    outlines = side.outlines
    fan = [
        face
        for face in filter(side.is_clear, side.faces)
        if abs(face.x - stock.x) < span(1.2) and 0.9 < (face.y - stock.y) / stock.height < 2.7
    ]
    fan.sort(key=lambda face: face.x + face.y)
    side.layout.faces |= {Spot("waste", 0, depth): face for depth, face in enumerate(fan[-_FAN:])}
    top = outlines.box(fan[-1].x, fan[-1].y) if fan else stock._replace(y=stock.bottom + span(0.2))
    if not outlines.is_whole(top) if fan else outlines.holds_card(top):
        side.layout.doubts.append(Doubt("the top of the waste cannot be read", top))
    side.layout.places["waste"] = [top]


def _add_waste_between(left: int, right: int, place: Box, side: SidePlaces) -> None:
    """The corners of its cards lie from `left` to `right`. `place` is where it would begin."""
    layout, outlines = side.layout, side.outlines
    fan = [
        face
        for face in side.faces
        if abs(face.y - place.y) < span(0.15) and left - span(0.05) <= face.x < right
    ]
    fan.sort(key=lambda face: face.x)
    if len(fan) > _FAN:  # A line in a covered card's picture can pass for one more corner.
        fan = [*min(combinations(fan[:-1], _FAN - 1), key=lambda two: _unevenness([*two, fan[-1]])), fan[-1]]
    if len(fan) == _FAN and _unevenness(fan) > span(0.1):
        layout.doubts.append(Doubt("the cards of the waste cannot be counted", place._replace(x=fan[0].x)))
    layout.faces |= {
        Spot("waste", 0, depth): face for depth, face in enumerate(_whole_fan(fan, left, outlines))
    }
    top = place._replace(x=fan[-1].x) if fan else place
    beyond = top._replace(x=top.right, width=span(0.12)) if fan else place
    unread = range(beyond.right if fan else left + WIDTH, right + span(0.85))
    ends = [end for end in outlines.ends if end.x in unread and abs(end.y - top.bottom) < span(0.15)]
    if (outlines.is_white(beyond) and not (fan and outlines.is_whole(top))) or not all(
        outlines.shows_table(top._replace(x=end.x - WIDTH)) for end in ends
    ):
        layout.doubts.append(Doubt("the top of the waste cannot be read", top))
    layout.places["waste"] = [top]


def _unevenness(fan: list[Face]) -> int:
    first, second, third = fan
    return abs(third.x - 2 * second.x + first.x)


def _whole_fan(fan: list[Face], left: int, outlines: Outlines) -> list[Face]:
    """Adds a blank face where the fan shows a card whose corner was not found. It begins right of `left`."""
    if not 0 < len(fan) < _FAN:
        return fan
    first, half = fan[0], (fan[-1].x - fan[0].x) // 2
    side = Box(first.x - span(0.13), first.y + span(0.15), span(0.1), outlines.card_height - span(0.3))
    if side.x >= left and outlines.is_white(side, 0.4):
        return [_blank(first, -2 * half or -span(0.2)), *fan]
    if half > first.rank_box[[0, 2]].sum() and outlines.has_side(first.x + half, first.y):
        return [first, _blank(first, half), fan[1]]
    return fan


def _blank(like: Face, shift: int) -> Face:
    return replace(like, x=like.x + shift, score=0, ranks=0 * like.ranks)
