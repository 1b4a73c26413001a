"""Whole games, too long for CI: `python -m tests.capture.trials [NAME...]`. Logs go to build/trials.

With no name, it plays one real daily of each of the 16 kinds.
"""

import os
import re
import shutil
import signal
import sys
import time
import traceback
from functools import partial
from pathlib import Path
from subprocess import TimeoutExpired

import psutil

from solvitaire.capture.challenge import in_words
from solvitaire.capture.vision import save_picture
from solvitaire.formats.cards import read_deals
from tests.capture.x_server import Screen
from tools.cluster.processes import Cluster

DAILIES = Path(__file__).parents[2] / "corpora" / "dailies.cards"
MONTH = "2017-01"
"""The latest whose dailies are known."""
LONGEST_GAME = 1200
"""Seconds."""
SMALL, LARGE = (800, 600), (1100, 760)
SOAK = 50
MOST_GROWTH = 10
"""Megabytes, from the tenth game to the last."""


def first_of_each_kind(dailies):
    """By names such as `pyramid-boards`: the first daily of that game and kind of goal in MONTH."""
    kinds = {}
    for deal in sorted(dailies, key=lambda deal: (deal.variant.game, deal.name)):
        if deal.name.startswith(MONTH):
            kinds.setdefault(f"{deal.variant.game}-{deal.goal.kind}", deal)
    return kinds


def meet_daily(screen, deal):
    """The node is told only the challenge, since X11 gives it no texts to read."""
    print(f"{deal.name}, {deal.variant}: {in_words(deal)}", flush=True)
    rules = {"--goal": deal.goal, "--deals": deal.deals, "--max-moves": deal.max_moves}
    flags = [word for flag, value in rules.items() if value is not None for word in (flag, value)]
    return win(screen, LARGE, *flags, game=deal.variant.game, daily=deal.name.rpartition("-")[0])


def win(screen, size, *flags, **table):
    """Both the node and the table's own record must say so."""
    recorder = screen.table(size, **table)
    node = screen.node("--games", "1", *flags)
    assert node.wait(LONGEST_GAME) == 0
    [position] = recorder.positions
    assert position.goal_met
    return node


def win_through_a_broker(screen, **table):
    with Cluster(screen.folder / "cluster") as cluster:
        worker = cluster.start_worker()
        cluster.metrics_port(worker)
        node = win(screen, SMALL, "--broker", cluster.url, **table)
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


OTHERS = {
    "spider4": lambda screen: win(screen, LARGE, game="spider4", deal=2),
    "broker": partial(win_through_a_broker, game="freecell", deal=1),
    "animated": partial(win, size=SMALL, game="pyramid", deal=1, animated=True, scaling=1.5),
    "aisleriot-freecell": partial(win_in_aisleriot, game="freecell"),
    "aisleriot-klondike": partial(win_in_aisleriot, game="klondike"),
    "short-soak": partial(soak, goal="score 900"),
    "soak": soak,
}


def run(name, trial):
    """Prints the result and the time, and returns whether it passed."""
    folder = Path("build/trials", name).resolve()
    shutil.rmtree(folder, ignore_errors=True)
    with Screen(folder) as screen:
        os.environ["SOLVITAIRE_SETTINGS"] = screen.env["SOLVITAIRE_SETTINGS"]
        began = time.monotonic()
        try:
            tally = screen.wait_for_output(trial(screen), "Won .*")[0]
        except (AssertionError, ChildProcessError, TimeoutError, TimeoutExpired):
            traceback.print_exc()
            tally = ""
        print(f"{name}: {tally or f'FAILED; see {folder}'}; {time.monotonic() - began:.0f} s", flush=True)
    return bool(tally)


def main(names):
    dailies = {deal.name: deal for deal in read_deals(DAILIES)}
    kinds = first_of_each_kind(dailies.values())
    trials = OTHERS | {name: partial(meet_daily, deal=deal) for name, deal in (dailies | kinds).items()}
    if unknown := [name for name in names if name not in trials]:
        return f"{unknown[0]} is no daily, such as {max(dailies)}, and none of: {', '.join(kinds | OTHERS)}"
    began = time.monotonic()
    passed = [run(name, trials[name]) for name in names or kinds]
    print(f"Passed {sum(passed)} of {len(passed)} in {time.monotonic() - began:.0f} s")
    return not all(passed)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the browser and the node are stopped.
    sys.exit(main(sys.argv[1:]))
