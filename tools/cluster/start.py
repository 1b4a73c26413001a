"""`make cluster`: Redis, workers and Prometheus on this machine, until Ctrl-C."""

import shlex
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout

from solvitaire.batch.local import all_cores
from solvitaire.solving import default_memory
from tools.cluster.processes import Cluster


@click.command()
@click.option(
    "--workers", "count", type=click.IntRange(1), default=2, help="They share the cores and memory."
)
@click.option("--folder", type=click.Path(path_type=Path), default="build/cluster", help="For data and logs.")
def main(count: int, folder: Path) -> None:
    if missing := [name for name in ("redis-server", "prometheus") if not shutil.which(name)]:
        raise click.ClickException(f"not on PATH: {', '.join(missing)}. `make programs` installs them")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0), Cluster(folder, port=6380) as cluster:
            with suppress(KeyboardInterrupt):
                _run(cluster, count, folder)
            for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):  # make passes a signal on, too.
                signal.signal(ending, lambda *_: None)
    except Timeout:
        raise click.ClickException(f"a cluster is already running in {folder}") from None
    except ChildProcessError as error:
        raise click.ClickException(str(error)) from None
    click.echo("Stopped. Unfinished runs go on at the next start.")


def _run(cluster: Cluster, count: int, folder: Path) -> None:
    share = "--jobs", str(max(all_cores() // count, 1)), "--memory", f"{default_memory() // count // 1024}K"
    workers = [cluster.start_worker(*share) for _ in range(count)]
    prometheus = cluster.start_prometheus(workers, port=9091)
    cluster.write_private("env", f"export SOLVITAIRE_BROKER={cluster.url}\n")
    click.echo(
        f"Redis       {cluster.broker.address}\n"
        f"Workers     {count}, with their logs and games/ in {folder}\n"
        f"Prometheus  {prometheus}\n\n"
        "In another terminal:\n\n"
        f"    . .venv/bin/activate && . {shlex.quote(str(folder / 'env'))}\n"
        "    solvitaire deal freecell 1-1000 | solvitaire solve -\n\n"
        "Ctrl-C stops the cluster."
    )
    while True:
        for process in cluster.processes:
            process.check()
        time.sleep(0.5)


if __name__ == "__main__":
    main()
