"""Whatever dies, every deal ends with one result and no file is torn."""

import json
import os
import signal
import socket
import threading
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from solvitaire.cluster import Broker, BrokerRunner, Follower, Run, list_nodes, list_runs, queues
from solvitaire.cluster.messages import MAX_SIZE, Job, Part
from solvitaire.formats.cards import format_deal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits
from solvitaire.store import open_store
from tests.clusters import card_file, easy, numbered, record, rows
from tests.shell import PATIENCE
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import BIN, wait_for

QUICK = ("--redelivery-timeout", "3")
MORE_THAN_IS_SENT_AT_ONCE = 4_100


def test_a_deal_that_kills_its_slot_is_an_error_after_three_starts(lab):
    worker = lab.start_worker("--redelivery-timeout", "2")
    deals = easy(20)
    run = lab.send(hard() + deals)
    for start in range(3):
        searches = wait_for(lambda n=start: starts(worker, "hard-0")[n:], "the next start")
        os.kill(searches[0]["pid"], signal.SIGKILL)
    *others, poison = lab.results(run)
    lab.assert_answered_once(deals, others)
    assert poison.verdict is Verdict.ERROR
    assert "after 3 starts" in poison.message
    assert len(starts(worker, "hard-0")) == 3
    wait_for(lambda: lab.metric(worker, "solvitaire_redeliveries_total") == 3, "the metric")


def starts(worker, name):
    return [line for line in worker.events("searching on") if line["name"] == name]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_killed_workers_deals_run_elsewhere(lab):
    """Only its main process is killed: its slots must not live on."""
    victim = lab.start_worker("--jobs", "2", *QUICK)
    stuck = lab.send(hard(), replace(ENDLESS, nodes=10**15))
    lab.logged(victim, "searching on")
    deals = easy(300)
    run = lab.send(deals)
    lab.results(run, 1)
    slots = psutil.Process(victim.pid).children(recursive=True)
    victim.kill()
    wait_for(lambda: not any(map(is_alive, slots)), "the slots to end")
    successor = lab.start_worker("--jobs", "2", *QUICK)
    lab.assert_answered_once(deals, lab.results(run))
    assert wait_for(lambda: starts(successor, "hard-0"), "the hard deal")[0]["run"] == stuck.id


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_sigterm_hands_the_work_back(lab, send):
    worker = lab.start_worker("--redelivery-timeout", "3600")
    run = lab.send(hard())
    lab.logged(worker, "searching on")
    send(worker.pid, signal.SIGTERM)
    assert worker.wait(PATIENCE) == 0
    assert (run.status().done, run.status().leases, queues.waiting(lab.broker, ["bulk"])) == (0, 0, 1)
    assert [node.stopped for node in list_nodes(lab.broker)] == [True]
    with lab.broker.client() as client:
        assert not client.exists(f"{run.key}:claims"), "the next worker would count a death"
    assert not (lab.folder / "games").exists()


def test_a_search_that_outlasts_the_redelivery_timeout_is_started_once(lab):
    worker = lab.start_worker("--jobs", "2", *QUICK)
    lab.results(lab.send(easy(1)))  # Loading the kernels can keep a slot from renewing its claim.
    run = lab.send(hard(), replace(ENDLESS, nodes=10**15, time_limit=7))
    assert [row.verdict for row in lab.results(run)] == [Verdict.UNDECIDED]
    assert (len(starts(worker, "hard-0")), worker.events("redelivered")) == (1, [])


def test_a_duplicate_task_leaves_a_running_search_alone(lab):
    worker = lab.start_worker("--jobs", "2")
    run = lab.send(hard(), replace(ENDLESS, nodes=10**15, time_limit=4))
    lab.logged(worker, "searching on")
    queues.send(lab.broker, run.part(0), queues.LARGE)
    assert len(lab.results(run)) == len(starts(worker, "hard-0")) == 1


def solve_through_a_fault(lab, broker, fault, notify):
    """More deals than are sent at once. The fault comes after the first results."""
    found = []
    runner = BrokerRunner(broker, Limits(), notify=notify)
    for chunk in runner.run(numbered(f"1-{MORE_THAN_IS_SENT_AT_ONCE}", "freecell"), list):
        if not found:
            fault()
        found += chunk
    assert sorted(row.number for row in found) == list(range(1, MORE_THAN_IS_SENT_AT_ONCE + 1))
    assert {row.verdict for row in found} == {Verdict.SOLVED}
    assert runner.remote.status().done == len(list(open_store(lab.folder / "w.sqlite").rows())) == len(found)


def test_redis_is_killed_and_restarted(lab):
    worker, said = lab.start_worker("--out", lab.folder / "w.sqlite", *QUICK), []

    def restart_once_both_have_noticed(text):
        said.append(text)
        if "come back" in text and lab.redis.poll() is not None:
            lab.logged(worker, "broker lost")
            lab.start_redis()

    solve_through_a_fault(lab, lab.broker, lab.redis.crash, restart_once_both_have_noticed)
    assert any("come back" in text for text in said)
    worker.check()


def test_a_task_that_is_lost_between_redis_and_a_worker_is_sent_again(lab):
    deals = easy(3)
    run = lab.send(deals)
    with lab.broker.client() as client:
        assert client.rpop("solvitaire:celery:bulk")
    lab.start_worker("--redelivery-timeout", "2")
    lab.assert_answered_once(deals, lab.results(run))


def test_a_run_waits_for_room_in_the_broker_and_goes_on_when_it_is_drained(lab):
    first = lab.send(numbered("1-9"))
    with lab.broker.client() as client:  # Stands for the lines of many more results.
        for _ in range(1_000):
            client.xadd(f"{first.key}:answers", {"padding": bytes(20_000)})
    record(first, 0, 9, verdict=Verdict.UNSOLVABLE, message="")
    run = lab.send(easy(3))
    lab.leave_room(1_000_000)
    worker, said = lab.start_worker(), []
    lab.logged(worker, "waiting")
    drain = "runs", "follow", first.id, "--drain", "--out", "first.sqlite"

    def notify(text):
        if "is full" in text:
            said.append((text, run.status().done))
            lab.command(*drain)

    assert sum(map(len, Follower(run, notify=notify).follow())) == 3
    assert ("--drain" in said[0][0], said[0][1]) == (True, 0)


class Proxy:
    """A TCP proxy to Redis that can fall silent like a dead link: no reset, and data in flight are lost."""

    def __init__(self, port):
        self.command_to_lose = None
        self._target = "127.0.0.1", port
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        self._link = threading.Event()
        self.restore()
        threading.Thread(target=self._accept, daemon=True).start()

    def restore(self):
        self._link = threading.Event()
        self._link.set()

    def silence(self):
        self._link.clear()

    @property
    def silent(self):
        return not self._link.is_set()

    def close(self):
        self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._server.accept()[0], socket.create_connection(self._target)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._forward, args=(*ends, self._link), daemon=True).start()

    def _forward(self, source, sink, link):
        with source, suppress(OSError):
            while data := source.recv(65_536):
                if self.command_to_lose and b"\r\n%s\r\n" % self.command_to_lose in data:
                    self.command_to_lose = None
                elif link.is_set():
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def test_the_connection_drops_and_returns(lab):
    proxy = Proxy(lab.port)
    url = f"redis://:{lab.password}@127.0.0.1:{proxy.port}"
    worker = lab.start_worker("--broker", url, "--out", lab.folder / "w.sqlite", *QUICK)
    said = []

    def notify(text):
        said.append(text)
        if "come back" in text and proxy.silent:
            lab.logged(worker, "broker lost")
            proxy.restore()

    solve_through_a_fault(lab, Broker(url, timeout=2), proxy.silence, notify)
    assert any("come back" in text for text in said)
    assert lab.password not in "".join(said)
    worker.crash()
    proxy.close()


def test_a_lost_acknowledgement_does_not_cost_the_worker_its_slot(lab):
    proxy = Proxy(lab.port)
    proxy.command_to_lose = b"HDEL"
    worker = lab.start_worker("--broker", f"redis://:{lab.password}@127.0.0.1:{proxy.port}")
    lab.send(easy(1))
    wait_for(lambda: "Couldn't ack" in worker.log.read_text(), "the acknowledgement to time out")
    second = lab.send(easy(2))
    wait_for(lambda: second.status().state == "finished", "the next run")
    worker.crash()
    proxy.close()


def test_a_killed_caller_follows_its_run_again(lab):
    deals = easy(30)
    (lab.folder / "deals.cards").write_text(card_file(deals))
    options = "--json", "--out", lab.folder / "mine"
    caller = lab.start("caller", BIN / "solvitaire", "solve", lab.folder / "deals.cards", *options)
    wait_for(lambda: "waiting for a worker" in caller.log.read_text(), "the caller")
    caller.crash()
    lab.start_worker()
    (status,) = list_runs(lab.broker)
    followed = lab.command("runs", "follow", status.id, "--json", "--out", "mine")
    assert followed.returncode == 0, followed.stderr
    assert sorted(row["name"] for row in rows(followed.stdout)) == sorted(deal.name for deal in deals)


def test_answers_reach_the_caller_when_the_worker_cannot_write(lab):
    (lab.folder / "wall").touch()
    worker = lab.start_worker("--out", lab.folder / "wall" / "games")
    solved = lab.command("solve", "-", "--json", "--out", "mine", stdin=card_file(easy(3)))
    assert solved.returncode == 2
    assert solved.stderr.count("cannot write to") == 1
    assert "the worker on" in solved.stderr
    for row in rows(solved.stdout):
        assert row["result"] in ("solved", "unsolvable")
        assert (lab.folder / row["file"]).exists()
    wait_for(lambda: lab.metric(worker, "solvitaire_store_errors_total") == 3, "the metric")


def test_a_caller_that_cannot_write_still_shows_the_answers(lab):
    (lab.folder / "wall").touch()
    lab.start_worker()
    solved = lab.command("solve", "-", "--json", "--out", "wall/games", stdin=card_file(easy(3)))
    assert solved.returncode == 2
    assert solved.stderr.count("cannot write to wall/games") == 1
    assert [row["result"] for row in rows(solved.stdout)] == ["solved"] * 3


def test_a_disk_that_fills_in_the_middle_of_a_file_tears_nothing(lab):
    worker = lab.start_worker()
    first, *rest = easy(4)
    lab.results(lab.send([first]))
    slot = psutil.Process(lab.logged(worker, "finished")[0]["pid"])
    before = sorted((lab.folder / "games").rglob("*"))
    slot.rlimit(psutil.RLIMIT_FSIZE, (50, 50))
    for outcome in lab.results(lab.send(rest)):
        assert outcome.verdict in (Verdict.SOLVED, Verdict.UNSOLVABLE)
        assert "cannot write to" in outcome.store_error
    assert sorted((lab.folder / "games").rglob("*")) == before


def test_bad_messages_are_refused_with_a_reason_and_the_worker_goes_on(lab):
    newer = lab.send(easy(1))
    with lab.broker.client() as client:
        client.hset(newer.key, "job", json.dumps({"version": 99}))
        client.lpush("solvitaire:celery:bulk", "not JSON", "{}", "[1]")
    queues.celery_app(lab.broker).send_task(queues.TASK, serializer="pickle")
    queues.celery_app(lab.broker).send_task(queues.TASK, kwargs={"run": newer.id, "first": "x"})
    mixed = Run(lab.broker)
    mixed.begin(Job(limits=ENDLESS))
    good = format_deal(replace(easy(1)[0], name="../../escape"))
    mixed.add(Part(run=mixed.id, first=0, stop=3, cards=["game: patience", good + "#\n" * MAX_SIZE, good]))
    worker = lab.start_worker(*QUICK)

    assert "version 99, which needs a newer" in lab.results(newer)[0].message
    unknown, oversized, solved = lab.results(mixed)
    assert "unknown game 'patience'" in str(unknown)
    assert "larger than 65,536 bytes" in str(oversized)
    assert (solved.verdict, mixed.status().results["error"]) == (Verdict.SOLVED, 2)
    assert not [*lab.folder.rglob("*escape*"), *lab.folder.parent.glob("*escape*")]
    reasons = [line["reason"] for line in lab.logged(worker, "refused", 3)]
    assert sum("not a Celery message" in reason for reason in reasons) == 2
    assert "KeyError('properties')" in worker.log.read_text()  # On `{}`, Celery restarts the consumer itself.
    assert any("the task is malformed: first" in reason for reason in reasons)
    wait_for(lambda: "untrusted content of type pickle" in worker.log.read_text(), "Celery's refusal")
