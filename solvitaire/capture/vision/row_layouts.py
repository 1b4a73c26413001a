"""Fits the layouts of Pyramid and TriPeaks: rows in which each card lies half under two of the next."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.layout import Doubt, ScreenLayout, Spot
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import Array, Box
from solvitaire.capture.vision.row_piles import add_stock_and_waste
from solvitaire.capture.vision.scaling import WIDTH, span
from solvitaire.rules.spec import game_spec

_USUAL_SPACING = (0.6 * WIDTH, 0.6 * WIDTH)


class Shape(NamedTuple):
    spots: list[Spot]
    grid: Array
    """For each spot: half pitches from the left, and rows from the top."""
    under: Array
    """`under[a, b]` is true if b cannot leave before a has."""


class Match(NamedTuple):
    fit: float
    corners: Array
    """Where each spot lies in the scaled picture."""
    faces: Array
    """For each spot, the number of its face, or -1."""
    present: Array


@cache
def _shape(game: str) -> Shape:
    rules = game_spec(game).layout
    spots = [Spot("row", row, place) for row, width in enumerate(rules.rows) for place in range(width)]
    grid, under = np.zeros((len(spots), 2)), np.eye(len(spots), dtype=bool)
    for number, (_, row, place) in reversed(list(enumerate(spots))):
        if row == len(rules.left_cover):
            grid[number] = 2 * place, row
        else:
            left = spots.index(Spot("row", row + 1, rules.left_cover[row][place]))
            grid[number] = grid[left, 0] + 1, row
            under[:, number] |= under[:, left] | under[:, left + 1]
    return Shape(spots, grid, under)


def fit_rows(game: str, outlines: Outlines, last: ScreenLayout | None) -> ScreenLayout | None:
    """The best fit of this game's grid to the cards. With `last`, its places are kept."""
    shape, middle = _shape(game), outlines.scaled.grey.shape[1] / 2
    points, faces = _points(outlines, backs=not last), len(outlines.faces)
    if last:
        matches = [_match(shape, np.array([box[:2] for row in last.rows for box in row]), points, faces)]
    else:
        matches = [_match(shape, _refined(shape, at, points), points, faces) for at in _grids(game, points)]
    if not matches:
        return None
    # Ties go to the grid nearest the middle of the picture: nothing else tells which peak a lone one is.
    best = max(matches, key=lambda match: (match.fit, -abs(match.corners[:, 0].mean() + WIDTH / 2 - middle)))
    layout = ScreenLayout(game, best.fit, rows=[[] for _ in game_spec(game).layout.rows])
    covered = shape.under[best.present].sum(axis=0) > 1
    boxes = [outlines.box(x, y) for x, y in best.corners]
    inside = np.array([_share_in_picture(box, outlines) for box in boxes])
    beyond = (inside < 0.25) & (inside[best.present] < 0.9).any()  # The picture is cropped.
    is_face_down = not (covered & (best.faces >= 0)).any()
    for number, (spot, box) in enumerate(zip(shape.spots, boxes, strict=True)):
        layout.rows[spot.pile].append(box)
        if best.faces[number] >= 0:
            layout.faces[spot] = outlines.faces[best.faces[number]]
        elif best.present[number] and covered[number] and (game == "tripeaks" or is_face_down):
            layout.backs.add(spot)
        elif best.present[number] or beyond[number] or _shows_foot(box, outlines):
            layout.doubts.append(Doubt(f"{spot} cannot be read", box))
    # Few programs show the covered cards in TriPeaks, or hide them in Pyramid. That tells their ends apart.
    if game == "tripeaks" and not is_face_down:
        layout.fit -= 1
        if layout.backs:
            layout.doubts.append(Doubt("some covered cards lie face up, and some face down"))
    elif game == "pyramid" and layout.backs:
        layout.fit -= 1
        if not all(outlines.looks_like_back(layout.rows[row][place]) for _, row, place in layout.backs):
            layout.doubts.append(Doubt("the covered cards cannot be read"))
    add_stock_and_waste(layout, outlines)
    return layout


def _shows_foot(box: Box, outlines: Outlines) -> bool:
    """Looks at the bottom of the place, which no card of a higher row reaches."""
    foot = Box(box.x, box.bottom - span(0.22), WIDTH, span(0.16))
    return outlines.is_white(foot, 0.6) or outlines.is_covered(foot)


def _share_in_picture(box: Box, outlines: Outlines) -> float:
    return float(box.of(outlines.scaled.grey).size / (box.width * box.height))


def _points(outlines: Outlines, *, backs: bool) -> Array:
    """The corners of the faces, and then of the backs."""
    found = [
        point for point in outlines.corners if backs and outlines.is_back(outlines.box(point.x, point.y))
    ]
    return np.array([(face.x, face.y) for face in outlines.faces] + [back[:2] for back in found])


def _grids(game: str, points: Array) -> Iterator[Array]:
    """Candidate grids, with each of the highest cards as each card of the first row, which leaves last."""
    shape = _shape(game)
    for anchor in points[np.argsort(points[:, 1])[:6]]:
        for spacing in _spacings(points - anchor):
            for origin in shape.grid[: game_spec(game).layout.rows[0]]:
                yield anchor + (shape.grid - origin) * spacing


def _spacings(offsets: Array) -> set[tuple[float, float]]:
    """Candidates for half the pitch and the row step, from a card on the anchor or from another peak."""
    across, down = np.abs(offsets[:, 0]), offsets[:, 1]
    covers = (across > span(0.45)) & (across < span(0.95)) & (down > span(0.2)) & (down < span(1.25))
    halves = np.outer(across[np.abs(down) < span(0.1)], (1 / 6, 1 / 12)).ravel()
    peaks = {(half, _USUAL_SPACING[1]) for half in halves if span(0.48) < half < span(0.95)}
    return set(zip(across[covers], down[covers], strict=True)) | peaks | {_USUAL_SPACING}


def _nearest_points(corners: Array, points: Array) -> tuple[Array, Array]:
    """For each corner: the nearest point, and whether that is near enough to be the same."""
    misses = np.abs(corners[:, None] - points).max(axis=2)
    return misses.argmin(axis=1), misses.min(axis=1) < span(0.13)


def _refined(shape: Shape, corners: Array, points: Array) -> Array:
    """Refines a grid that came from two cards: least squares on all that match (iterative closest point)."""
    for _ in range(3):
        nearest, matched = _nearest_points(corners, points)
        if matched.sum() < 2:
            break
        for axis in (0, 1):
            grid, error = shape.grid[:, axis], (points[nearest] - corners)[matched, axis]
            spread = grid[matched] - grid[matched].mean()
            slope = spread @ error / (spread @ spread) if spread.any() else 0
            corners[:, axis] += error.mean() + slope * (grid - grid[matched].mean())
    return corners


def _match(shape: Shape, corners: Array, points: Array, faces: int) -> Match:
    nearest, matched = _nearest_points(corners, points)
    found = np.where(matched & (nearest < faces), nearest, -1)
    present = np.asarray(shape.under[found >= 0].any(axis=0))
    return Match(float((present & matched).sum() - 1.5 * (present & ~matched).sum()), corners, found, present)
