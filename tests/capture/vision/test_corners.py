import numpy as np

from solvitaire.capture.vision import corners
from solvitaire.capture.vision.corners import SURE, find_corners
from solvitaire.capture.vision.scaling import WIDTH
from solvitaire.rules import Variant
from tests.capture.vision.painter import CardStyle, Painting
from tests.capture.vision.positions import played


def painted(moves):
    return Painting(played(Variant.KLONDIKE3, 2, moves), CardStyle(width=WIDTH))


def test_finds_each_face_to_within_three_pixels():
    painting = painted(20)
    found = np.array([face[:2] for face in find_corners(painting.picture).faces if face.score > SURE])
    misses = abs(found[:, None] - list(painting.corners.values())).max(axis=2)
    assert (len(found), misses.min(axis=0).max() <= 3) == (len(painting.corners), True)


def test_the_last_picture_makes_no_difference():
    before, after = (painted(moves).picture[:600] for moves in (5, 9))
    find_corners(before[:99])
    afresh = find_corners(after)
    assert find_corners(before) != afresh
    for updated, expected in zip(find_corners(after), afresh, strict=True):
        np.testing.assert_allclose(sorted(updated), sorted(expected), atol=1e-4)


def test_a_picture_that_is_taken_in_bands_has_the_same_corners(monkeypatch):
    picture = np.tile(painted(20).picture, (2, 1, 1))
    whole = find_corners(picture)
    monkeypatch.setattr(corners, "_MOST_PIXELS", 1)
    for in_bands, expected in zip(find_corners(picture), whole, strict=True):
        np.testing.assert_allclose(sorted(in_bands), sorted(expected), atol=1e-4)
