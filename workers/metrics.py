"""What Prometheus sees of a worker, added up over its processes.

PROMETHEUS_MULTIPROC_DIR must name an empty folder before this module is imported.
"""

from bisect import bisect
from collections import Counter as Tally
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from math import inf

from prometheus_client import CollectorRegistry, Counter, Gauge, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.utils import floatToGoString

from solvitaire.batch.chunks import Item
from solvitaire.cluster.queues import QUEUES
from solvitaire.cluster.runs import Status
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Verdict
from solvitaire.rules.variants import USUAL_VARIANTS
from solvitaire.solving import Watch
from solvitaire.store.row import Row

NAMED_RUNS = 10
"""So many of the newest named runs have series of their own."""


class Histogram:
    """Takes a chunk's values at once. The library's own takes one at a time, at microseconds each."""

    def __init__(self, name: str, meaning: str, label: str, bounds: Sequence[float]) -> None:
        self.name, self.meaning = name, meaning
        self._bounds = {floatToGoString(bound): bound for bound in (*bounds, inf)}  # type: ignore[no-untyped-call]
        self._buckets = Counter(f"{name}_bucket", meaning, [label, "le"])
        self._sum, self._count = (Counter(f"{name}_{part}", meaning, [label]) for part in ("sum", "count"))

    def observe(self, label: str, values: list[float]) -> None:
        values.sort()
        for text, bound in self._bounds.items():
            self._buckets.labels(label, text).inc(bisect(values, bound))
        self._sum.labels(label).inc(sum(values))
        self._count.labels(label).inc(len(values))


DEALS = Counter("solvitaire_deals", "Deals that got their result.", ["variant", "result"])
SOLVE_TIME = Histogram(
    "solvitaire_solve_seconds",
    "Time spent searching on a deal.",
    "variant",
    (0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60, 120, 600),
)
QUEUE_WAIT = Histogram(
    "solvitaire_queue_wait_seconds",
    "Time from enqueueing a deal to the start of the task that ended it.",
    "queue",
    (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1_000, 3_600, 14_400, 86_400),
)
NODES = Counter("solvitaire_nodes", "Moves tried by all searches, races included.", ["variant"])
MOVES_SAVED = Counter("solvitaire_moves_saved", "Moves cut from first solutions by improving.", ["variant"])
REDELIVERIES = Counter("solvitaire_redeliveries", "Deals taken back from a worker that died or fell silent.")
REFUSALS = Counter("solvitaire_refusals", "Messages refused as malformed, oversized or too new.")
STORE_ERRORS = Counter("solvitaire_store_errors", "Results that could not be written to games/.")
TABLE_BYTES = Gauge("solvitaire_table_bytes", "Memory in search tables.", multiprocess_mode="livesum")
TABLE_FILL = Gauge("solvitaire_table_fill_ratio", "Fill of the fullest table.", multiprocess_mode="livemax")


def count(rows: Sequence[Row], queue: str, waited: float) -> None:
    for variant, neighbours in groupby(rows, lambda row: row.variant):
        group = list(neighbours)
        for verdict, deals in Tally(row.verdict for row in group).items():
            DEALS.labels(variant.value, verdict).inc(deals)
        searched = [row for row in group if not row.stored]
        SOLVE_TIME.observe(variant.value, [row.seconds for row in searched])
        MOVES_SAVED.labels(variant.value).inc(sum(row.moves_saved for row in searched))
    QUEUE_WAIT.observe(queue, [waited] * len(rows))
    STORE_ERRORS.inc(sum(bool(row.store_error) for row in rows))


@dataclass
class SearchMeter:
    """Keeps the count of nodes moving through a long search."""

    watch: Watch
    counted: int = 0
    """The nodes of the running search that are in the metric already."""

    def note(self, items: Sequence[Item], running: Callable[[], Deal]) -> None:
        """Takes the deals that have ended since the last call."""
        nodes: Tally[Variant] = Tally()
        searched = (item for item in items if isinstance(item, Row) and not item.stored)
        for variant, rows in groupby(searched, lambda row: row.variant):
            nodes[variant] += max(sum(row.nodes for row in rows) - self.counted, 0)
            self.counted = 0
        if not items and (new := self.watch.nodes - self.counted) > 0:
            nodes[running().variant], self.counted = new, self.counted + new
        for variant, new in nodes.items():
            NODES.labels(variant.value).inc(new)
        if self.watch.table_bytes:
            TABLE_BYTES.set(self.watch.table_bytes)
            TABLE_FILL.set(self.watch.table_fill)


@dataclass(eq=False)
class Vitals:
    """What the latest heartbeat saw, so that a scrape never waits for the broker."""

    slots: int
    busy: int = 0
    connected: bool = False
    full: bool = False
    depth: dict[str, int] = field(default_factory=dict)
    runs: list[Status] = field(default_factory=list)
    """Those that owe results, oldest first."""

    def collect(self) -> Iterator[Metric]:
        yield from _of_the_slots()
        yield GaugeMetricFamily("solvitaire_slots", "Deals that the worker can search at once.", self.slots)
        yield GaugeMetricFamily("solvitaire_busy_slots", "Slots that hold a task.", self.busy)
        yield GaugeMetricFamily("solvitaire_broker_up", "Whether the broker answers.", int(self.connected))
        if not self.connected:
            return
        yield GaugeMetricFamily("solvitaire_broker_full", "Whether runs wait for room in it.", int(self.full))
        left = sum(run.total - run.done for run in self.runs)
        yield GaugeMetricFamily("solvitaire_unfinished_deals", "Deals that wait or are being solved.", left)
        yield _gauges("solvitaire_queue_depth", "Deals that wait.", "queue", self.depth)
        named = [run for run in self.runs if run.name][-NAMED_RUNS:]
        yield _gauges(
            "solvitaire_run_deals", "Deals in a named run.", "name", {r.name: r.total for r in named}
        )
        yield _gauges(
            "solvitaire_run_results", "Its results so far.", "name", {r.name: r.done for r in named}
        )


def _gauges(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _of_the_slots() -> Iterator[Metric]:
    """Joins each histogram's counters into one family."""
    histograms = {
        each.name: Metric(each.name, each.meaning, "histogram") for each in (SOLVE_TIME, QUEUE_WAIT)
    }
    for family in MultiProcessCollector(None).collect():  # type: ignore[no-untyped-call]
        if histogram := histograms.get(family.name.rpartition("_")[0]):
            histogram.samples += [sample._replace(name=family.name) for sample in family.samples]
        else:
            yield family
    yield from histograms.values()


def serve(vitals: Vitals, host: str, port: int) -> int:
    """Returns the port, which is any free one if 0 is asked for. Raises OSError."""
    for variant, verdict in product(USUAL_VARIANTS, Verdict):  # rate() would miss a series' first step up.
        DEALS.labels(variant.value, verdict)
        SOLVE_TIME.observe(variant.value, [])
        for metric in (NODES, MOVES_SAVED):
            metric.labels(variant.value)
    for queue in QUEUES:
        QUEUE_WAIT.observe(queue, [])
    registry = CollectorRegistry()
    registry.register(vitals)
    return start_http_server(port, host, registry)[0].server_port
