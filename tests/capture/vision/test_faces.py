"""The corner network's mistakes are made on purpose here, and the rest of the picture must put them right."""

from dataclasses import replace

import numpy as np
import pytest

from solvitaire.capture.vision.card_faces import _aligned
from solvitaire.capture.vision.detection import detect
from solvitaire.capture.vision.false_faces import false_faces
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting


@pytest.fixture(scope="module")
def found():
    return detect(Painting(shuffled(Variant.KLONDIKE1, 1)).picture)


def test_a_face_that_is_found_on_the_back_above_it_is_moved_down(found):
    *others, last = found.outlines.faces
    up = np.array([0, 9, 0, 0])
    too_high = replace(last, y=last.y - 9, rank_box=last.rank_box + up, suit_box=last.suit_box + up)
    *kept, moved = _aligned([*others, too_high], found.outlines.scaled.colour)
    assert abs(moved.y - last.y) <= 1
    assert [face.y for face in kept] == [face.y for face in others]


def test_a_face_whose_top_looks_like_the_backs_is_false(found):
    faces, place = found.outlines.faces, found.layouts[0].places["column"][-1]
    on_back = replace(faces[0], x=place.x, y=place.y)
    assert false_faces(Outlines(found.outlines.scaled, [on_back, *faces])) == [on_back]
