"""`capture run`, on a real X server, through pixels and real input. The long games are trials."""

import json
import re
import subprocess
import zipfile

import pytest

from solvitaire.capture.vision import save_picture
from solvitaire.cluster import list_nodes
from solvitaire.formats.cards import parse_deal
from solvitaire.formats.solutions import typed_move
from solvitaire.rules import Variant, replay, start
from solvitaire.rules.dealing import shuffled
from tests.capture.faults import FaultInjector
from tests.clusters import download
from tests.stores import stored_rows
from tools.cluster.processes import BIN, wait_for

NAG = """
[[dialogs]]
name = "the nag"
window = 'Rate this game'
press = [{ key = "enter" }]
"""


def stored(screen):
    return stored_rows(screen.folder / "games")


def test_wins_in_spite_of_planted_faults(screen):
    table, faults = screen.table(game="tripeaks", deal=1), FaultInjector(screen)
    node = screen.node("--games", 1, profile=screen.profile(NAG))

    with table.holding_a_move():
        faults.grab_pointer()
    wait_for(faults.inputs, "a click to drop")
    faults.ungrab_pointer()
    screen.wait_for_output(node, "had no effect, and is made again")

    with table.holding_a_move():
        dialog = faults.open_window("Rate this game", owner=table.window)
    screen.wait_for_output(node, "Answered the nag")
    assert faults.inputs()
    faults.close_window(dialog)

    with table.holding_a_move():
        faults.inputs()
        letter = faults.open_window("A letter")
    screen.wait_for_output(node, "Waiting: the game's window is not in front")
    assert not faults.inputs()
    faults.close_window(letter)

    with table.holding_a_move():
        faults.move_window(table.window, x=300, y=150, width=950, height=680)
    with table.holding_a_move():
        faults.press("e")  # The page's editor: a dialog that the profile does not know.
    picture = screen.wait_for_output(node, r"The screen cannot be read: .*\(see (.*)\)")[1]

    assert node.wait() == 0
    assert table.positions[0].won
    [game] = stored(screen)
    assert replay(shuffled(Variant.TRIPEAKS, 1), game.result().moves).won
    assert picture in map(str, (screen.folder / "trace").glob("*.png"))
    assert int(screen.wait_for_output(node, r"Won 1 of 1 .* recoveries (\d+)")[1]) >= 3


def test_presses_new_after_an_unwinnable_deal_and_outlives_its_broker(screen, lab):
    """Deal 1 has no ace at the end of a column, and deal 2 has."""
    worker = lab.start_worker()
    table = screen.table(game="freecell", deal=1)
    lab.metrics_port(worker)
    challenge = "--goal", "1 ace", "--max-moves", 1
    node = screen.node(*challenge, "--no-pause", "--new", "--broker", lab.url, "--metrics-port", 0)
    screen.wait_for_output(node, r"1\. freecell: unsolvable(.|\n)*2\. freecell: solved")
    assert worker.events("finished")
    assert [each.kind for each in list_nodes(lab.broker) if each.present] == ["capture", "worker"]
    metrics = download(screen.wait_for_output(node, r"http://\S+")[0])
    assert re.search(r'games_total{result="unsolvable",variant="freecell"} [1-9]', metrics)
    assert re.search(r"move_seconds_count [1-9]", metrics)
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)

    lab.redis.crash()
    screen.wait_for_output(node, r"Solving on this machine(.|\n)*\d\. freecell: (solved|unsolvable)")
    FaultInjector(screen).press("f8", seconds=1)
    screen.wait_for_output(node, "Stopped: F8 was pressed")
    assert [len(position.cleared) for position in table.positions[:2]] == [0, 1]
    assert lab.password not in node.log.read_text()


def test_counts_the_draw_and_stops_when_the_mouse_is_moved(screen):
    table = screen.table((1100, 760), game="klondike3", deal=1)
    node = screen.node("--games", 1)
    wait_for(lambda: node.check() or len(table.moves) >= 4, "four moves")
    with table.holding_a_move():
        screen.desktop.move((1500, 900))
        screen.wait_for_output(node, "Stopped: the mouse was moved")
    assert node.wait() == 1
    assert screen.desktop.pointer() == (1500, 900)
    assert [game.variant for game in stored(screen)] == [Variant.KLONDIKE3]


def test_plays_a_score_challenge_with_single_clicks_after_enter(screen):
    (screen.folder / "settings").mkdir()
    (screen.folder / "settings" / "settings.json").write_text(json.dumps({"single_click": True}))
    table = screen.table(game="pyramid", deal=1, goal="score 15")
    node = screen.node("--goal", "score 15", profile=screen.profile(first="undo_costs = true"))
    screen.wait_for_output(node, "Press Enter")
    assert node.wait() == 0
    assert table.positions[0].score >= 15


def test_advice_follows_the_users_play(screen):
    table, faults = screen.table(game="freecell", deal=1), FaultInjector(screen)
    node = screen.node("--advise")
    move, left = screen.wait_for_output(node, r"(?m)^(\S+ \S+) +(\d+) moves to the goal").groups()
    source, target = move.split()[1].split(">")
    assert table.moves == []
    faults.press(source)
    faults.press(target)
    wait_for(lambda: table.moves, "the move")
    assert typed_move(table.moves[0].rstrip("1234") if target in "cf" else table.moves[0]) == typed_move(move)
    screen.wait_for_output(node, rf" {int(left) - 1} moves to the goal")
    assert len(table.moves) == 1


def test_the_console_drives_the_node_and_the_doctor_finds_all_well(screen):
    table = screen.table(game="freecell", deal=1)
    done = subprocess.run(
        [BIN / "solvitaire", "console", "--profile", "table", "--jobs", "1", "--memory", "256M"],
        input="mode msft\ngoal 2 aces\nsolve\nstep 2\nback\nrun\n",
        env=screen.env,
        cwd=screen.folder,
        capture_output=True,
        text=True,
    )
    assert "error" not in done.stdout
    assert done.stdout.rstrip().endswith("goal met")
    assert sum(card.rank == 1 for card in table.positions[0].cleared) == 2

    doctor = screen.solvitaire("capture", "doctor", "--profile", "table")
    assert doctor.wait() == 0
    with zipfile.ZipFile(screen.wait_for_output(doctor, "bug report: (.*)")[1]) as report:
        assert {"report.txt", "window.png", "profile.json"} <= set(report.namelist())
        assert b"game: freecell" in report.read("position.cards")


def test_plays_in_aisleriot_after_a_calibration(screen):
    screen.calibrate_aisleriot()
    window = screen.aisleriot("freecell")
    assert screen.node("--games", 1, "--goal", "2 aces", profile="aisleriot").wait() == 0
    [game] = stored(screen)
    assert (
        " ".join(map(str, game.deal().columns[0])) == "9c 10d Jc 4h Kh 8c 7c"
    )  # The deal of the fixed seed.
    save_picture(shot := screen.folder / "end.png", screen.desktop.grab(window.box))
    read = screen.solvitaire("capture", "read", shot)
    assert read.wait() == 0
    home = start(parse_deal(read.log.read_text())).foundation
    played = replay(game.deal(), game.result().moves)
    assert played.goal_met
    assert all(home[suit] >= rank for suit, rank in played.foundation.items())  # AisleRiot may add more.


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_says_so_when_the_game_is_not_open(screen, command):
    process = screen.solvitaire("capture", command)
    screen.wait_for_output(process, "no window has the title 'Solitaire & Casual Games")
    assert process.wait() != 0
