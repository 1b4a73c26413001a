from dataclasses import replace

import numpy as np

from solvitaire.capture.vision.consistency import rank_penalties
from solvitaire.capture.vision.detection import detect
from solvitaire.capture.vision.identification import MIN_MARGIN
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting


def test_a_3_that_the_network_takes_for_a_5_is_found_out_by_the_others():
    outlines = detect(Painting(shuffled(Variant.FREECELL, 7)).picture).outlines
    three, *others = sorted(outlines.faces, key=lambda face: -face.ranks[2])
    faces = [replace(three, ranks=np.eye(13)[4]), *others]
    penalties = rank_penalties(outlines.scaled.ink, faces)
    assert penalties[0, 4] - penalties[0, 2] > MIN_MARGIN
    assert all(row[face.ranks.argmax()] < 1 for face, row in zip(others, penalties[1:], strict=True))
