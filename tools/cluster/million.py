"""`make million`: Klondike draw-3 deals through the broker, while slots, workers and Redis are killed."""

import json
import random
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
import psutil

from solvitaire.batch.chunks import NumberChunk
from solvitaire.batch.formatting import rough_duration
from solvitaire.batch.local import all_cores
from solvitaire.batch.solve_chunk import MAX_CHUNK, refuted
from solvitaire.cluster import Follower, Run
from solvitaire.formats.atomic_write import write_named
from solvitaire.formats.text import BadFile
from solvitaire.reports.summary import summarize
from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict
from solvitaire.solving import default_memory, warm_up
from solvitaire.store import Store, open_store
from solvitaire.store.row import Row
from tools.cluster.processes import BIN, Cluster, Process

GAME = Variant.parse("klondike 3")
PROGRESS_SECONDS = 30


class Trial:
    """Its state is in the folder, so that it goes on where it stopped."""

    def __init__(self, cluster: Cluster, numbers: range) -> None:
        self.cluster, self.numbers = cluster, numbers
        self.store = open_store(cluster.folder / "results.sqlite")
        self._path = cluster.folder / "state.json"
        asked = f"{numbers[0]}-{numbers[-1]}"
        self.state: dict[str, Any] = {"numbers": asked, "faults": {}, "doubled": 0}
        if self._path.exists():
            self.state = json.loads(self._path.read_text())
        if self.state["numbers"] != asked:
            raise click.ClickException(f"{cluster.folder} holds deals {self.state['numbers']}; name another")
        self.workers = [self.start_worker() for _ in range(all_cores())]

    def start_worker(self) -> Process:
        memory, store = f"{default_memory() // all_cores() // 1024}K", self.cluster.folder / "workers.sqlite"
        options = "--log-level", "warning", "--no-preload"
        return self.cluster.start_worker("--memory", memory, "--out", store, *options)

    def save(self) -> None:
        write_named(self._path, json.dumps(self.state))

    def send(self, step: str, *command: str) -> Run | None:
        """Runs the command, unless an earlier start has. None if it had no deals to send."""
        if step not in self.state:
            sent = subprocess.check_output([BIN / "solvitaire", *command], env=self.cluster.env, text=True)
            self.state[step] = sent.strip()
            self.save()
        return Run(self.cluster.broker, self.state[step]) if self.state[step] else None

    def follow(self, run: Run) -> None:
        """As `runs follow --drain` does, noting any deal that comes twice."""
        follower, status = Follower(run, self.store, click.echo), run.status()
        follower.drain_to = str(self.store.path)
        began = said = time.monotonic()
        seen, before = bytearray(len(self.numbers)), status.done
        for items in follower.follow():
            for row in items:
                assert isinstance(row, Row) and row.number is not None
                self.state["doubled"] += seen[row.number - self.numbers.start]
                seen[row.number - self.numbers.start] = 1
            if (now := time.monotonic()) > said + PROGRESS_SECONDS:
                said, done = now, min(before + seen.count(1), status.total)
                left = rough_duration((status.total - done) * (now - began) / (done - before or 1))
                faults = sum(self.state["faults"].values())
                click.echo(f"{done:,} of {status.total:,} deals, {faults} faults, about {left} left")
        self.save()


class Faults(threading.Thread):
    def __init__(self, trial: Trial, seed: int, pause: float) -> None:
        super().__init__(daemon=True)
        self.finished = threading.Event()
        self._trial, self._random, self._pause = trial, random.Random(seed), pause

    def run(self) -> None:
        trial, counts = self._trial, self._trial.state["faults"]
        while True:
            for fault in self._random.sample([self.slot, self.worker, self.sigterm, self.redis], 4):
                if self.finished.wait(self._random.uniform(0.5, 1.5) * self._pause):
                    return
                fault(self._random.choice(trial.workers))
                counts[fault.__name__] = counts.get(fault.__name__, 0) + 1
                trial.save()
                # One that was starting when Redis went has ended too.
                trial.workers = [w if w.poll() is None else trial.start_worker() for w in trial.workers]

    def slot(self, worker: Process) -> None:
        with suppress(psutil.NoSuchProcess):
            for consumer in psutil.Process(worker.pid).children():
                for slot in consumer.children():
                    slot.kill()

    def worker(self, worker: Process) -> None:
        worker.crash()

    def sigterm(self, worker: Process) -> None:
        worker.terminate()
        worker.wait()

    def redis(self, _: Process) -> None:
        self._trial.cluster.redis.crash()
        time.sleep(self._random.uniform(0, 3))
        self._trial.cluster.start_redis()


@click.command(context_settings={"show_default": True})
@click.option("--deals", type=click.IntRange(1), default=1_000_000)
@click.option("--first", type=click.IntRange(1), default=1, help="The number of the first deal.")
@click.option("--folder", type=click.Path(path_type=Path), default="build/million")
@click.option("--time-limit", default=20.0, help="Seconds a deal, before the retry.")
@click.option("--retry-limit", default=600.0, help="Seconds a deal in the retry, which has no faults.")
@click.option("--pause", default=60.0, help="Mean seconds between faults.")
@click.option("--seed", default=1)
def main(
    deals: int, first: int, folder: Path, time_limit: float, retry_limit: float, pause: float, seed: int
) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warm_up(GAME)
    with Cluster(folder) as cluster:
        cluster.env["TMPDIR"] = str(cluster.folder)  # For what killed workers leave behind.
        trial = Trial(cluster, range(first, first + deals))
        options = "--game", str(GAME), "--numbers", trial.state["numbers"], "--time-limit", str(time_limit)
        run = trial.send("run", "solve", *options, "--name", "million", "--detach")
        assert run
        faults = Faults(trial, seed, pause)
        faults.start()
        try:
            trial.follow(run)
        finally:
            faults.finished.set()
            faults.join()
        status = run.status()
        click.echo(
            f"After {rough_duration(status.seconds)}: {status.results}; faults: {trial.state['faults']}"
        )
        if retry := trial.send("retry", "runs", "retry", run.id, "--time-limit", str(retry_limit)):
            trial.follow(retry)
            click.echo(f"The retry took {rough_duration(retry.status().seconds)}: {retry.status().results}")
    with closing(trial.store):
        failures = _check(trial.store, trial.numbers)
    failures["doubled"] += trial.state["doubled"] + max(status.done - deals, 0)
    click.echo(", ".join(f"{name} {failures[name]:,}" for name in ("lost", "doubled", "wrong", "errors")))
    sys.exit(any(failures.values()))


def _check(store: Store, numbers: range) -> Counter[str]:
    """Deals every number afresh, and replays the line that the file has for it."""
    failures: Counter[str] = Counter()
    for start in range(0, len(numbers), MAX_CHUNK):
        loaded = NumberChunk(GAME, numbers[start : start + MAX_CHUNK], {}).load()
        found = store.find([row for row in loaded.items if isinstance(row, Row)])
        rows = {place: row for place, row in enumerate(found) if isinstance(row, Row)}
        failures.update(lost=len(found) - len(rows), wrong=len(list(refuted(loaded, rows))))
        for row in rows.values():
            if row.verdict in (Verdict.UNDECIDED, Verdict.ERROR):
                failures["errors"] += row.verdict is Verdict.ERROR
                click.echo(f"{row.name}: {row.verdict}; {row.message}")
    (group,) = summarize(item for item in store.figures(1) if not isinstance(item, BadFile))
    failures["doubled"] = group.deals - len(numbers) + failures["lost"]
    share, low, high = group.winnable
    click.echo(", ".join(f"{count:,} {verdict}" for verdict, count in group.verdicts.items()))
    click.echo(f"Winnable: {share:.3%}; 95% interval {low:.3%} to {high:.3%}")
    return failures


if __name__ == "__main__":
    main()
