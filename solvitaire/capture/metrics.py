"""The capture node's Prometheus metrics."""

from collections.abc import Iterator
from itertools import product
from wsgiref.simple_server import WSGIServer

from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import CounterMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from solvitaire.capture.status import Status
from solvitaire.rules import Variant
from solvitaire.rules.results import Verdict


class StatusCollector(Collector):
    def __init__(self, status: Status) -> None:
        self._status = status

    def collect(self) -> Iterator[Metric]:
        status = self._status
        games = CounterMetricFamily("solvitaire_capture_games", "Games played.", labels=["variant", "result"])
        for variant, verdict in product(Variant, Verdict):  # rate() would miss a series' first step up.
            games.add_metric([variant.value, verdict], status.games[variant.value, verdict])
        yield games
        yield CounterMetricFamily("solvitaire_capture_misreads", "Screens read badly.", status.misreads)
        yield CounterMetricFamily("solvitaire_capture_recoveries", "Mishaps mended.", status.recoveries)
        yield SummaryMetricFamily(
            "solvitaire_capture_move_seconds", "Time until a move showed.", status.moves, status.move_seconds
        )


def serve(status: Status, host: str, port: int) -> WSGIServer:
    """Raises OSError."""
    registry = CollectorRegistry()
    registry.register(StatusCollector(status))
    return start_http_server(port, host, registry)[0]
