"""Fits the layouts of Klondike, Spider and FreeCell: evenly spaced columns."""

from collections.abc import Iterator
from statistics import linear_regression, median, median_low
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_backs import MAX_STEP, Strip, count_backs
from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.freecell_piles import add_freecell_piles
from solvitaire.capture.vision.klondike_piles import add_klondike_piles
from solvitaire.capture.vision.layout import Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.outlines import Outlines, clusters, near
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.scaling import WIDTH, span
from solvitaire.capture.vision.side_places import SidePlaces
from solvitaire.capture.vision.spider_piles import add_spider_piles
from solvitaire.rules.spec import game_spec

_ADD_PILES = {"klondike": add_klondike_piles, "spider": add_spider_piles, "freecell": add_freecell_piles}

_THIN = span(0.1)
"""Of the step from one back to the next."""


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
    most = max(game_spec(game).layout.face_down)
    backs = dict(zip(strips, count_backs(outlines.scaled.grey, list(strips.values()), most), strict=True))
    layout.fit -= sum(max(0, (1 if down is None else down) - most) for down in backs.values())
    for number, pile in enumerate(columns):
        _add_column(layout, number, pile, backs.get(number, 0), outlines)
    has_thin_backs = any(down and strips[number].box.height < down * _THIN for number, down in backs.items())
    if has_thin_backs and not last:  # In a game that is being tracked, the moves tell the counts.
        _doubt_long_cards(layout, columns, outlines)
    _ADD_PILES[game](side := SidePlaces(layout, outlines))
    layout.fit += len(layout.faces) - sum(map(bool, columns))
    layout.penalise_unplaced(side.faces, outlines)
    return _as_dealt(layout) if most else layout


def _doubt_long_cards(layout: ScreenLayout, columns: list[Pile | None], outlines: Outlines) -> None:
    """One thin back can pass for the top edge of the face on it, which then seems too long."""
    for number, (pile, place) in enumerate(zip(columns, layout.places["column"], strict=True)):
        if pile and len(pile.faces) == 1 and Spot("column", number, 0) in layout.faces:
            ends = (end for end in outlines.ends if near(end, place._replace(x=place.right, y=place.bottom)))
            if any(end.y - place.bottom > _THIN / 2 for end in ends):
                strip = place._replace(height=pile.faces[0].y - place.y)
                layout.doubts.append(
                    Doubt(f"the first cards of column {number + 1} cannot be counted", strip)
                )


def _as_dealt(layout: ScreenLayout) -> ScreenLayout:
    """With one face in each column and none on a foundation, no card has left, so the backs are as dealt.

    Their heights must agree, though one face may have been found a little too high.
    """
    places, rules = layout.places["column"], game_spec(layout.game).layout
    faces = {spot: face for spot, face in layout.faces.items() if spot.area in ("column", "foundation")}
    if sorted(spot[:2] for spot in faces) != [("column", number) for number in range(len(places))]:
        return layout
    heights = np.array([face.y - places[spot.pile].y for spot, face in sorted(faces.items())])
    dealt = np.array(rules.most_face_down(heights.tolist()))
    step = np.median(heights[dealt > 0] / dealt[dealt > 0])
    errors = abs(heights - dealt * step)
    agree = step > span(0.025) and errors.max() < 0.75 * step and (errors > 0.4 * step).sum() <= 1
    return layout.with_backs(dict(enumerate(dealt.tolist()))) if agree else layout


def _column_rows(count: int, piles: list[Pile], outlines: Outlines) -> Iterator[_Row]:
    """Each way to put `count` columns on a row of piles and empty places, and how well it fits."""
    tall = [pile for pile in piles if pile.faces[-1].y > pile.y + span(0.1)]
    anywhere = [pile.y for pile in piles] + [point.y for point in outlines.corners]
    for y in clusters([pile.y for pile in tall] or anywhere):
        full = [pile.x for pile in piles if abs(pile.y - y) < span(0.1)]
        xs = np.array(
            clusters(full + [point.x for point in outlines.corners if abs(point.y - y) < span(0.1)])
        )
        if not full and len(xs) < count - 1:  # Every column may be empty, but then their places must show.
            continue
        # A lone card may be a pile beside the columns, and a tall pile hardly can.
        columns = np.array([pile.x for pile in tall if abs(pile.y - y) < span(0.1)])
        origin = median_low(columns.tolist() or full or xs.tolist())
        for pitch in _pitches(xs):
            steps = (xs - origin) / pitch
            on = np.abs(steps - steps.round()) * pitch < span(0.12)
            matched, start = steps.round()[on].tolist(), float(origin)
            if len(set(matched)) > 1:
                pitch, start = linear_regression(matched, xs[on].tolist())
            for first in range(1 - count, 1):
                hits = sum(first <= step < first + count for step in matched)
                left = start + pitch * first
                within = int((abs(columns - left - pitch * (count - 1) / 2) < pitch * count / 2).sum())
                yield _Row(hits - (count - hits) - (len(xs) - hits) - (len(tall) - within), y, left, pitch)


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
        or pile.faces[0].y - place.y > (down * MAX_STEP or span(0.035))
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
    layout.backs |= {Spot("column", number, depth) for depth in range(down)}
    layout.faces |= {Spot("column", number, depth): face for depth, face in enumerate(pile.faces, down)}
