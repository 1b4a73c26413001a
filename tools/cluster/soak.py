"""`make soak`: a long run while slots, workers and Redis are killed at random."""

import random
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from solvitaire.cluster import BrokerRunner, list_nodes
from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict, checked
from solvitaire.solving import Limits, warm_up
from solvitaire.store.outcome import Outcome
from solvitaire.store.reading import read_folder
from tools.cluster.processes import Cluster, Process, wait_for

LOST_GAMES = {11_982}
"""The only one of Microsoft's first 100,000 FreeCell games that cannot be won."""
PATIENCE = 600
"""Seconds without a result after which the missing deals count as lost."""
WORKER = ("--memory", "512M", "--log-level", "warning", "--no-preload")


class FaultInjector(threading.Thread):
    """Spares one worker, whose memory can therefore be watched from start to end."""

    def __init__(self, cluster: Cluster, runner: BrokerRunner, seed: int, pause: float) -> None:
        super().__init__(daemon=True)
        self.faults: Counter[str] = Counter()
        self.finished = threading.Event()
        self.last_result = time.monotonic()
        self._cluster, self._runner, self._random, self._pause = cluster, runner, random.Random(seed), pause
        self.survivor, self.victim = cluster.start_worker(*WORKER), cluster.start_worker(*WORKER)
        wait_for(lambda: len(list_nodes(cluster.broker)) == 2, "the workers")

    def run(self) -> None:
        faults = [self.kill_slot, self.kill_worker, self.terminate_worker, self.kill_redis]
        while not self.finished.wait(self._random.uniform(0.5, 1.5) * self._pause):
            if time.monotonic() - self.last_result > PATIENCE:
                self._runner.stop()
            fault = self._random.choice(faults)
            fault()
            self.faults[fault.__name__.replace("_", " ")] += 1

    def kill_slot(self) -> None:
        with suppress(psutil.NoSuchProcess):  # A worker that starts while Redis is down ends at once.
            for slot in psutil.Process(self.victim.pid).children():
                slot.kill()

    def kill_worker(self) -> None:
        self.victim.crash()
        self.victim = self._cluster.start_worker(*WORKER)

    def terminate_worker(self) -> None:
        self.victim.terminate()
        self.victim.wait()
        self.victim = self._cluster.start_worker(*WORKER)

    def kill_redis(self) -> None:
        self._cluster.redis.crash()
        time.sleep(self._random.uniform(0, 3))
        self._cluster.start_redis()


@click.command()
@click.option("--deals", type=click.IntRange(10, 100_000), default=100_000)
@click.option("--pause", default=15.0, help="Mean seconds between faults.")
@click.option("--seed", default=1)
def main(deals: int, pause: float, seed: int) -> None:
    with TemporaryDirectory(prefix="solvitaire-soak-") as folder, Cluster(Path(folder)) as cluster:
        cluster.env["TMPDIR"] = folder  # For what killed workers leave behind.
        failures = _soak(cluster, deals, pause, seed)
        stored = Counter(isinstance(item, BadFile) for item in read_folder(cluster.folder / "games"))
    failures |= {"torn files": stored[True], "missing files": deals - stored.total()}
    click.echo(", ".join(f"{name} {count}" for name, count in failures.items()))
    sys.exit(any(failures.values()))


def _soak(cluster: Cluster, deals: int, pause: float, seed: int) -> dict[str, int]:
    runner = BrokerRunner(cluster.broker, Limits(time_limit=PATIENCE / 2))
    warm_up(Variant.FREECELL)
    injector = FaultInjector(cluster, runner, seed, pause)
    seen: Counter[int] = Counter()
    wrong, began = 0, time.monotonic()
    click.echo("   deals  seconds  faults  spared worker, MiB  other worker, MiB")
    injector.start()
    try:
        outcomes = runner.run(shuffled(Variant.FREECELL, number) for number in range(1, deals + 1))
        for done, outcome in enumerate(outcomes, 1):
            injector.last_result = time.monotonic()
            number = int(outcome.deal.name.rpartition("-")[2])
            seen[number] += 1
            if not _is_right(outcome, number):
                wrong += 1
                click.echo(f"{outcome.deal.name}: {outcome.result.verdict} {outcome.result.message}")
            if done % (deals // 10) == 0:
                click.echo(
                    f"{done:8,} {time.monotonic() - began:8.0f} {injector.faults.total():7} "
                    f"{_mebibytes(injector.survivor):19} {_mebibytes(injector.victim):18}"
                )
    finally:
        injector.finished.set()
        injector.join()
    injector.survivor.check()
    click.echo(", ".join(f"{name} {count}" for name, count in sorted(injector.faults.items())))
    redelivered = [line for process in cluster.processes for line in process.events("redelivered")]
    click.echo(f"{sum(line['deals'] for line in redelivered):,} deals were redelivered")
    return {"lost": deals - len(seen), "doubled": seen.total() - len(seen), "wrong": wrong}


def _is_right(outcome: Outcome, number: int) -> bool:
    expected = Verdict.UNSOLVABLE if number in LOST_GAMES else Verdict.SOLVED
    return outcome.result.verdict is expected and checked(outcome.deal, outcome.result) is not None


def _mebibytes(worker: Process) -> int:
    """Resident in the main process and its slots together."""
    with suppress(psutil.Error):
        parent = psutil.Process(worker.pid)
        return sum(process.memory_info().rss for process in [parent, *parent.children()]) >> 20
    return 0


if __name__ == "__main__":
    main()
