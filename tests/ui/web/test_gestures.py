"""The capture node's reader and gestures, on screenshots of this table."""

import cv2
import numpy as np
import pytest

from solvitaire.capture import vision
from solvitaire.capture.input.gestures import gestures
from solvitaire.capture.profiles import load_profile
from solvitaire.formats.cards import read_deals
from solvitaire.rules import start
from solvitaire.rules.moves import DRAW
from tests.capture.trials import DAILIES, first_of_each_kind


@pytest.mark.parametrize("name", ["klondike-clear", "spider-suits", "pyramid-boards", "tripeaks-boards"])
def test_the_node_finds_where_to_click_for_more_cards(sit_down, name):
    player = sit_down(viewport={"width": 1100, "height": 760})
    daily = first_of_each_kind(read_deals(DAILIES))[name]
    player.visit(game=daily.variant.game, daily=daily.name.rpartition("-")[0])
    position = start(daily)
    for _ in range(3):
        picture = cv2.imdecode(np.frombuffer(player.page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
        reading, deal = vision.read_picture(picture, daily.variant), position.as_deal()
        assert reading.shows(deal)
        [click] = gestures(DRAW, deal, reading, load_profile("table"), single_click=False)
        player.page.mouse.click(*click.start)
        player.points()
        position.play(DRAW)
