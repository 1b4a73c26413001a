"""Real screenshots, which are not ours to ship. SOLVITAIRE_SCREENS names their folder.

Each NAME.png lies beside a NAME.cards. Without the setting there are no cases.
"""

import os
from pathlib import Path

import cv2
import pytest

from solvitaire.capture import vision
from solvitaire.formats.cards import read_deal
from tests.capture.vision.painter import degraded

FOLDER = os.environ.get("SOLVITAIRE_SCREENS")
SCREENS = sorted(Path(FOLDER).glob("*.png")) if FOLDER else []
assert SCREENS or not FOLDER, f"SOLVITAIRE_SCREENS names {FOLDER}, which holds no screenshots"


@pytest.fixture(params=SCREENS, ids=lambda path: path.stem)
def screen(request):
    return vision.load_picture(request.param), read_deal(request.param.with_suffix(".cards"))


@pytest.mark.parametrize(("scale", "quality"), [(1, None), (0.6, 75), (0.85, 90), (1.4, 75), (2, 85)])
def test_is_read_exactly(screen, scale, quality):
    picture, deal = screen
    assert vision.read_picture(degraded(picture, scale, quality)).deal() == deal


def test_a_spoilt_one_is_right_or_refused(screen):
    picture, deal = screen
    covered = picture.copy()
    last = vision.read_picture(picture).pile("column", 2)[-1].box
    cv2.rectangle(covered, last._replace(x=last.x - 9, y=last.y - 3, width=2 * last.width), (90, 60, 40), -1)
    for poor in (degraded(picture, 0.3, 40), covered):
        try:
            assert vision.read_picture(poor).deal() == deal
        except vision.BadPicture:
            continue
