"""FreeCell with fewer cells, beside fc-solve on the same games and one core."""

import subprocess
from collections import Counter
from select import select

from tools.bench.timing import cpu_of_children, show, solve_numbered

SECONDS = 10
DEALS = {0: 5000, 1: 200, 2: 400, 3: 3000}
PRESETS = dict.fromkeys((0, 1, 2), "--method soft-dfs -to 01ABCDE -sp r:tf") | {3: "-l lg -ni -l fools-gold"}
"""The quickest of those tried that ends in a search of single-card moves, as the proof of a loss needs."""


def cells() -> None:
    show("Cells", "Deals", "Lost", "Search, s", "Whole command, s", "Undecided", "fc-solve, s", "Undecided")
    for count, deals in DEALS.items():
        flags = "--free-cells", count, "--jobs", 1, "--time-limit", SECONDS
        solve_numbered("freecell", 20, *flags)  # It may have to compile.
        ours = solve_numbered("freecell", deals, *flags)
        cpu, theirs = _fc_solve(count, deals)
        lost, undecided = ours.verdicts["unsolvable"], ours.verdicts["undecided"]
        assert -undecided <= lost - theirs["Unsolved"] <= theirs["undecided"]
        figures = (
            f"{ours.searching:.2f}",
            f"{ours.cost.cpu:.2f}",
            undecided,
            f"{cpu:.2f}",
            theirs["undecided"],
        )
        show(count, deals, lost, *figures)


def _fc_solve(count: int, deals: int) -> tuple[float, Counter[str]]:
    """Its CPU seconds, and how many of its lines begin with each word.

    It has no time limit, so it is ended when it falls silent, and started again at the next game.
    """
    cpu, words = cpu_of_children(), Counter[str]()
    while (done := words["Reached"] + words["undecided"]) < deals:
        games = f"{done + 1} {deals} 1 --freecells-num {count} {PRESETS[count]} --freecells-num {count}"
        command, output = f"stdbuf -oL freecell-solver-range-parallel-solve {games}".split(), b""
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
            assert process.stdout
            while (spoke := select([process.stdout], [], [], SECONDS)[0]) and (
                more := process.stdout.read(1 << 16)
            ):
                output += more
            if not spoke:
                process.kill()
                words["undecided"] += 1
        if spoke and process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        words.update(line.partition(" ")[0] for line in output.decode().splitlines())
    return cpu_of_children() - cpu, words
