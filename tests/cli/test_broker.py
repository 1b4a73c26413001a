"""`solve --broker`, `runs`, `nodes` and `solvitaire-worker`, as a user runs them."""

import json
import signal
import socket
import subprocess
import sys

import pytest

from solvitaire.cluster import list_runs, queues
from solvitaire.solving import warm_up
from solvitaire.store import open_store
from tests.clusters import ENDGAME, card_file, easy, rows
from tests.formats.peer_files import TRIPEAKS
from tools.cluster.hard_deals import hard
from tools.cluster.processes import BIN, free_port, wait_for


def test_a_broker_gives_the_output_and_files_of_a_local_run(lab):
    def solve(*options):
        done = lab.command("solve", "-", "--json", "--jobs", "1", *options, stdin=text)
        answers = sorted(rows(done.stdout), key=lambda row: row["name"])
        return done.returncode, [row | {"seconds": 0} for row in answers]

    def files():
        return sorted(path.name for path in (lab.folder / "mine").rglob("*cards*"))

    text = card_file(easy(20)) + "---\nname: broken\ngame: freecell\n"
    local, local_files = solve("--broker", "", "--out", "mine"), files()
    (lab.folder / "mine").rename(lab.folder / "local")
    assert list_runs(lab.broker) == []
    warm_up(ENDGAME.variant)
    worker = lab.start_worker("--preload")
    assert solve("--out", "mine") == local
    assert "klondike3" in worker.events("loaded")[0]["variants"]
    assert files() == local_files == sorted(path.name for path in (lab.folder / "games").rglob("*cards*"))
    assert sum("stored" in row for row in solve("--out", "other")[1]) == 20
    assert solve("--force", "--out", "mine") == local
    one = lab.command("solve", "-", "--live", "--force", stdin=card_file(easy(1)))
    assert one.returncode == 0
    assert one.stdout.startswith("easy-0 (klondike 3)")
    assert [status.live for status in list_runs(lab.broker)] == [False, False, False, True]


def test_what_was_assumed_comes_back_from_the_broker(lab):
    lab.start_worker()
    options = "-", "--game", "tripeaks"
    waited = lab.command("solve", *options, "--json", stdin=TRIPEAKS)
    run = lab.command("solve", *options, "--detach", stdin=TRIPEAKS).stdout.strip()
    (row,), (followed,) = rows(waited.stdout), rows(lab.command("runs", "follow", run, "--json").stdout)
    assert "the first card drawn is Jh" in row["assumed"]
    assert waited.stderr.count(row["assumed"]) == 1
    assert followed["assumed"] == row["assumed"]


def test_a_detached_run_is_listed_fetched_cancelled_and_deleted(lab):
    options = "--detach", "--name", "my run", "--strategy", "credit", "--time-limit", "3600"
    sent = lab.command("solve", "-", *options, stdin=card_file(easy(5) + hard(2)))
    assert sent.returncode == 0
    assert "waiting for a worker" in sent.stderr
    run = sent.stdout.strip()
    worker = lab.start_worker()
    wait_for(lambda: list_runs(lab.broker)[0].done == 5, "the easy deals")
    wait_for(lambda: any(line["name"][:4] == "hard" for line in worker.events("searching on")), "a hard deal")

    listed = lab.command("runs").stdout.splitlines()[1]
    assert listed.split()[:2] == [run, "running"]
    assert all(cell in listed for cell in ("my run", "mixed", "3600 s, credit"))
    assert "5 of 7" in listed
    (node,) = rows(lab.command("nodes", "--json").stdout)
    assert (node["kind"], node["cores"], node["host"]) == ("worker", 1, socket.gethostname())
    assert node["install"] == (lab.folder / "data/solvitaire/install-id").read_text()
    wait_for(lambda: f"run {run} (1 deal)" in lab.command("nodes").stdout, "the worker's work")

    fetched = lab.command("runs", "fetch", run, "--out", "elsewhere")
    assert (fetched.returncode, fetched.stderr) == (1, f"Run {run} is running: 5 of 7 deals.\n")
    assert len(list((lab.folder / "elsewhere").rglob("solution_cards*"))) == 5

    assert "is cancelled" in lab.command("runs", "--broker", lab.url, "cancel", run).stdout
    wait_for(lambda: list_runs(lab.broker)[0].leases == 0, "the search to stop")
    followed = rows(lab.command("runs", "follow", run, "--json").stdout)
    assert [row["result"] for row in followed if row["name"].startswith("hard")] == ["undecided"]

    assert lab.command("runs", "delete", run).returncode == 0
    gone = lab.command("runs", "fetch", run)
    assert (gone.returncode, f"has no run {run}" in gone.stderr) == (2, True)


def test_a_retry_sends_only_what_has_no_answer_even_after_a_drain(lab):
    lab.start_worker()
    numbers = "--game", "tripeaks", "--numbers", "1-40"
    run = lab.command("solve", *numbers, "--nodes", "300", "--detach").stdout.strip()
    first = rows(lab.command("runs", "follow", run, "--drain", "--json", "--out", "all.sqlite").stdout)
    undecided = {row["name"] for row in first if row["result"] == "undecided"}
    assert undecided and len(first) == 40
    retry = lab.command("runs", "retry", run, "--time-limit", "600").stdout.strip()
    second = lab.command("runs", "follow", retry, "--json", "--out", "all.sqlite")
    assert (second.returncode, {row["name"] for row in rows(second.stdout)}) == (0, undecided)
    assert [row.final for row in open_store(lab.folder / "all.sqlite").rows()] == [True] * 40
    assert "no undecided deal" in lab.command("runs", "retry", retry).stderr


def test_celerys_own_commands_see_and_stop_a_busy_worker(lab):
    def celery(*arguments, check=True):
        command = sys.executable, "-m", "celery", "-A", "workers", *arguments
        return subprocess.run(command, env=lab.env, cwd=lab.folder, capture_output=True, check=check).stdout

    worker = lab.start_worker()
    run = lab.send(hard())
    lab.logged(worker, "searching on")
    active = json.loads(celery("inspect", "active", "--json", "--timeout", "3"))
    assert sorted(name[:4] for name in active) == ["bulk", "live"]
    assert [task["name"] for tasks in active.values() for task in tasks] == [
        f"klondike 1, deal 1 of run {run.id}"
    ]
    celery("control", "shutdown", check=False)  # Celery sends no reply to this one, so its command fails.
    assert worker.wait(120) == 0
    assert (run.status().leases, queues.waiting(lab.broker, ["bulk"])) == (0, 1)


def test_celerys_own_worker_refuses_to_start_and_takes_no_task(lab):
    lab.send(easy(1))
    command = sys.executable, "-m", "celery", "-A", "workers", "worker"
    done = subprocess.run(command, env=lab.env, cwd=lab.folder, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "solvitaire-worker" in done.stderr) == (1, True)
    assert queues.waiting(lab.broker, ["bulk"]) == 1


def test_old_live_runs_do_not_bury_the_others(lab):
    bulk = lab.send(easy(1))
    for _ in range(8):
        lab.send(easy(1), live=True).cancel()
    _, first, *live, note = lab.command("runs").stdout.splitlines()
    assert (first.split()[0], len(live)) == (bulk.id, 5)
    assert note == "Not shown: 3 earlier live runs. --json lists all."
    assert len(rows(lab.command("runs", "--json").stdout)) == 9


def test_a_worker_and_a_caller_reach_redis_through_tls_and_check_its_certificate(lab):
    port, key, certificate = free_port(), lab.folder / "key.pem", lab.folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True)
    with lab.broker.client() as client:
        files = "tls-cert-file", str(certificate), "tls-key-file", str(key)
        client.config_set("tls-port", port, *files, "tls-auth-clients", "no")
    stranger = f"rediss://:{lab.password}@127.0.0.1:{port}"
    assert "certificate verify failed" in lab.command("runs", "--broker", stranger).stderr
    url = f"{stranger}?ssl_ca_certs={certificate}"
    lab.start_worker("--broker", url)
    solved = lab.command("solve", "-", "--json", "--broker", url, stdin=card_file(easy(2)))
    assert [row["result"] for row in rows(solved.stdout)] == ["solved"] * 2


def test_ctrl_c_cancels_the_run_and_keeps_what_was_found(lab):
    worker = lab.start_worker()
    cards = lab.folder / "hard.cards"
    cards.write_text(card_file(hard()))
    options = "--json", "--strategy", "credit", "--time-limit", "3600", "--out", lab.folder / "mine"
    caller = lab.start("caller", BIN / "solvitaire", "solve", cards, *options)
    lab.logged(worker, "searching on")
    caller.send_signal(signal.SIGINT)
    assert caller.wait(120) == 1
    assert list_runs(lab.broker)[0].state == "cancelled"
    assert lab.logged(worker, "finished")[0]["result"] == "undecided"


@pytest.mark.parametrize("command", ["solvitaire solve -", "solvitaire runs", "solvitaire-worker"])
def test_an_unreachable_broker_is_one_clear_error(command, tmp_path):
    program, *arguments = command.split()
    address = f"127.0.0.1:{free_port()}"
    done = subprocess.run(
        [BIN / program, *arguments, "--broker", f"redis://:secret@{address}"],
        input="",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"Error: cannot reach the broker at redis://{address}")
    assert "secret" not in done.stderr


def test_a_metrics_port_that_is_taken_is_a_clear_error(lab):
    worker = lab.start_worker("--metrics-port", str(lab.port))
    assert worker.wait(120) == 2
    assert f"cannot serve metrics at 127.0.0.1:{lab.port}" in worker.log.read_text()
