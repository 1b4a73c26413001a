"""Runs the installed command as a user would, into an empty folder, and times it."""

import json
import math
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


def solve(deals: Iterable[Deal], *flags: object) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        cards, results = Path(folder, "deals.cards"), Path(folder, "results")
        with cards.open("w") as file:
            file.writelines(f"{format_deal(deal)}---\n" for deal in deals)
        command = SOLVITAIRE, "solve", cards, "--json", "--broker", "", "--out", Path(folder, "games"), *flags
        cpu, began, memory = cpu_of_children(), time.perf_counter(), 0
        with results.open("w") as file, psutil.Popen(list(map(str, command)), stdout=file) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    memory = max(memory, *(each.memory_info().rss for each in (process, *process.children())))
                    process.wait(0.5)
        wall, cpu = time.perf_counter() - began, cpu_of_children() - cpu
        with results.open() as file:
            rows = [row | {"moves": len(row["moves"])} for row in map(json.loads, file)]
        return Run(rows, wall, cpu, memory / 2**20)


class Totals(NamedTuple):
    verdicts: Counter[str]
    searching: float
    wall: float
    cpu: float


def solve_numbered(game: str, count: int, *flags: object) -> Totals:
    """The game's first deals, into a results file."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "results.sqlite")
        command = SOLVITAIRE, "solve", "--game", game, "--numbers", f"1-{count}", "--broker", "", "--out", out
        cpu, began = cpu_of_children(), time.perf_counter()
        subprocess.run([*map(str, (*command, *flags))], stdout=subprocess.DEVNULL, check=False)
        wall, cpu = time.perf_counter() - began, cpu_of_children() - cpu
        with closing(sqlite3.connect(out)) as results:
            verdicts = Counter(dict(results.execute("SELECT result, count() FROM results GROUP BY result")))
            [(searching,)] = results.execute("SELECT total(seconds) FROM results")
    assert verdicts.total() == count and not verdicts["error"], verdicts
    return Totals(verdicts, searching, wall, cpu)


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
