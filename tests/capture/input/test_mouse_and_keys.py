import time
from contextlib import closing

from solvitaire.capture.input import AbortGuard, MouseAndKeys
from solvitaire.capture.input.gestures import Gesture
from solvitaire.capture.input.mouse_and_keys import DOUBLE_CLICK_SECONDS
from solvitaire.capture.profiles import Timing, load_profile
from solvitaire.capture.window import GameWindow
from tests.capture.mock_window import MockWindow


def test_two_clicks_on_one_place_are_no_double_click():
    desktop, clicks = MockWindow(), []
    desktop.on_table = lambda start, end: clicks.append(time.monotonic())
    window = GameWindow(desktop, load_profile("msc"))
    with closing(AbortGuard(desktop, "f8")) as guard:
        inputs, shot = MouseAndKeys(window, guard, Timing(hold=0)), window.screenshot()
        inputs.make(shot, Gesture((100, 100)))
        inputs.make(shot, Gesture((102, 100)))
    assert clicks[1] - clicks[0] >= DOUBLE_CLICK_SECONDS
