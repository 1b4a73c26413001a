"""More cores, more deals, and a single deal from the shell."""

import tempfile
from pathlib import Path
from statistics import geometric_mean

import solvitaire
from solvitaire import Limits, Variant, shuffled
from tools.bench.timing import fc_solve, numbered, show, solve, solve_into_file, solve_numbered, write_cards

HARD_NODES, HARD_DEALS = 1_000_000, 30
GAMES = 100_000


def start() -> None:
    walls = [solve(numbered(Variant.FREECELL, 1)).wall for _ in range(6)]
    show("One easy deal from the shell, s", f"{sorted(walls[1:])[2]:.2f}")


def bulk() -> None:
    """Whole commands, start-up included."""
    solve_numbered("freecell", 100)  # Compiles.
    peer = fc_solve(GAMES)
    one, two = (solve_numbered("freecell", GAMES, "--jobs", jobs) for jobs in (1, 2))
    with tempfile.TemporaryDirectory() as folder:
        write_cards(cards := Path(folder, "deals.cards"), numbered(Variant.FREECELL, GAMES))
        from_text = solve_into_file(GAMES, cards, "--jobs", 1)
    show(f"{GAMES:,} FreeCell games, s: fc-solve, and we", f"{peer:.1f}, {one.cost.wall:.1f}")
    show("Times as fast as fc-solve, by number", f"{peer / one.cost.wall:.2f}")
    show("The same, from one card file", f"{peer / from_text.cost.wall:.2f}")
    show("Two cores against one", f"{one.cost.wall / two.cost.wall:.2f}")
    show("The parent's CPU a deal, µs", f"{1e6 * two.cost.parent_cpu / GAMES:.0f}")
    show("Bytes a deal: by number, and from a card file", f"{one.bytes // GAMES}, {from_text.bytes // GAMES}")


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
    few, many = (solve_numbered("freecell", count, "--memory", "256M").cost for count in (GAMES, 10 * GAMES))
    show(f"{10 * GAMES:,} FreeCell deals against {GAMES:,}: time", f"{many.wall / few.wall:.1f}")
    show("Their largest processes, MiB", f"{many.megabytes:.0f} and {few.megabytes:.0f}")
    hungry = solve(numbered(Variant.SPIDER4, 1), "--memory", "256M", "--improve", 20)
    show("A Spider search that fills `--memory 256M`, MiB", f"{hungry.megabytes:.0f}")
