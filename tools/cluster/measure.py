"""`make measure-cluster`: the cluster's figures in docs/performance.md. Run it on a quiet machine."""

import resource
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil

from solvitaire.batch.backlog import Input
from solvitaire.batch.chunks import NumberChunk
from solvitaire.batch.local import all_cores
from solvitaire.cluster import BrokerRunner, Run
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.solving import Limits
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import BIN, Cluster, Process, wait_for

KLONDIKE = Variant.parse("klondike 3")


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(["throughput", "redis", "latency"]))
@click.option("--rounds", default=3, help="Figures are medians.")
@click.option("--deals", default=100_000, help="For throughput. A fifth as many are for redis.")
def main(parts: tuple[str, ...], rounds: int, deals: int) -> None:
    for part in (throughput, redis, latency):
        if part.__name__ in parts or not parts:
            with TemporaryDirectory(prefix="solvitaire-") as folder, Cluster(Path(folder)) as cluster:
                part(cluster, rounds, deals)


def throughput(cluster: Cluster, rounds: int, deals: int) -> None:
    """The whole command each way, into a new results file. Caller, Redis and worker share the cores."""
    _solve(cluster, "1-2000", "")  # Compiles the kernels.
    pairs = []
    for _ in range(rounds):
        local = _solve(cluster, f"1-{deals}", "")
        worker = _start_worker(cluster)  # With an empty results file of its own.
        _solve(cluster, f"{deals + 1}-{deals + 2000}", cluster.url)
        pairs.append((local, _solve(cluster, f"1-{deals}", cluster.url)))
        worker.terminate()
        worker.wait()
    for index, clock in enumerate(("wall", "CPU")):
        here, there = (median(times[index] for times in way) for way in zip(*pairs, strict=True))
        click.echo(
            f"{deals:,} FreeCell deals, {clock}: {here:.2f} s locally, {there:.2f} s by broker; "
            f"ratio {here / there:.0%}"
        )


def redis(cluster: Cluster, rounds: int, deals: int) -> None:
    """Redis's costs for a deal, and so the cores that would keep it busy all the time."""
    run = _send(cluster, _numbered(Variant.FREECELL, 100_000_000), Limits())
    click.echo(f"100,000,000 detached deals take {_bytes(cluster, '*'):,} bytes")
    run.delete()
    _start_worker(cluster)
    began, before = time.monotonic(), _redis_seconds(cluster)
    time.sleep(10)
    idle = (_redis_seconds(cluster) - before) / (time.monotonic() - began)
    click.echo(f"With an idle worker, Redis uses {idle:.2%} of a core")
    deals //= 5
    for variant in (KLONDIKE, Variant.FREECELL):
        run = _send(cluster, _numbered(variant, 10**9), Limits(time_limit=20))
        with cluster.broker.client() as client:  # As in a run that has gone on for a while.
            wait_for(lambda run=run: run.status().done > 1_000, "the first results")  # type: ignore[misc]
            done, work = map(int, client.hmget(run.key, "done", "work"))
            client.hset(run.key, mapping={"done": done * 10**4, "work": work * 10**4})
        done, began, before = run.status().done, time.monotonic(), _redis_seconds(cluster)
        workers, traffic = _cpu_seconds() - before, _traffic(cluster)
        while run.status().done < done + deals:
            time.sleep(2)
        used, count = _redis_seconds(cluster) - before, run.status().done - done
        workers = _cpu_seconds() - _redis_seconds(cluster) - workers
        net = used - idle * (time.monotonic() - began)
        click.echo(
            f"{variant}, for each deal: {workers / count * 1e3:.2f} ms in the workers, "
            f"{used / count * 1e6:.1f} µs in Redis ({net / count * 1e6:.1f} without its idle use), "
            f"{(_traffic(cluster) - traffic) / count:,.0f} bytes of traffic, "
            f"{_bytes(cluster, f'{run.key}*') / run.status().done:,.0f} stored. "
            f"One Redis feeds {workers / used:,.0f} cores ({workers / net:,.0f})"
        )
        run.delete()


def latency(cluster: Cluster, rounds: int, deals: int) -> None:
    """With every slot on a hard deal, and 30,000 bulk deals waiting."""
    slots, worker = all_cores(), _start_worker(cluster)
    waits, stops = [], []
    for _ in range(rounds):
        stuck = _send(cluster, hard(2 * slots), ENDLESS)
        wait_for(lambda run=stuck: len(_lines(worker, "searching on", run)) >= slots, "busy slots")  # type: ignore[misc]
        backlog = _send(cluster, _numbered(Variant.FREECELL, 30_000), Limits())
        for number in range(1, 6):
            runner = BrokerRunner(cluster.broker, Limits(), force=True, live=True)
            list(runner.run([shuffled(Variant.FREECELL, number)], list))
            (line,) = wait_for(lambda run=runner.remote: _lines(worker, "finished", run), "the log")  # type: ignore[misc]
            waits.append(line["waited"])
        backlog.delete()
        began = time.monotonic()
        stuck.cancel()
        wait_for(lambda run=stuck: run.status().leases == 0, "the searches to stop")  # type: ignore[misc]
        stops.append(time.monotonic() - began)
    click.echo(f"A live deal starts after {median(waits):.3f} s, at worst {max(waits):.3f} s")
    click.echo(f"Cancelled searches have stopped after {median(stops):.2f} s, at worst {max(stops):.2f} s")

    lone = _send(cluster, hard(), ENDLESS)
    wait_for(lambda: _lines(worker, "searching on", lone), "the search")
    cluster.metrics_port(second := cluster.start_worker())
    worker.crash()
    began = time.monotonic()
    wait_for(lambda: _lines(second, "searching on", lone), "the search to start again")
    click.echo(f"A killed worker's deal runs elsewhere after {time.monotonic() - began:.0f} s")


def _start_worker(cluster: Cluster) -> Process:
    worker = cluster.start_worker("--jobs", str(all_cores()), "--out", _new_file(cluster))
    cluster.metrics_port(worker)
    return worker


def _new_file(cluster: Cluster) -> Path:
    return cluster.folder / f"{time.monotonic_ns()}.sqlite"


def _redis_seconds(cluster: Cluster) -> float:
    cpu = cluster.broker.info("cpu")
    return float(cpu["used_cpu_sys"] + cpu["used_cpu_user"])


def _traffic(cluster: Cluster) -> int:
    stats = cluster.broker.info("stats")
    return int(stats["total_net_input_bytes"] + stats["total_net_output_bytes"])


def _bytes(cluster: Cluster, keys: str) -> int:
    with cluster.broker.client() as client:
        return sum(client.memory_usage(key, samples=0) or 0 for key in client.keys(keys))


def _solve(cluster: Cluster, numbers: str, url: str) -> tuple[float, float]:
    """Wall seconds, and the CPU seconds of all processes, which a busy machine disturbs less."""
    command = "solve", "--game", "freecell", "--numbers", numbers, "--out", _new_file(cluster)
    env = cluster.env | {"SOLVITAIRE_BROKER": url}
    began, cpu = time.monotonic(), _cpu_seconds()
    subprocess.run([BIN / "solvitaire", *command], env=env, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - began, _cpu_seconds() - cpu


def _cpu_seconds() -> float:
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(ended[:2]) + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))


def _numbered(variant: Variant, count: int) -> list[NumberChunk]:
    return [NumberChunk(variant, range(1, count + 1), {})]


def _send(cluster: Cluster, deals: Iterable[Input], limits: Limits) -> Run:
    runner = BrokerRunner(cluster.broker, limits, force=True)
    runner.detach(deals)
    return runner.remote


def _lines(worker: Process, event: str, run: Run) -> list[dict[str, float]]:
    return [line for line in worker.events(event) if line["run"] == run.id]


if __name__ == "__main__":
    main()
