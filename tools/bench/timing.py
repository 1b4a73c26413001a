"""Runs the installed command as a user would, into an empty folder, and times it."""

import json
import math
import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from solvitaire import Deal, Variant, format_deal, read_deals, shuffled
from solvitaire.regression.known_answers import Answer, read_answers

SOLVITAIRE = Path(sys.executable).with_name("solvitaire")
CORPORA = Path(__file__).parents[2] / "corpora"


class Run(NamedTuple):
    rows: list[dict[str, Any]]
    """The lines of `solve --json`, with `moves` as a count."""
    wall: float
    cpu: float
    megabytes: float
    """The most that any one process held."""

    @property
    def searching(self) -> float:
        return math.fsum(row["seconds"] for row in self.rows)

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(row["result"] for row in self.rows)

    @property
    def mean_moves(self) -> float:
        return math.fsum(row["moves"] for row in self.rows) / self.verdicts["solved"]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Cost(NamedTuple):
    wall: float
    cpu: float
    parent_cpu: float
    """Without its pool processes."""
    megabytes: float
    """The most that any one process held."""


def timed_solve(*arguments: object, output: Path | str = os.devnull) -> Cost:
    command = [str(word) for word in (SOLVITAIRE, "solve", "--broker", "", *arguments)]
    cpu, began, memory, parent_cpu = cpu_of_children(), time.perf_counter(), 0, 0.0
    with Path(output).open("w") as file, psutil.Popen(command, stdout=file) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                memory = max(memory, *(each.memory_info().rss for each in (process, *process.children())))
                parent_cpu = sum(process.cpu_times()[:2])
                process.wait(0.2)
    return Cost(time.perf_counter() - began, cpu_of_children() - cpu, parent_cpu, memory / 2**20)


def write_cards(path: Path, deals: Iterable[Deal]) -> None:
    with path.open("w") as file:
        file.writelines(f"{format_deal(deal)}---\n" for deal in deals)


def solve(deals: Iterable[Deal], *flags: object) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        cards, results = Path(folder, "deals.cards"), Path(folder, "results")
        write_cards(cards, deals)
        cost = timed_solve(cards, "--json", "--out", Path(folder, "games"), *flags, output=results)
        with results.open() as file:
            rows = [row | {"moves": len(row["moves"])} for row in map(json.loads, file)]
        return Run(rows, cost.wall, cost.cpu, cost.megabytes)


class Totals(NamedTuple):
    verdicts: Counter[str]
    searching: float
    cost: Cost
    bytes: int
    """Of the results file."""


def solve_into_file(count: int, *arguments: object) -> Totals:
    """The arguments must name so many deals."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "results.sqlite")
        cost = timed_solve(*arguments, "--out", out)
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
        with closing(sqlite3.connect(out)) as results:
            verdicts = Counter(dict(results.execute("SELECT result, count() FROM results GROUP BY result")))
            [(searching,)] = results.execute("SELECT total(seconds) FROM results")
    assert verdicts.total() == count and not verdicts["error"], verdicts
    return Totals(verdicts, searching, cost, size)


def solve_numbered(game: str, count: int, *flags: object) -> Totals:
    """The game's first deals, into a results file."""
    return solve_into_file(count, "--game", game, "--numbers", f"1-{count}", *flags)


def fc_solve(count: int) -> float:
    """Its CPU seconds for Microsoft's first games."""
    cpu = cpu_of_children()
    command = ["freecell-solver-range-parallel-solve", "1", str(count), str(count), "-l", "lg"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return cpu_of_children() - cpu


def corpus(variant: Variant) -> tuple[list[Deal], dict[str, Answer]]:
    """Its deals, and their known answers by name."""
    cards = CORPORA / f"{variant.value}.cards"
    deals = [deal for deal in read_deals(cards) if isinstance(deal, Deal)]
    return deals, read_answers(cards.with_suffix(".tsv"))


def numbered(variant: Variant, count: int) -> Iterator[Deal]:
    return (shuffled(variant, number) for number in range(1, count + 1))


def show(*cells: object) -> None:
    """As a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
