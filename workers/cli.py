"""The `solvitaire-worker` command."""

import os
import sys
from logging import INFO, WARNING
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.common import jobs_option, out_option, size
from solvitaire.ui.terminal.errors import Program, connected, opened_store

if TYPE_CHECKING:
    from workers.metrics import Vitals

METRICS_PORT = 9580


@click.command(cls=Program, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@broker_option
@out_option
@jobs_option
@click.option(
    "--memory",
    type=size,
    metavar="SIZE",
    help="For all the search tables together, such as 2G.  [default: a quarter of what is available]",
)
@click.option("--metrics-host", default="127.0.0.1", metavar="ADDRESS", help="Where to serve metrics.")
@click.option(
    "--metrics-port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"0 takes any free port.  [default: {METRICS_PORT}, or any if that is taken]",
)
@click.option(
    "--redelivery-timeout",
    type=click.FloatRange(2, 3600),
    default=20,
    metavar="SECONDS",
    help="The silence after which other workers take this one's deals.",
)
@click.option("--log-level", type=click.Choice(["info", "warning", "error"]), default="info")
@click.option(
    "--preload/--no-preload",
    default=True,
    help="Load the compiled games at the start, or each when its first deal comes.",
)
@click.option("--compile", "compile_only", is_flag=True, help="Compile every game's kernels, and exit.")
@click.version_option(package_name="solvitaire")
def main(
    url: str | None,
    out: Path,
    jobs: int | None,
    memory: int | None,
    metrics_host: str,
    metrics_port: int | None,
    redelivery_timeout: float,
    log_level: str,
    preload: bool,
    compile_only: bool,
) -> None:
    """Solve the deals that `solvitaire solve --broker` sends.

    Logs go to standard error as JSON lines. SIGTERM or Ctrl-C hands unfinished deals back.
    """
    if compile_only:
        from workers.kernels import compile_all

        compile_all(lambda variant: click.echo(f"Compiling {variant.game}", err=True))
        return
    if os.name == "nt":
        raise click.UsageError("Celery workers do not run on Windows; use WSL or Docker")

    from solvitaire.batch.local import all_cores
    from solvitaire.cluster import Node
    from solvitaire.cluster.connection import TIMEOUT
    from solvitaire.solving import default_memory

    with opened_store(out):  # Only to refuse a file that is no store. Each slot opens its own.
        pass
    # A call that hangs must leave time to renew a claim with another.
    with connected(url, timeout=min(redelivery_timeout / 2, TIMEOUT)) as broker, _metrics_folder() as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder  # Read when prometheus_client is first imported.
        from workers.app import Consumers
        from workers.heartbeat import Heartbeat
        from workers.kernels import load_compiled
        from workers.logs import log, start_logging
        from workers.slot import Slot

        node = Node(kind="worker", cores=jobs or all_cores())
        slot = Slot(broker, out, (memory or default_memory()) // node.cores, redelivery_timeout, Path(folder))
        start_logging(broker, log_level)
        if warning := broker.eviction_warning():
            log(WARNING, "eviction", reason=warning)
        slot.broker_full.set(broker.is_nearly_full())
        if preload:
            log(INFO, "loaded", variants=[variant.value for variant in load_compiled()])
        consumers, heartbeat = Consumers(node, slot), Heartbeat(node, slot)
        try:
            port = _serve_metrics(heartbeat.vitals, metrics_host, metrics_port)
            log(INFO, "started", node=node.id, broker=broker.address, slots=node.cores, metrics_port=port)
            heartbeat.beat_while(lambda: consumers.running)
        finally:
            status = consumers.close()
            heartbeat.sign_off()
    sys.exit(status)


def _metrics_folder() -> TemporaryDirectory[str]:
    """In memory where possible: on a full disk, writing to a mapped file kills the process."""
    in_memory = "/dev/shm" if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK) else None
    return TemporaryDirectory(prefix="solvitaire-metrics-", dir=in_memory)


def _serve_metrics(vitals: "Vitals", host: str, port: int | None) -> int:
    from workers.metrics import serve

    try:
        return serve(vitals, host, METRICS_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return _serve_metrics(vitals, host, 0)
        raise click.UsageError(f"cannot serve metrics at {host}:{port}: {error.strerror or error}") from None
