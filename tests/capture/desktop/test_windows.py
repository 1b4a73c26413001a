"""The parts of the Windows desktop that need no Windows."""

import ctypes
from types import SimpleNamespace

import numpy as np
import pytest

from solvitaire.capture.desktop import sendinput
from solvitaire.capture.desktop.duplication import Duplication
from solvitaire.capture.vision import Box

BOX = Box(10, 20, 30, 40)
BY_GDI, DUPLICATED = np.full((40, 30, 3), 1, np.uint8), np.full((40, 30, 3), 2, np.uint8)


def test_a_record_has_the_size_that_windows_insists_on():
    assert ctypes.sizeof(sendinput.Input) == {8: 40, 4: 28}[ctypes.sizeof(ctypes.c_void_p)]


def test_every_pixel_of_two_monitors_can_be_reached():
    screen = Box(-1920, -200, 5760, 2160)
    for x in range(screen.x, screen.right):
        mouse = sendinput.motion((x, screen.bottom - 1), screen).data.mouse
        assert (mouse.dx * screen.width >> 16, mouse.dy * screen.height >> 16) == (x - screen.x, 2159)


def camera(frame):
    def grab(region, new_frame_only):
        assert (region, new_frame_only) == ((10, 20, 40, 60), False)
        return frame

    return lambda: SimpleNamespace(width=1920, height=1080, grab=grab)


@pytest.mark.parametrize(
    ("create", "box", "picture"),
    [
        (camera(DUPLICATED), BOX, DUPLICATED),
        (None, BOX, BY_GDI),
        (camera(None), BOX, BY_GDI),
        (camera(DUPLICATED * 0), BOX, BY_GDI),
        (camera(DUPLICATED), BOX._replace(x=1900), BY_GDI),
    ],
    ids=["works", "forced GDI", "no frame", "black frame", "another monitor"],
)
def test_gdi_stands_in_for_duplication(create, box, picture):
    assert Duplication(create, lambda _: BY_GDI).grab(box) is picture


def test_a_duplication_that_fails_is_not_tried_again():
    tries = []

    def create():
        tries.append(1)
        raise OSError("DXGI_ERROR_UNSUPPORTED")

    screen = Duplication(create, lambda _: BY_GDI)
    assert screen.grab(BOX) is screen.grab(BOX) is BY_GDI
    assert len(tries) == 1
    assert "DXGI_ERROR_UNSUPPORTED" in screen.method
