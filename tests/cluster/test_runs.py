"""Runs and their callers against a real Redis. The tests stand in for the workers."""

import threading
import tracemalloc
from itertools import chain, cycle, islice

import pytest

from solvitaire.batch.chunks import ListChunk
from solvitaire.batch.solve_chunk import MAX_CHUNK
from solvitaire.cluster import BrokerError, BrokerRunner, Follower, Run, list_runs, queues, run_rows
from solvitaire.cluster.connection import Full
from solvitaire.cluster.messages import Job, Part
from solvitaire.cluster.runner import unanswered_deals
from solvitaire.cluster.runs import KEEP, KEEP_LIVE
from solvitaire.rules import parse_move
from solvitaire.rules.move_codes import pack_line
from solvitaire.rules.results import Result, Verdict, this_solver
from solvitaire.store import open_store
from solvitaire.store.row import Row
from tests.clusters import card_file, easy, numbered, record, record_all, rows
from tools.cluster.hard_deals import ENDLESS
from tools.cluster.processes import wait_for


def results(runner, inputs):
    return [row for chunk in runner.run(inputs, list) for row in chunk]


def test_deals_that_are_sent_twice_count_once(lab):
    run = Run(lab.broker)
    for _ in range(2):
        run.begin(Job(limits=ENDLESS))
        assert run.add(Part.of(ListChunk(easy(3)), run.id, 0))
    assert (run.status().total, run.step("owed", first=0, stop=99)) == (3, [[0, 3]])


def test_a_deal_gets_one_result_however_its_chunks_overlap(lab):
    run = lab.send(numbered("1-10"))
    assert record(run, 3, 6)
    assert not any(record(run, *span) for span in ((3, 6), (0, 4), (5, 10), (0, 10), (4, 5), (9, 11)))
    assert run.step("owed", first=1, stop=9) == [[1, 3], [6, 9]]
    record_all(run)
    assert sorted(row.number for row in lab.results(run)) == list(range(1, 11))
    assert (run.status().done, run.status().state) == (10, "finished")


def test_a_line_that_does_not_win_is_an_error(lab):
    run = lab.send(easy(1))
    record(run, 0, 1, verdict=Verdict.SOLVED, line=pack_line([parse_move("draw")]))
    (row,) = lab.results(run)
    assert (row.verdict, row.line, "do not bear out" in row.message) == (Verdict.ERROR, b"", True)
    lab.results(run)
    assert [deal.name for deal in unanswered_deals(run)] == [row.name]


def test_a_hundred_million_numbers_take_a_few_kilobytes(lab):
    assert lab.send(numbered("1-100000000")).status().total == 100_000_000
    with lab.broker.client() as client:
        assert sum(map(client.memory_usage, client.keys())) < 10_000
    with pytest.raises(BrokerError, match="no more than 10,000,000,000,000 deals"):
        lab.send(numbered(f"1-{10**15}"))
    assert len(list_runs(lab.broker)) == 1


def test_a_run_expires_only_once_it_has_all_its_results(lab):
    bulk, live = lab.send(easy(3)), lab.send(easy(1), live=True)
    assert bulk.status().expires_in is None
    record_all(bulk)
    record_all(live)
    assert KEEP - 600 < bulk.status().expires_in <= KEEP
    assert 0 < live.status().expires_in <= KEEP_LIVE
    with lab.broker.client() as client:
        assert all(client.ttl(key) > 0 for key in client.keys("solvitaire:run:*"))


def test_a_deleted_run_leaves_nothing_even_if_a_worker_reports_late(lab):
    run = lab.send(easy(10))
    record(run, 0, 1)
    run.delete()
    assert not record(run, 1, 2)
    with lab.broker.client() as client:
        assert [key for key in client.scan_iter() if "_kombu.binding" not in key] == []


def test_a_followed_run_reads_no_further_ahead_than_its_window(lab):
    said, found = [], []
    runner = BrokerRunner(lab.broker, ENDLESS, notify=said.append)
    caller = threading.Thread(target=lambda: found.extend(results(runner, numbered("1-9000"))), daemon=True)
    caller.start()
    wait_for(lambda: said, "the caller to miss a worker")
    assert "waiting for a worker" in said[0]
    assert runner.remote.status().total == 2 * MAX_CHUNK
    wait_for(lambda: record_all(runner.remote) or not caller.is_alive(), "the caller")
    assert sorted(row.number for row in found) == list(range(1, 9001))


@pytest.mark.parametrize("as_text", [True, False])
def test_deals_that_the_caller_has_answers_for_are_not_sent(lab, as_text):
    (chunk,), store = numbered("1-3"), open_store(lab.folder / "mine")
    deals = [chunk.deal(place) for place in range(3)]
    store.save([Row.of(deals[1], Result(verdict=Verdict.UNSOLVABLE, solver=this_solver()))])
    assert [row.stored for row in results(BrokerRunner(lab.broker, ENDLESS, store=store), [deals[1]])] == [
        True
    ]
    assert list_runs(lab.broker) == []

    def run(force):
        runner = BrokerRunner(
            lab.broker, ENDLESS, store=store, force=force, notify=lambda _: record_all(runner.remote)
        )
        assert sorted(row.name for row in results(runner, deals if as_text else [chunk])) == [
            d.name for d in deals
        ]
        return runner.remote.status().total

    assert (run(False), run(True)) == (2, 3)


def test_a_waiting_caller_hears_once_that_a_worker_is_compiling(lab):
    run, said = lab.send(easy(1)), []
    run.tell_of_compiling("klondike")

    def notify(text):
        said.append(text)
        if "compiling" in text:
            record_all(run)

    assert len(list(Follower(run, notify=notify).follow())) == 1
    assert said[-1] == "A worker is compiling the klondike solver. This happens only once."


def test_enqueueing_three_times_the_deals_takes_no_more_memory(lab):
    def peak(count):
        tracemalloc.start()
        lab.send(islice(cycle(deals), count))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    deals = easy(10)
    lab.send(deals)  # Imports.
    assert peak(3_000) < 1.5 * peak(1_000)


def test_a_nearly_full_broker_takes_a_live_game_and_refuses_a_detached_run_whole(lab):
    lab.send(easy(1), live=True)
    with lab.broker.client() as client:
        client.set("padding", bytes(10_000_000))
    lab.leave_room(500_000)
    with pytest.raises(Full, match=r"is full.*solvitaire runs delete"):
        lab.send(easy(3))
    assert lab.send(easy(1), live=True).status().total == 1
    assert [status.live for status in list_runs(lab.broker)] == [True, True]


def test_over_its_maxmemory_a_broker_can_still_be_read_and_emptied(lab):
    run = lab.send(numbered("1-9"))
    record(run, 0, 3, verdict=Verdict.UNSOLVABLE, message="")
    with lab.broker.client() as client:
        client.config_set("maxmemory", 1)
    listed = lab.command("runs")
    assert (run.id in listed.stdout, "is full" in listed.stderr) == (True, True)
    assert lab.command("report", run.id).returncode == lab.command("nodes").returncode == 0
    assert len(rows(lab.command("runs", "fetch", run.id, "--json", "--drain").stdout)) == 3
    refused = lab.command("solve", "-", stdin=card_file(easy(1)))
    assert (refused.returncode, "is full" in refused.stderr) == (2, True)
    assert "is cancelled" in lab.command("runs", "cancel", run.id).stdout
    assert "is deleted" in lab.command("runs", "delete", run.id).stdout


def test_results_are_drained_only_once_they_are_saved(lab):
    run = lab.send(numbered("1-5"))
    record_all(run)
    (lab.folder / "wall").touch()
    failed = lab.command("runs", "follow", run.id, "--drain", "--out", "wall/games")
    assert (failed.returncode, "keeps the results" in failed.stderr, len(lab.results(run))) == (2, True, 5)
    lab.command("runs", "follow", run.id, "--drain", "--out", "mine.sqlite")
    assert len(list(open_store(lab.folder / "mine.sqlite").rows())) == 5
    assert list(Follower(run).follow()) == []
    with pytest.raises(BrokerError, match=r"were drained to .*mine\.sqlite"):
        list(run_rows(lab.broker, run.id))


def test_a_caller_says_how_many_results_another_command_has_drained(lab):
    def drain(_):
        record_all(runner.remote)
        lab.command("runs", "fetch", runner.remote.id, "--drain", "--out", "theirs.sqlite")

    runner = BrokerRunner(lab.broker, ENDLESS, notify=drain)
    with pytest.raises(BrokerError, match=r"^5 of the results .* drained to .*theirs\.sqlite"):
        results(runner, numbered("1-5"))


def test_a_task_that_celery_lost_is_sent_again_and_one_that_waits_is_not(lab):
    run = lab.send(numbered("1-10"))
    record(run, 2, 4)
    assert run.resend_if_lost(silence=0) == 0
    with lab.broker.client() as client:
        client.delete(*client.keys("*:celery:bulk*"), f"{run.key}:checked")
    assert (run.resend_if_lost(silence=600), run.resend_if_lost(silence=0)) == (0, 8)
    assert queues.waiting(lab.broker, ["bulk"]) == 2


def test_a_redis_that_would_forget_is_pointed_out(lab):
    said = []
    with lab.broker.client() as client:
        client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    lab.send(easy(1), notify=said.append)
    assert "allkeys-lru drops runs" in said[0]
    assert "appendonly yes" in said[1]


def test_a_caller_whose_run_has_vanished_says_so(lab):
    runner = BrokerRunner(lab.broker, ENDLESS, notify=lambda _: runner.remote.delete())
    with pytest.raises(BrokerError, match="has no run"):
        results(runner, easy(3))


def test_a_run_whose_caller_left_before_sending_all_is_interrupted(lab):
    run = Run(lab.broker)
    run.begin(Job(limits=ENDLESS))
    run.add(Part.of(ListChunk(easy(3)), run.id, 0))
    record_all(run)
    with lab.broker.client() as client:
        client.hincrbyfloat(f"solvitaire:run:{run.id}", "caller_seen", -60)
    assert sum(map(len, Follower(run).follow())) == 3
    assert run.status().state == "interrupted"


def test_a_failing_source_of_deals_cancels_its_run(lab):
    runner = BrokerRunner(lab.broker, ENDLESS)
    with pytest.raises(ZeroDivisionError):
        results(runner, chain(numbered("1-9"), (1 / n for n in [0])))
    assert runner.remote.status().state == "cancelled"
    assert queues.waiting(lab.broker, ["bulk"]) == 0
