"""Fits the layouts of Klondike, Spider and FreeCell: evenly spaced columns, and the piles beside them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from statistics import linear_regression, median
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_backs import Strip, count_backs
from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.layout import Area, Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.outlines import Outlines, near
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH, span
from solvitaire.rules.cards import ACE, KING
from solvitaire.rules.games.freecell import CELLS
from solvitaire.rules.spec import game_spec

_FAN = 3
"""The most cards that Klondike's waste shows."""


class Pile(NamedTuple):
    x: int
    y: int
    faces: list[Face]

    def reaches(self, place: Box) -> bool:
        """Whether it may begin here. Its top may be too high, since a place above can pass for its backs."""
        return near(place._replace(x=self.x, y=min(max(place.y, self.y), self.faces[0].y)), place)


class _Row(NamedTuple):
    fit: float
    y: int
    x: float
    pitch: float


def find_piles(outlines: Outlines) -> list[Pile]:
    """Faces that overlap straight down, with whatever lies under the first of them."""
    groups: list[list[Face]] = []
    for face in outlines.faces:
        for group in groups:
            if abs(group[-1].x - face.x) < span(0.1) and face.y - group[-1].y < 0.9 * outlines.card_height:
                group.append(face)
                break
        else:
            groups.append([face])
    return [Pile(int(median(f.x for f in group)), outlines.pile_top(group[0]), group) for group in groups]


def _best_columns(count: int, piles: list[Pile], outlines: Outlines) -> tuple[float, list[Box]]:
    candidates = list(_column_rows(count, piles, outlines))
    if not candidates:
        return 0, []
    middle = outlines.scaled.grey.shape[1] / 2
    # Ties go to the lower row, and then to the one nearest the middle of the picture.
    fit, y, x, pitch = max(
        candidates, key=lambda t: (t.fit, t.y, -abs(t.x + (t.pitch * (count - 1) + WIDTH) / 2 - middle))
    )
    return fit, [outlines.box(x + pitch * step, y) for step in range(count)]


def fit_columns(
    game: str, piles: list[Pile], outlines: Outlines, last: ScreenLayout | None
) -> ScreenLayout | None:
    """The best fit of this game's layout to the piles. With `last`, its columns' places are kept."""
    count = len(game_spec(game).layout.columns)
    fit, boxes = (0, last.places["column"]) if last else _best_columns(count, piles, outlines)
    if not boxes:
        return None
    layout = ScreenLayout(game, fit, places={"column": boxes})
    columns = [next((pile for pile in piles if pile.reaches(box)), None) for box in boxes]
    strips = {
        number: Strip(box._replace(height=pile.faces[0].y - box.y), len(pile.faces) > 3)
        for number, (box, pile) in enumerate(zip(boxes, columns, strict=True))
        if pile and pile.faces[0].y > max(pile.y, box.y + span(0.025))
    }
    backs = dict(zip(strips, count_backs(outlines.scaled.grey, list(strips.values())), strict=True))
    for number, pile in enumerate(columns):
        _add_column(layout, number, pile, backs.get(number, 0), outlines)
    others = [face for face in outlines.faces if face not in layout.faces.values()]
    add_piles = {"klondike": _add_klondike, "spider": _add_spider, "freecell": _add_freecell}[game]
    add_piles(layout, others, outlines)
    layout.fit += len(layout.faces) - sum(map(bool, columns))
    layout.penalise_unplaced([face for face in others if face not in layout.faces.values()], outlines)
    return layout


def _column_rows(count: int, piles: list[Pile], outlines: Outlines) -> Iterator[_Row]:
    """Each way to put `count` columns on a row of piles and empty places, and how well it fits."""
    tall = [pile for pile in piles if pile.faces[-1].y > pile.y + span(0.1)]
    anywhere = [pile.y for pile in piles] + [point.y for point in outlines.corners]
    for y in _clusters([pile.y for pile in tall] or anywhere):
        full = [pile.x for pile in piles if abs(pile.y - y) < span(0.1)]
        xs = np.array(
            _clusters(full + [point.x for point in outlines.corners if abs(point.y - y) < span(0.1)])
        )
        if not full and len(xs) < count - 1:  # Every column may be empty, but then their places must show.
            continue
        full = full or [xs[0]]
        elsewhere = sum(abs(pile.y - y) >= span(0.1) for pile in tall)
        for pitch in _pitches(xs):
            steps = (xs - full[0]) / pitch
            on = np.abs(steps - steps.round()) * pitch < span(0.12)
            matched, start = steps.round()[on].tolist(), float(full[0])
            if len(set(matched)) > 1:
                pitch, start = linear_regression(matched, xs[on].tolist())
            for first in range(1 - count, 1):
                hits = sum(first <= step < first + count for step in matched)
                fit = hits - (count - hits) - (len(xs) - hits) - elsewhere
                yield _Row(fit, y, start + pitch * first, pitch)


def _clusters(values: list[int]) -> list[int]:
    """The median of each cluster of nearly equal values, in order."""
    ordered = np.sort(values)
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > span(0.1)) + 1)
    return [int(median(group.tolist())) for group in groups if len(group)]


def _pitches(xs: Array) -> set[float]:
    """Candidate distances between columns. A gap may hide empty ones, so it is also divided by 2 and 3."""
    pitches = {gap / parts for gap in np.diff(xs) for parts in (1, 2, 3)} | set(xs[2:] - xs[:-2])
    exact = {(xs[-1] - xs[0]) / round((xs[-1] - xs[0]) / pitch) for pitch in pitches}
    return {round(float(pitch), 1) for pitch in pitches | exact if WIDTH <= pitch <= 2.6 * WIDTH}


def _add_column(
    layout: ScreenLayout, number: int, pile: Pile | None, down: int | None, outlines: Outlines
) -> None:
    """`down` is the number of its backs, if they could be counted."""
    place = layout.places["column"][number]
    if pile is None:
        is_hidden = outlines.may_be_back(place) and not outlines.is_empty_place(place)
        if outlines.is_white(place) or outlines.is_back(place) or is_hidden:
            layout.doubts.append(Doubt(f"column {number + 1} holds something that cannot be read", place))
        return
    hidden = place._replace(height=pile.faces[0].y - place.y)
    if (
        down is None
        or pile.faces[0].y - place.y > (down * span(0.35) or span(0.035))
        or pile.y > place.y + span(0.06)
    ):
        down = 1 if down is None else down
        layout.doubts.append(Doubt(f"the first cards of column {number + 1} cannot be counted", hidden))
    last = pile.faces[-1]
    # In the other games, the count of the pack would tell of a card beyond the picture's edge.
    may_go_on = layout.game == "klondike" and last.y + span(0.65) > len(outlines.scaled.grey)
    if may_go_on or not (outlines.is_whole(last) or outlines.runs_off(last) or outlines.ends_under_bar(last)):
        layout.doubts.append(
            Doubt(f"the end of column {number + 1} is covered", outlines.box(last.x, last.y))
        )
    layout.fit -= max(0, down - game_spec(layout.game).layout.face_down[number])
    layout.backs |= {Spot("column", number, depth) for depth in range(down)}
    layout.faces |= {Spot("column", number, depth): face for depth, face in enumerate(pile.faces, down)}


def _top_row(layout: ScreenLayout, others: list[Face], outlines: Outlines) -> tuple[int, list[int]]:
    """The y of the row above the columns, and the x of each of its cards and empty places."""
    columns = layout.places["column"]
    lowest = columns[0].y - outlines.card_height + span(0.05)
    left, right = columns[0].x - 2 * WIDTH, columns[-1].right + WIDTH
    corners: list[Face | Corner] = [*filter(outlines.is_outlined, others), *outlines.corners]
    corners = [each for each in corners if lowest - 1.5 * WIDTH < each.y <= lowest and left < each.x < right]
    rows = [[each for each in corners if abs(each.y - y) < span(0.1)] for y in {each.y for each in corners}]
    if not rows:
        return lowest - span(0.3), []
    row = max(rows, key=lambda row: sum(2 if isinstance(each, Face) else 1 for each in row))
    return int(np.median([each.y for each in row])), _clusters([each.x for each in row])


def _add_area(
    layout: ScreenLayout, area: Area, boxes: list[Box], others: list[Face], outlines: Outlines
) -> None:
    layout.places[area] = boxes
    for number, box in enumerate(boxes):
        if face := next((face for face in others if near(face, box)), None):
            layout.faces[Spot(area, number)] = face
        elif outlines.holds_card(box):
            layout.doubts.append(Doubt(f"{Spot(area, number)} holds something that cannot be read", box))


def _add_klondike(layout: ScreenLayout, others: list[Face], outlines: Outlines) -> None:
    y, _ = _top_row(layout, others, outlines)
    above = [box._replace(y=y) for box in layout.places["column"]]
    has_face = [any(near(face, box) for face in others) for box in above]
    # Phones offer a right-handed layout, with the stock at the right.
    at_left, at_right = (outlines.back_and_place(box)[0] for box in (above[0], above[-1]))
    mirrored = has_face[0] or (not has_face[-1] and at_right > at_left and outlines.is_back(above[-1]))
    stock, waste, foundations = (
        (above[6], above[5], above[:4]) if mirrored else (above[0], above[1], above[3:])
    )
    _add_area(layout, "foundation", foundations, others, outlines)
    left, right = (above[3].right, stock.x) if mirrored else (stock.right, above[3].x - WIDTH // 2)
    fan = sorted((f for f in others if abs(f.y - y) < span(0.15) and left <= f.x < right), key=lambda f: f.x)
    if len(fan) > _FAN:  # A line in a covered card's picture can pass for one more corner.
        fan = [*min(combinations(fan[:-1], _FAN - 1), key=lambda two: _unevenness([*two, fan[-1]])), fan[-1]]
    if len(fan) == _FAN and _unevenness(fan) > span(0.1):
        layout.doubts.append(Doubt("the cards of the waste cannot be counted", outlines.box(fan[0].x, y)))
    layout.faces |= {
        Spot("waste", 0, depth): face for depth, face in enumerate(_whole_fan(fan, left, outlines))
    }
    top = outlines.box(fan[-1].x, y) if fan else waste
    beyond = top._replace(x=top.right, width=span(0.12)) if fan else waste
    unread = range(beyond.right if fan else left + WIDTH, right + span(0.85))
    if outlines.is_white(beyond) or any(
        end.x in unread and abs(end.y - top.bottom) < span(0.15) for end in outlines.ends
    ):
        layout.doubts.append(Doubt("the top of the waste cannot be read", top))
    layout.places |= {"stock": [stock], "waste": [top]}
    layout.look_at_stock(stock, outlines)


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


def _add_freecell(layout: ScreenLayout, others: list[Face], outlines: Outlines) -> None:
    y, xs = _top_row(layout, others, outlines)
    if len(xs) != 2 * CELLS:  # The row is cut off, or its empty places are not drawn.
        found = xs
        xs = [min(found, key=lambda x: abs(x - box.x), default=box.x) for box in layout.places["column"]]
        xs = [
            x if abs(x - box.x) < span(0.65) else box.x
            for x, box in zip(xs, layout.places["column"], strict=True)
        ]
    boxes = [outlines.box(x, y) for x in xs]
    _add_area(layout, "cell", boxes[:CELLS], others, outlines)
    _add_area(layout, "foundation", boxes[CELLS:], others, outlines)


def _add_spider(layout: ScreenLayout, others: list[Face], outlines: Outlines) -> None:
    """The stock and the finished suits may lie anywhere that the columns do not."""
    ends = {spot.pile: face.y for spot, face in layout.faces.items()}
    taken = [
        box._replace(height=ends.get(number, box.y) - box.y + box.height)
        for number, box in enumerate(layout.places["column"])
    ]

    def is_clear(x: int, y: int) -> bool:
        return not any(abs(x - box.x) < span(0.7) and -span(0.7) < y - box.y < box.height for box in taken)

    finished = [
        face
        for face in filter(outlines.is_outlined, others)
        if is_clear(face.x, face.y) and face.ranks.argmax() + 1 in (ACE, KING)
    ]
    finished.sort(key=lambda face: face.x)
    layout.faces |= {Spot("foundation", number): face for number, face in enumerate(finished)}
    layout.places["foundation"] = [outlines.box(face.x, face.y) for face in finished]
    backs = [box for box in outlines.whole_backs if is_clear(box.x, box.y)]
    # The picture's edge, or a tool bar, may cut the stock off.
    boxes = (outlines.box(x, y) for x, y, _ in outlines.corners if is_clear(x, y))
    backs += [
        box
        for box in boxes
        if outlines.is_back(box) and (outlines.is_covered(box) or outlines.back_and_place(box)[0] > SURE)
    ]
    layout.places["stock"], layout.has_stock = backs[:1], bool(backs)
