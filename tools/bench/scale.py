"""More cores, more deals, and a single deal from the shell."""

from statistics import geometric_mean

import solvitaire
from solvitaire import Limits, Variant, shuffled
from tools.bench.timing import numbered, show, solve

HARD_NODES, HARD_DEALS = 1_000_000, 30


def start() -> None:
    walls = [solve(numbered(Variant.FREECELL, 1)).wall for _ in range(6)]
    show("One easy deal from the shell, s", f"{sorted(walls[1:])[2]:.2f}")


def cores() -> None:
    for variant, count in ((Variant.FREECELL, 10_000), (Variant.KLONDIKE3, 2_000)):
        one, two = (solve(numbered(variant, count), "--jobs", jobs).wall for jobs in (1, 2))
        show(f"Two cores against one, {count:,} deals of {variant}", f"{one / two:.2f}")


def threads() -> None:
    """A deal that is hard for one order of search is often easy for another, which flatters a second thread.
    So a third order picks the deals."""
    for variant, hard in ((Variant.KLONDIKE3, HARD_NODES // 5), (Variant.SPIDER4, HARD_NODES)):
        seconds = []
        for deal in (shuffled(variant, number) for number in range(1, 10**6)):
            if solvitaire.solve(deal, Limits(nodes=hard, seed=1)).verdict == "undecided":
                seconds.append([solvitaire.solve(deal, Limits(threads=count)).seconds for count in (1, 2)])
            if len(seconds) == HARD_DEALS:
                break
        total = sum(one for one, _ in seconds) / sum(two for _, two in seconds)
        typical = geometric_mean(one / two for one, two in seconds)
        show(f"Two threads against one, {HARD_DEALS} hard deals of {variant}", f"{total:.2f} ({typical:.2f})")


def size() -> None:
    few, many = (solve(numbered(Variant.FREECELL, count), "--memory", "256M") for count in (10_000, 100_000))
    show("100,000 FreeCell deals against 10,000: time", f"{many.wall / few.wall:.1f}")
    show("Their largest processes, MiB", f"{many.megabytes:.0f} and {few.megabytes:.0f}")
    hungry = solve(numbered(Variant.SPIDER4, 1), "--memory", "256M", "--improve", 20)
    show("A Spider search that fills `--memory 256M`, MiB", f"{hungry.megabytes:.0f}")
