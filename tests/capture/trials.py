"""Whole games, too long for CI: `python -m tests.capture.trials [NAME...]`. Logs go to build/trials."""

import os
import re
import shutil
import sys
import time
import traceback
from functools import partial
from pathlib import Path

import psutil

from solvitaire.capture.vision import save_picture
from tests.capture.x_server import Screen
from tools.cluster.processes import Cluster

SMALL, LARGE = (800, 600), (1100, 760)
SOAK = 50
MOST_GROWTH = 10
"""Megabytes, from the tenth game to the last."""


def win(screen, game, deal, size, *flags, **table):
    recorder = screen.table(size, game=game, deal=deal, **table)
    node = screen.node("--games", "1", *flags)
    assert node.wait() == 0
    assert recorder.positions[0].goal_met
    return node


def win_through_a_broker(screen, *game):
    with Cluster(screen.folder / "cluster") as cluster:
        worker = cluster.start_worker()
        cluster.metrics_port(worker)
        node = win(screen, *game, "--broker", cluster.url)
        assert worker.events("finished")
        assert "Solving on this machine" not in node.log.read_text()
    return node


def win_in_aisleriot(screen, game):
    """New is pressed until a deal is won."""
    screen.calibrate_aisleriot()
    window = screen.aisleriot(game)
    node = screen.node("--new", "--pause", profile="aisleriot")
    node.wait()
    assert "Won 1 of" in node.log.read_text()
    assert screen.dialog_of(window)
    save_picture(screen.folder / "end.png", screen.desktop.grab(window.box))
    return node


def soak(screen, goal="clear"):
    recorder = screen.table(SMALL, game="tripeaks", deal=1, goal=goal)
    node = screen.node("--games", SOAK, "--new", "--game", "tripeaks", "--goal", goal)
    megabytes = []
    while len(megabytes) < SOAK - 1:  # The node ends with its last game.
        if re.search(rf"(?m)^{len(megabytes) + 1}\. ", node.log.read_text()):
            megabytes.append(round(psutil.Process(node.pid).memory_info().rss / 2**20))
        node.check()
        time.sleep(0.5)
    node.wait()
    print(f"Megabytes after each game: {megabytes}")
    wins = sum(position.goal_met for position in recorder.positions)
    assert len(recorder.positions) == SOAK
    assert f"Won {wins} of {SOAK}" in node.log.read_text()
    assert megabytes[-1] - megabytes[9] <= MOST_GROWTH
    return node


TRIALS = {
    "klondike1": lambda screen: win(screen, "klondike1", 1, SMALL),
    "klondike3": lambda screen: win(screen, "klondike3", 1, (1400, 900)),
    "spider1": lambda screen: win(screen, "spider1", 1, LARGE),
    "spider2": lambda screen: win(screen, "spider2", 1, SMALL, "--game", "spider2"),
    "spider4": lambda screen: win(screen, "spider4", 2, LARGE, "--game", "spider4"),
    "freecell": lambda screen: win_through_a_broker(screen, "freecell", 1, SMALL),
    "pyramid": partial(win, game="pyramid", deal=1, size=SMALL, animated=True, scaling=1.5),
    "tripeaks": lambda screen: win(screen, "tripeaks", 1, LARGE, "--goal", "score 15000", goal="score 15000"),
    "aisleriot-freecell": partial(win_in_aisleriot, game="freecell"),
    "aisleriot-klondike": partial(win_in_aisleriot, game="klondike"),
    "short-soak": partial(soak, goal="score 900"),
    "soak": soak,
}


def main(names):
    failed = False
    for name in names or TRIALS:
        folder = Path("build/trials", name).resolve()
        shutil.rmtree(folder, ignore_errors=True)
        with Screen(folder) as screen:
            os.environ["SOLVITAIRE_SETTINGS"] = screen.env["SOLVITAIRE_SETTINGS"]
            began = time.monotonic()
            try:
                tally = screen.wait_for_output(TRIALS[name](screen), "Won .*")[0]
            except (AssertionError, ChildProcessError):
                traceback.print_exc()
                failed, tally = True, f"FAILED; see {folder}"
            print(f"{name}: {tally}; {time.monotonic() - began:.0f} s", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
