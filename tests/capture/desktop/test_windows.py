"""The parts of the Windows desktop that need no Windows. tests/windows runs the rest."""

import ctypes
import sys
import threading
from types import SimpleNamespace

import pytest

from solvitaire.capture.desktop import DesktopError, Element, NoAccessibility, accessibility, sendinput
from solvitaire.capture.desktop.accessibility import TreeReader
from solvitaire.capture.vision import Box


def test_a_record_has_the_size_that_windows_insists_on():
    assert ctypes.sizeof(sendinput.Input) == {8: 40, 4: 28}[ctypes.sizeof(ctypes.c_void_p)]


def test_every_pixel_of_two_monitors_can_be_reached():
    screen = Box(-1920, -200, 5760, 2160)
    for x in range(screen.x, screen.right):
        mouse = sendinput.motion((x, screen.bottom - 1), screen).data.mouse
        assert (mouse.dx * screen.width >> 16, mouse.dy * screen.height >> 16) == (x - screen.x, 2159)


def control(name, *children, enabled=True):
    return SimpleNamespace(
        Name=name,
        LocalizedControlType="pane",
        AutomationId=None,
        BoundingRectangle=SimpleNamespace(left=1, top=2, width=lambda: 3, height=lambda: 4),
        GetChildren=lambda: children,
        IsEnabled=enabled,
        IsOffscreen=False,
    )


@pytest.fixture
def library(monkeypatch):
    """Stands in for uiautomation. Its window answers only while `answering` is set."""
    answering = threading.Event()

    def window(handle):
        answering.wait()
        return control("", control("Undo", enabled=False))

    library = SimpleNamespace(
        Logger=SimpleNamespace(SetLogFile=lambda _: None),
        GetRootControl=lambda: None,
        ControlFromHandle=window,
        answering=answering,
    )
    monkeypatch.setitem(sys.modules, "uiautomation", library)
    yield library
    answering.set()


def test_a_window_that_hangs_is_given_up_and_read_once_it_answers(library, monkeypatch):
    reader, box = TreeReader(lambda: None), Box(1, 2, 3, 4)
    with monkeypatch.context() as patch, pytest.raises(DesktopError, match="does not answer"):
        patch.setattr(accessibility, "ANSWER_SECONDS", 0)
        reader.read(1)
    library.answering.set()
    assert reader.read(1) == Element("pane", "", box, (Element("Undo", "", box, (), False),), True)


def test_a_stop_ends_the_wait_for_a_window_that_hangs(library):
    def check_stop():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        TreeReader(check_stop).read(1)


def test_a_part_that_goes_away_gives_no_tree(library):
    library.ControlFromHandle = lambda _: control("", None)
    assert TreeReader(lambda: None).read(1) is None


def test_a_library_that_cannot_start_is_tried_once(library):
    tries = []

    def root():
        tries.append(1)
        raise OSError("class not registered")

    library.GetRootControl, reader = root, TreeReader(lambda: None)
    for _ in range(2):
        with pytest.raises(NoAccessibility, match="class not registered"):
            reader.read(1)
    assert len(tries) == 1
