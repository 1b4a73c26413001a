"""What Prometheus sees of a worker, added up over its processes.

PROMETHEUS_MULTIPROC_DIR must name an empty folder before this module is imported.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict
from solvitaire.store.outcome import Outcome

QUEUES = ("live", "bulk", "hard")

DEALS = Counter("solvitaire_deals", "Deals that got their result.", ["variant", "result"])
SOLVE_TIME = Histogram(
    "solvitaire_solve_seconds",
    "Time spent searching on a deal.",
    ["variant"],
    buckets=(0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60, 120, 600),
)
QUEUE_WAIT = Histogram(
    "solvitaire_queue_wait_seconds",
    "Time from enqueueing a deal to the start of the search that ended it.",
    ["queue"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1_000, 3_600, 14_400, 86_400),
)
NODES = Counter("solvitaire_nodes", "Moves tried by all searches, races included.", ["variant"])
MOVES_SAVED = Counter("solvitaire_moves_saved", "Moves cut from first solutions by improving.", ["variant"])
REDELIVERIES = Counter("solvitaire_redeliveries", "Deals taken back from a worker that died or fell silent.")
REFUSALS = Counter("solvitaire_refusals", "Messages refused as malformed, oversized or too new.")
STORE_ERRORS = Counter("solvitaire_store_errors", "Results that could not be written to games/.")
TABLE_BYTES = Gauge("solvitaire_table_bytes", "Memory in search tables.", multiprocess_mode="livesum")
TABLE_FILL = Gauge("solvitaire_table_fill_ratio", "Fill of the fullest table.", multiprocess_mode="livemax")


def count(outcome: Outcome, queue: str, waited: float) -> None:
    variant, result = outcome.deal.variant.value, outcome.result
    DEALS.labels(variant, result.verdict).inc()
    QUEUE_WAIT.labels(queue).observe(waited)
    if not outcome.stored:
        SOLVE_TIME.labels(variant).observe(result.seconds)
        MOVES_SAVED.labels(variant).inc(result.moves_saved)
    if outcome.store_error:
        STORE_ERRORS.inc()


@dataclass(eq=False)
class Vitals:
    """What the latest heartbeat saw, so that a scrape never waits for the broker."""

    slots: int
    busy: int = 0
    connected: bool = False
    depth: dict[str, int] = field(default_factory=dict)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("solvitaire_slots", "Deals that the worker can search at once.", self.slots)
        yield GaugeMetricFamily("solvitaire_busy_slots", "Slots that hold a batch.", self.busy)
        yield GaugeMetricFamily("solvitaire_broker_up", "Whether the broker answers.", int(self.connected))
        if self.connected:
            depth = GaugeMetricFamily("solvitaire_queue_depth", "Deals that wait.", labels=["queue"])
            for queue in QUEUES:
                depth.add_metric([queue], self.depth[queue])
            yield depth
            yield GaugeMetricFamily(
                "solvitaire_unfinished_deals",
                "Deals that wait or are being solved.",
                self.depth["unfinished"],
            )


def serve(vitals: Vitals, host: str, port: int) -> int:
    """Returns the port, which is any free one if 0 is asked for. Raises OSError."""
    for variant, verdict in product(Variant, Verdict):  # rate() would miss a series' first step up.
        DEALS.labels(variant.value, verdict)
        for metric in (SOLVE_TIME, NODES, MOVES_SAVED):
            metric.labels(variant.value)
    for queue in QUEUES:
        QUEUE_WAIT.labels(queue)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(vitals)
    server, _ = start_http_server(port, host, registry)
    return server.server_port
