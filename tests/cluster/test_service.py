"""The solving services that ask a real worker."""

from concurrent.futures import ThreadPoolExecutor

from solvitaire import Limits, Verdict, Watch
from solvitaire.cluster import BrokerError, BrokerService, FallbackService, list_nodes, list_runs
from tests.clusters import ENDGAME
from tools.cluster.processes import wait_for


class Monitor:
    """Looks only when it is asked to, so that a search meets the outage first."""

    def __init__(self, broker):
        self.broker, self.trouble = broker, ""

    def beat(self):
        try:
            self.trouble = "" if any(node.present for node in list_nodes(self.broker)) else "no worker"
        except BrokerError as error:
            self.trouble = str(error)


def test_stopping_a_search_that_waits_for_a_worker_cancels_its_run(lab):
    notices = []
    service = BrokerService(lab.broker, notices.append)
    with ThreadPoolExecutor() as threads:
        search = threads.submit(service.solve, ENDGAME, Limits())
        try:
            wait_for(lambda: notices, "the notice")
        finally:
            service.stop()
    assert search.result().verdict is Verdict.UNDECIDED
    assert "waiting for a worker" in notices[0]
    assert [(run.live, run.state) for run in list_runs(lab.broker)] == [(True, "cancelled")]


def test_the_fallback_uses_the_workers_only_while_there_are_any(lab):
    notices, monitor = [], Monitor(lab.broker)
    service = FallbackService(monitor, notices.append)

    def solved_where():
        watch = Watch()
        assert service.solve(ENDGAME, Limits(), watch).verdict is Verdict.SOLVED
        return watch.phase

    assert solved_where() == "searching"
    lab.metrics_port(lab.start_worker())
    monitor.beat()
    assert solved_where() == "remote"
    lab.redis.crash()
    assert solved_where() == "searching"
    changes = [notice.partition(":")[0] for notice in notices if notice.startswith("Solving")]
    assert changes == ["Solving on this machine", "Solving on the workers", "Solving on this machine"]
