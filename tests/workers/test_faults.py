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

from solvitaire.cluster import Broker, BrokerRunner, Run, list_nodes, list_runs
from solvitaire.cluster.connection import TASK, TASK_QUEUE
from solvitaire.cluster.messages import MAX_SIZE, Job
from solvitaire.cluster.runner import WINDOW
from solvitaire.formats.cards import format_deal
from solvitaire.rules.results import Verdict
from tests.clusters import card_file, easy, rows
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import BIN, wait_for

QUICK = ("--redelivery-timeout", "3")
MORE_THAN_IS_SENT_AT_ONCE = WINDOW + 100


def test_a_deal_that_kills_its_slot_is_an_error_after_three_starts(lab):
    worker = lab.start_worker()
    deals = easy(20)
    run = lab.send(hard() + deals)
    for start in range(3):
        searches = wait_for(lambda n=start: starts(worker, "hard-0")[n:], "the next start")
        os.kill(searches[0]["pid"], signal.SIGKILL)
    *others, poison = lab.results(run)
    lab.assert_answered_once(deals, others)
    assert poison.result.verdict is Verdict.ERROR
    assert "after 3 starts" in poison.result.message
    assert len(starts(worker, "hard-0")) == lab.metric(worker, "solvitaire_redeliveries_total") == 3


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
    slots = psutil.Process(victim.pid).children()
    victim.kill()
    wait_for(lambda: not any(map(is_alive, slots)), "the slots to end")
    heir = lab.start_worker("--jobs", "2")
    lab.assert_answered_once(deals, lab.results(run))
    assert wait_for(lambda: starts(heir, "hard-0"), "the hard deal")[0]["run"] == stuck.id


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_sigterm_hands_the_work_back(lab, send):
    worker = lab.start_worker("--redelivery-timeout", "3600")
    run = lab.send(hard())
    lab.logged(worker, "searching on")
    send(worker.pid, signal.SIGTERM)
    assert worker.wait(120) == 0
    assert (run.status().done, run.status().leases, lab.broker.ledger("depth")["bulk"]) == (0, 0, 1)
    assert [node.stopped for node in list_nodes(lab.broker)] == [True]
    with lab.broker.client() as client:
        assert not client.exists(f"solvitaire:run:{run.id}:deaths")
    assert not (lab.folder / "games").exists()


def test_a_search_that_outlasts_the_redelivery_timeout_is_started_once(lab):
    worker = lab.start_worker("--redelivery-timeout", "4")
    (outcome,) = lab.results(lab.send(hard(), replace(ENDLESS, time_limit=9)))
    assert outcome.result.verdict is Verdict.UNDECIDED
    assert len(worker.events("searching on")) == 1
    assert lab.metric(worker, "solvitaire_redeliveries_total") == 0


def test_redis_is_killed_and_restarted(lab):
    worker = lab.start_worker(*QUICK)
    deals, outcomes, said = easy(MORE_THAN_IS_SENT_AT_ONCE), [], []
    for outcome in BrokerRunner(lab.broker, ENDLESS, notify=said.append).run(deals):
        outcomes.append(outcome)
        if len(outcomes) == 1:
            lab.redis.crash()
            lab.logged(worker, "broker lost")
            threading.Timer(2, lab.start_redis).start()
    lab.assert_answered_once(deals, outcomes)
    assert any("come back" in text for text in said)
    worker.check()


class Cable:
    """A way to Redis that can fall silent, as a dead link does: no reset, and what is under way is lost."""

    def __init__(self, port):
        self._target = "127.0.0.1", port
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = self._server.getsockname()[1]
        self._link = threading.Event()
        self.plug_in()
        threading.Thread(target=self._accept, daemon=True).start()

    def plug_in(self):
        self._link = threading.Event()
        self._link.set()

    def pull(self):
        self._link.clear()

    def close(self):
        self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._server.accept()[0], socket.create_connection(self._target)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=(*ends, self._link), daemon=True).start()

    def _carry(self, source, sink, link):
        with source, suppress(OSError):
            while data := source.recv(65_536):
                if link.is_set():
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def test_the_connection_drops_and_returns(lab):
    cable = Cable(lab.port)
    url = f"redis://:{lab.password}@127.0.0.1:{cable.port}"
    worker = lab.start_worker("--broker", url, "--jobs", "2", *QUICK)
    deals, outcomes, said = easy(MORE_THAN_IS_SENT_AT_ONCE), [], []

    def notify(text):
        said.append(text)
        if "come back" in text:
            lab.logged(worker, "broker lost")
            cable.plug_in()

    for outcome in BrokerRunner(Broker(url, timeout=2), ENDLESS, notify=notify).run(deals):
        outcomes.append(outcome)
        if len(outcomes) == 1:
            cable.pull()
    lab.assert_answered_once(deals, outcomes)
    assert any("come back" in text for text in said)
    assert lab.password not in "".join(said)
    worker.crash()
    cable.close()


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
        assert outcome.result.verdict in (Verdict.SOLVED, Verdict.UNSOLVABLE)
        assert "cannot write to" in outcome.store_error
    assert sorted((lab.folder / "games").rglob("*")) == before


def test_bad_messages_are_refused_with_a_reason_and_the_worker_goes_on(lab):
    newer = lab.send(easy(1))
    with lab.broker.client() as client:
        client.hset(f"solvitaire:run:{newer.id}", "job", json.dumps({"version": 99}))
        client.lpush(TASK_QUEUE, "not JSON", "{}", "[1]")
    lab.broker.celery.send_task(TASK, serializer="pickle")
    mixed = Run(lab.broker)
    mixed.begin(Job(limits=ENDLESS))
    good = format_deal(replace(easy(1)[0], name="../../escape"))
    mixed.add(0, ["game: patience", good + "#\n" * MAX_SIZE, good], last=True)
    worker = lab.start_worker()

    assert "version 99, which needs a newer" in lab.results(newer)[0].result.message
    wait_for(lambda: mixed.status().state == "finished", "the run")
    messages = {entry.number: entry.message for entry in mixed.read()}
    assert "unknown game 'patience'" in messages[0]
    assert "larger than 65,536 bytes" in messages[1]
    assert mixed.status().results["error"] == 2
    assert not [*lab.folder.rglob("*escape*"), *lab.folder.parent.glob("*escape*")]
    assert sum("not a Celery message" in line["reason"] for line in lab.logged(worker, "refused", 6)) == 3
    wait_for(lambda: "untrusted content of type pickle" in worker.log.read_text(), "Celery's refusal")
