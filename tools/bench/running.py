"""Runs the installed command as a user would, into an empty folder, and times it."""

import json
import resource
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from solvitaire import Variant, format_deal, read_deals, shuffled
from solvitaire.regression.answers import read_answers
from tests.shell import SOLVITAIRE
from tests.tables import CORPORA


class Run(NamedTuple):
    rows: list[dict]
    wall: float
    cpu: float
    megabytes: float
    """The most that any one process held."""

    @property
    def searching(self):
        return sum(row["seconds"] for row in self.rows)

    @property
    def verdicts(self):
        return Counter(row["result"] for row in self.rows)

    @property
    def mean_moves(self):
        return sum(row["moves"] for row in self.rows) / self.verdicts["solved"]


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(deals, *flags):
    with tempfile.TemporaryDirectory() as folder:
        cards, results = Path(folder, "deals.cards"), Path(folder, "results")
        with cards.open("w") as file:
            file.writelines(f"{format_deal(deal)}---\n" for deal in deals)
        command = [
            SOLVITAIRE,
            "solve",
            cards,
            "--json",
            "--broker",
            "",
            "--out",
            Path(folder, "games"),
            *flags,
        ]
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


def fc_solve(count):
    """Its CPU seconds for Microsoft's first games."""
    cpu = cpu_of_children()
    command = ["freecell-solver-range-parallel-solve", "1", str(count), str(count), "-l", "lg"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return cpu_of_children() - cpu


def corpus(variant: Variant):
    """Its deals, and their known answers by name."""
    cards = CORPORA / f"{variant.value}.cards"
    return list(read_deals(cards)), read_answers(cards.with_suffix(".tsv"))


def numbered(variant, count):
    return (shuffled(variant, number) for number in range(1, count + 1))


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
