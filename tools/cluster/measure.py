"""`make measure-cluster`: the cluster's figures in docs/performance.md. Run it on a quiet machine."""

import resource
import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil

from solvitaire.batch.local import all_cores
from solvitaire.cluster import BrokerRunner, Run
from solvitaire.formats.cards import format_deal
from solvitaire.rules import Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.solving import Limits
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import BIN, DEPLOY, Cluster, Process, wait_for

BRIEF = Limits(time_limit=2)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["throughput", "memory", "latency", "million"]))
@click.option("--rounds", default=3, help="Figures are medians.")
def main(parts: tuple[str, ...], rounds: int) -> None:
    for part in (throughput, memory, latency, million):
        if part.__name__ in parts or not parts:
            with TemporaryDirectory(prefix="solvitaire-") as folder, Cluster(Path(folder)) as cluster:
                part(cluster, rounds)


def throughput(cluster: Cluster, rounds: int) -> None:
    """The whole command each way, into empty folders. Caller, Redis and worker share the cores."""
    many = cluster.folder / "many.cards"
    many.write_text("---\n".join(map(format_deal, _deals(Variant.FREECELL, 10_000))))
    reference = DEPLOY.parent / "corpora" / "freecell.cards"
    cluster.start_worker("--jobs", str(all_cores()))
    for url in ("", cluster.url):  # Compiles the kernels, and has the worker load them.
        _solve(cluster, reference, url)
    for cards, count in ((reference, 1_000), (many, 10_000)):
        pairs = [(_solve(cluster, cards, ""), _solve(cluster, cards, cluster.url)) for _ in range(rounds)]
        for index, clock in enumerate(("wall", "CPU")):
            local, remote = (median(times[index] for times in way) for way in zip(*pairs, strict=True))
            click.echo(
                f"{count:,} FreeCell deals, {clock}: {local:.2f} s locally, {remote:.2f} s by broker; "
                f"ratio {local / remote:.0%}"
            )


def memory(cluster: Cluster, rounds: int) -> None:
    """What Redis says that a run's keys take. Spider's deals are fewer, since they take longer."""

    def bytes_of(run: Run) -> int:
        with cluster.broker.client() as client:
            return sum(client.memory_usage(key, samples=0) for key in client.keys(f"*{run.id}*"))

    counts = {variant: 50 if variant.game == "spider" else 300 for variant in Variant}
    runs = {variant: _send(cluster, _deals(variant, counts[variant]), BRIEF) for variant in Variant}
    waiting = {variant: bytes_of(run) for variant, run in runs.items()}
    cluster.start_worker("--jobs", str(all_cores()))
    for variant, run in runs.items():
        wait_for(lambda run=run: run.status().state == "finished", "the run", 3600)  # type: ignore[misc]
        count = counts[variant]
        click.echo(
            f"{variant}: {waiting[variant] / count:,.0f} bytes a waiting deal, {bytes_of(run) / count:,.0f} "
            f"a result ({run.status().results.get('solved', 0) / count:.0%} solved)"
        )


def latency(cluster: Cluster, rounds: int) -> None:
    """With every slot on a hard deal, and 30,000 bulk deals waiting."""
    slots = all_cores()
    worker = cluster.start_worker("--jobs", str(slots))
    waits, stops = [], []
    for _ in range(rounds):
        stuck = _send(cluster, hard(slots), ENDLESS)
        wait_for(lambda run=stuck: len(_lines(worker, "searching on", run)) >= slots, "busy slots")  # type: ignore[misc]
        backlog = _send(cluster, _deals(Variant.FREECELL, 30_000), Limits())
        for deal in _deals(Variant.FREECELL, 5):
            runner = BrokerRunner(cluster.broker, Limits(), force=True, live=True)
            list(runner.run([deal]))
            (line,) = wait_for(lambda run=runner.remote: _lines(worker, "finished", run), "the log")  # type: ignore[misc]
            waits.append(line["waited"])
        backlog.delete()
        began = time.monotonic()
        stuck.cancel()
        wait_for(lambda run=stuck: run.status().leases == 0, "the searches to stop")  # type: ignore[misc]
        stops.append(time.monotonic() - began)
    click.echo(f"A live deal starts after {median(waits):.2f} s, at worst {max(waits):.2f} s")
    click.echo(f"Cancelled searches have stopped after {median(stops):.2f} s, at worst {max(stops):.2f} s")

    lone = _send(cluster, hard(), ENDLESS)
    wait_for(lambda: _lines(worker, "searching on", lone), "the search")
    cluster.metrics_port(second := cluster.start_worker())
    worker.crash()
    began = time.monotonic()
    wait_for(lambda: _lines(second, "searching on", lone), "the search to start again")
    click.echo(f"A killed worker's deal runs elsewhere after {time.monotonic() - began:.0f} s")


def million(cluster: Cluster, rounds: int) -> None:
    """`deal | solve --detach`, with no worker."""
    for count in (1_000, 1_000_000):
        began, peak = time.monotonic(), 0
        deal = [str(BIN / "solvitaire"), "deal", "freecell", f"1-{count}"]
        solve = [str(BIN / "solvitaire"), "solve", "-", "--detach"]
        with (
            subprocess.Popen(deal, stdout=subprocess.PIPE) as dealer,
            psutil.Popen(solve, stdin=dealer.stdout, env=cluster.env) as caller,
        ):
            while caller.poll() is None:
                peak = max(peak, caller.memory_info().rss)
                time.sleep(0.02)
        click.echo(
            f"{count:,} deals, exit status {caller.returncode}: {time.monotonic() - began:.0f} s, "
            f"{peak >> 20} MiB in the caller, {_broker_bytes(cluster) >> 20} MiB in the broker"
        )


def _broker_bytes(cluster: Cluster) -> int:
    with cluster.broker.client() as client:
        return int(client.info("memory")["used_memory"])


def _solve(cluster: Cluster, cards: Path, url: str) -> tuple[float, float]:
    """Wall seconds, and the CPU seconds of all processes, which a busy machine disturbs less."""
    for folder in ("games", "mine"):
        shutil.rmtree(cluster.folder / folder, ignore_errors=True)
    command = [str(BIN / "solvitaire"), "solve", str(cards), "--json", "--out", str(cluster.folder / "mine")]
    env = cluster.env | {"SOLVITAIRE_BROKER": url}
    began, cpu = time.monotonic(), _cpu_seconds()
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - began, _cpu_seconds() - cpu


def _cpu_seconds() -> float:
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(ended[:2]) + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))


def _deals(variant: Variant, count: int) -> Iterator[Deal]:
    return (shuffled(variant, number) for number in range(1, count + 1))


def _send(cluster: Cluster, deals: Iterable[Deal], limits: Limits) -> Run:
    runner = BrokerRunner(cluster.broker, limits, force=True)
    runner.detach(deals)
    return runner.remote


def _lines(worker: Process, event: str, run: Run) -> list[dict[str, float]]:
    return [line for line in worker.events(event) if line["run"] == run.id]


if __name__ == "__main__":
    main()
