"""The capture node's Windows code, against a Win32 window of our own."""

import signal
import zipfile

import cv2
import numpy as np

from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Variant, replay
from solvitaire.rules.dealing import shuffled
from tests.shell import PATIENCE
from tests.stores import stored_rows
from tests.windows.freecell import HEIGHT, WIDTH, FreeCell
from tests.windows.wine import PYTHON
from tools.cluster.processes import wait_for

DEAL = shuffled(Variant.FREECELL, 3)
ENDGAME = parse_deal(
    """
    game: freecell
    1: Qc Kd
    2: Kh Qs
    3: Ks Qh
    4: Kc Qd
    5:
    6:
    7:
    8:
    foundation: Jc Jd Jh Js
    """
)
AWAY = 800, 750
"""In an empty corner of the game. Wine misses a move outside its own windows."""
PROFILE = """
format = 1
title = 'Solitaire & Casual Games'
window_class = 'ApplicationFrameWindow'
timing = {{ hold = 0.01, drag = {drag}, linger = 0.3 }}
commands = {{ undo = [{{ key = "ctrl+z" }}], next = [{{ key = "ctrl+n" }}] }}
"""


def node(pc, *options, drag=0.03):
    """A long `drag` keeps the node in the middle of its first move."""
    (pc.work / "ours.toml").write_text(PROFILE.format(drag=drag))
    usual = "--profile", "ours.toml", "--delay", 0, "--improve", 0, "--jobs", 1, "--memory", "256M"
    return pc.start("solvitaire", "capture", "run", *usual, *options)


def test_doctor_restores_the_window_copies_it_and_outlives_ui_automation(pc):
    """With the `msc` profile. Wine has no UI Automation."""
    game = FreeCell(pc, DEAL)
    game.call("minimise")
    printed = pc.run("solvitaire", "capture", "doctor", "--gdi", "--save", "report.zip", status=1).stdout
    findings = {line[6:14].strip(): line for line in printed.decode().splitlines()}
    assert " on Windows-10" in findings["system"]
    assert findings["window"] == f"ok    window   'Solitaire & Casual Games', {WIDTH} x {HEIGHT} at 40, 30"
    assert findings["capture"].startswith("ok    capture  GDI")
    assert findings["tree"].startswith("FAULT tree     UI Automation cannot start")
    with zipfile.ZipFile(pc.work / "report.zip") as report:
        copied = cv2.imdecode(np.frombuffer(report.read("window.png"), np.uint8), cv2.IMREAD_COLOR)
        assert np.array_equal(copied, game.picture)
        assert parse_deal(report.read("position.cards").decode()).columns == DEAL.columns
    assert not game.presses


def test_wins_an_endgame_presses_for_the_next_game_and_wins_that(pc):
    game = FreeCell(pc, ENDGAME, DEAL)
    player = node(pc, "--games", 2)
    assert player.status() == 0, player.output
    assert "Won 2 of 2" in player.output
    assert player.output.count("UI Automation cannot start") == 1
    assert [positions[-1].won for positions in game.games] == [True, True]
    [whole] = [row for row in stored_rows(pc.work / "games") if row.deal().columns == DEAL.columns]
    assert replay(DEAL, whole.result().moves).won


def test_a_tap_on_f8_stops_a_drag_even_if_the_node_was_busy(pc):
    game = FreeCell(pc, ENDGAME)
    player = node(pc, "--games", 1, drag=PATIENCE)
    wait_for(lambda: game.presses, "a drag")
    player.signal_all(signal.SIGSTOP)
    for down in (True, False):
        pc.screen.desktop.key("f8", down=down)  # The X server's keyboard is the PC's own.
    wait_for(lambda: "key up" in game.presses, "the tap")
    player.signal_all(signal.SIGCONT)
    assert player.status() == 1
    assert "Stopped: F8 was pressed" in player.output
    wait_for(lambda: "button up" in game.presses, "the button's release")
    assert game.presses == ["button down", "key down", "key up", "button up"]


def test_f8_stops_the_node_while_the_game_hangs(pc):
    """Wine takes the keyboard's input through the window in front, so here a Windows program presses F8."""
    game, desktop = FreeCell(pc, ENDGAME), pc.screen.desktop
    player = node(pc, drag=PATIENCE)
    player.expect("Press Enter here")
    game.call("hang")
    desktop.move(AWAY)
    player.enter("")
    wait_for(lambda: desktop.pointer() != AWAY, "a drag")
    pc.run(PYTHON, "-c", "import ctypes; [ctypes.windll.user32.keybd_event(0x77, 0, up, 0) for up in (0, 2)]")
    assert player.status() == 1
    assert "Stopped: F8 was pressed" in player.output


def test_moving_the_mouse_stops_the_node(pc):
    game = FreeCell(pc, ENDGAME)
    player = node(pc, "--games", 1, drag=PATIENCE)
    wait_for(lambda: game.presses, "a drag")
    wait_for(lambda: pc.screen.desktop.move(AWAY) or player.poll() is not None, "the node to stop")
    assert player.status() == 1
    assert "Stopped: the mouse was moved" in player.output
