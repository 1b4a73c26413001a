"""A real Redis and real workers for a test, and the deals to give them."""

import json
import subprocess
from collections import Counter
from dataclasses import replace
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families

from solvitaire.batch.chunks import NumberChunk
from solvitaire.batch.inputs import numbered_inputs
from solvitaire.cluster import BrokerRunner, Run, run_rows
from solvitaire.cluster.follower import blank_row
from solvitaire.cluster.messages import pack_results
from solvitaire.cluster.runs import MAX_DEALS
from solvitaire.formats.cards import deal_id, format_deal, parse_deal
from solvitaire.rules import Deal
from solvitaire.rules.results import Verdict, checked
from solvitaire.store import open_store
from solvitaire.store.row import Row
from tools.cluster.hard_deals import ENDLESS
from tools.cluster.processes import BIN, Cluster, wait_for

ENDGAME = parse_deal(
    """
    game: klondike 3
    1: Kd Qc Jd
    2: Js | Kh
    3: Jh | Ks Qh
    4:
    5:
    6:
    7:
    stock: Qs Kc Qd Jc
    foundation: 10c 10d 10h 10s
    """
)


def easy(count: int) -> list[Deal]:
    """Different deals, if only in their scores."""
    return [replace(ENDGAME, score=n, name=f"easy-{n}") for n in range(count)]


def numbered(numbers: str, game: str = "tripeaks") -> list[NumberChunk]:
    return numbered_inputs(numbers, {"game": game})


def card_file(deals: list[Deal]) -> str:
    return "---\n".join(map(format_deal, deals))


def rows(text: str) -> list[dict]:
    return [json.loads(line) for line in text.splitlines()]


def record(run: Run, first: int, stop: int, **result) -> bool:
    """Stands in for a worker. Without a result, the deals get errors."""
    row = replace(blank_row("a test"), **result)
    unanswered = list(range(first, stop)) if row.verdict in (Verdict.UNDECIDED, Verdict.ERROR) else []
    counts = {f"result:{row.verdict}": stop - first}
    results = {"first": first, "stop": stop, "counts": counts, "unanswered": unanswered}
    data = pack_results([row] * (stop - first))
    return run.step("update", data, claim="test", hold=0, first=0, stop=0, results=results).get("recorded")


def record_all(run: Run) -> None:
    for first, stop in run.step("owed", first=0, stop=MAX_DEALS):
        record(run, first, stop)


def download(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as reply:
        return reply.read().decode()


class Lab(Cluster):
    def command(self, *arguments, stdin="") -> subprocess.CompletedProcess:
        return subprocess.run(
            [BIN / "solvitaire", *arguments],
            input=stdin,
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def start_worker(self, *options):
        return super().start_worker("--no-preload", *options)

    def send(self, deals, limits=ENDLESS, **options) -> Run:
        runner = BrokerRunner(self.broker, limits, **options)
        runner.detach(deals)
        return runner.remote

    def results(self, run: Run, count: int | None = None) -> list[Row]:
        """Waits for `count` results, or for all."""
        wait_for(lambda: run.status().done >= (count or run.status().total), f"results of {run.id}")
        return list(run_rows(self.broker, run.id))

    def leave_room(self, size: int) -> None:
        """Sets Redis's maxmemory to so many bytes more than it uses."""
        with self.broker.client() as client:
            client.config_set("maxmemory", client.info("memory")["used_memory"] + size)

    def logged(self, worker, event: str, count: int = 1) -> list[dict]:
        def lines():
            worker.check()
            return found if len(found := worker.events(event)) >= count else None

        return wait_for(lines, f"{count} x {event!r} in {worker.log}")

    def metric(self, worker, name: str, **labels) -> float:
        """Summed over the series that have these labels."""
        text = download(f"http://127.0.0.1:{self.metrics_port(worker)}/metrics")
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        values = [s.value for s in samples if s.name == name and labels.items() <= s.labels.items()]
        assert values, f"no {name} {labels}"
        return sum(values)

    def assert_answered_once(self, deals, results) -> None:
        """Each deal has one answer that holds, and no file of the workers is torn."""
        assert Counter(row.name for row in results) == Counter(deal.name for deal in deals)
        for row in results:
            assert row.verdict in (Verdict.SOLVED, Verdict.UNSOLVABLE), row
            assert checked(row.deal(), row.result())
        stored = list(open_store(self.folder / "games").rows())
        assert all(isinstance(item, Row) for item in stored), stored
        assert {row.id for row in stored} >= set(map(deal_id, deals))


@pytest.fixture
def lab(tmp_path):
    """Whatever a test does, the password must reach no log."""
    with Lab(tmp_path) as cluster:
        cluster.env |= {"XDG_DATA_HOME": str(tmp_path / "data"), "TMPDIR": str(tmp_path)}
        yield cluster
        for process in cluster.processes:  # Quicker than a clean stop, which has tests of its own.
            process.crash()
    for process in cluster.processes:
        assert cluster.password not in process.log.read_text()
