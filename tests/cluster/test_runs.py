"""The ledger and the caller against a real Redis. The tests stand in for the workers, step by step."""

import threading
import tracemalloc
from itertools import chain, cycle, islice

import pytest

from solvitaire.cluster import BrokerError, BrokerRunner, Follower, Run, list_runs
from solvitaire.cluster.messages import Job, format_refusal
from solvitaire.cluster.runner import WINDOW
from solvitaire.cluster.runs import KEEP, KEEP_LIVE, Full, check_room
from solvitaire.formats.cards import format_deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.store.folder import Store
from tests.clusters import easy
from tools.cluster.hard_deals import ENDLESS
from tools.cluster.processes import wait_for
from workers.lease import Lease


def take(lab, timeout=600.0, worker="test"):
    return Lease.take(lab.broker, worker, timeout, live_only=False)


def finish(lease):
    results = [(ticket.id, "error", format_refusal("a test")) for ticket in lease.tickets]
    return lease.update(results, [], hard="", race="")


def finish_all(lab):
    while lease := take(lab):
        finish(lease)


def test_deals_that_are_sent_twice_count_once(lab):
    run, cards = Run(lab.broker), [format_deal(deal) for deal in easy(3)]
    for _ in range(2):
        run.begin(Job(limits=ENDLESS))
        assert run.add(0, cards, last=True)
    assert run.status().total == lab.broker.ledger("depth")["bulk"] == 3


def test_a_worker_that_was_given_up_for_dead_cannot_double_a_result(lab):
    run = lab.send(easy(1))
    slow = take(lab, timeout=0)
    assert lab.broker.ledger("reclaim", blame=True) == {run.id: 1}
    assert slow.update([], [slow.tickets[0].id], hard="", race="").stop
    second = take(lab)
    assert [ticket.deaths for ticket in second.tickets] == [1]
    assert finish(slow).recorded == [slow.tickets[0].id]
    assert not finish(second).recorded
    assert len(lab.results(run)) == run.status().done == 1
    assert run.status().leases == 0


def test_a_deal_that_kills_whole_workers_takes_no_other_with_it(lab):
    """Each worker fills all its slots, and dies if one of them has the first deal."""
    run, starts, given_up = lab.send(easy(8)), 0, []
    while leases := list(iter(lambda: take(lab, timeout=0), None)):
        tickets = [ticket for lease in leases for ticket in lease.tickets]
        if any(ticket.id.startswith("0@") and not ticket.given_up for ticket in tickets):
            starts += 1
            lab.broker.ledger("reclaim", blame=True)
        else:
            given_up += [ticket.id[0] for ticket in tickets if ticket.given_up]
            for lease in leases:
                finish(lease)
    assert (starts, given_up, run.status().done) == (3, ["0"], 8)


def test_last_starts_hold_up_neither_other_runs_nor_other_workers(lab):
    doubted = lab.send(easy(2))
    for _ in range(2):
        assert take(lab, timeout=0) and take(lab, timeout=0)
        lab.broker.ledger("reclaim", blame=True)
    assert take(lab).last_start
    fresh = lab.send(easy(1))
    assert (take(lab).run, take(lab)) == (fresh.id, None)
    assert take(lab, worker="other").run == doubted.id


def test_live_deals_go_first_and_other_runs_take_turns(lab):
    big, small, live = lab.send(easy(1000)), lab.send(easy(4)), lab.send(easy(2), live=True)
    leases = [take(lab) for _ in range(6)]
    assert [lease.run for lease in leases] == [live.id, live.id, big.id, small.id, big.id, small.id]
    assert [len(lease.tickets) for lease in leases] == [1, 1, 100, 2, 100, 1]


def test_a_run_expires_only_once_it_has_all_its_results(lab):
    bulk, live = lab.send(easy(3)), lab.send(easy(1), live=True)
    assert bulk.status().expires_in is None
    finish_all(lab)
    assert KEEP - 600 < bulk.status().expires_in <= KEEP
    assert 0 < live.status().expires_in <= KEEP_LIVE
    with lab.broker.client() as client:
        assert all(client.ttl(key) > 0 for key in client.keys("solvitaire:run:*"))


def test_a_deleted_run_leaves_nothing_even_if_a_worker_reports_late(lab):
    run = lab.send(easy(10))
    lease = take(lab)
    run.delete()
    assert not finish(lease).recorded
    with lab.broker.client() as client:
        assert client.keys("solvitaire:*") == ["solvitaire:tasks"]


def test_a_followed_run_reads_no_further_ahead_than_its_window(lab):
    source = iter(easy(WINDOW + 600))
    said, outcomes = [], []
    runner = BrokerRunner(lab.broker, ENDLESS, notify=said.append)
    caller = threading.Thread(target=lambda: outcomes.extend(runner.run(source)), daemon=True)
    caller.start()
    wait_for(lambda: said, "the caller to miss a worker")
    assert "waiting for a worker" in said[0]
    assert runner.remote.status().total == WINDOW
    assert source.__length_hint__() == 600
    wait_for(lambda: finish_all(lab) or not caller.is_alive(), "the caller")
    assert len({outcome.deal.name for outcome in outcomes}) == len(outcomes) == WINDOW + 600


def test_deals_that_the_caller_has_answers_for_are_not_sent(lab):
    deals, store = easy(3), Store(lab.folder / "mine")
    for deal in deals[:2]:
        store.save(deal, Result(verdict=Verdict.UNSOLVABLE))
    assert [outcome.stored for outcome in BrokerRunner(lab.broker, ENDLESS, store=store).run(deals[:2])] == [
        True
    ] * 2
    assert list_runs(lab.broker) == []
    for force, sent in ((False, 1), (True, 3)):
        runner = BrokerRunner(lab.broker, ENDLESS, store=store, force=force, notify=lambda _: finish_all(lab))
        assert len(list(runner.run(deals))) == 3
        assert runner.remote.status().total == sent


def test_a_waiting_caller_hears_once_that_a_worker_is_compiling(lab):
    run, said = lab.send(easy(1)), []
    run.tell_of_compiling("klondike")

    def notify(text):
        said.append(text)
        if "compiling" in text:
            finish_all(lab)

    assert len(list(Follower(run, notify=notify).follow())) == 1
    assert said[-1] == "A worker is compiling the klondike solver. This happens only once."


def test_enqueueing_ten_times_the_deals_takes_no_more_memory(lab):
    def peak(count):
        tracemalloc.start()
        lab.send(islice(cycle(deals), count))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    deals = easy(10)
    lab.send(deals)  # Imports.
    assert peak(10_000) < 1.5 * peak(1_000)


def test_a_detached_run_that_does_not_fit_is_refused_whole(lab):
    with lab.broker.client() as client:
        client.config_set("maxmemory", client.info("memory")["used_memory"] + 3_000_000)
    with pytest.raises(Full, match=r"is full.*solvitaire runs delete"):
        lab.send(easy(2_000))
    assert list_runs(lab.broker) == []
    assert lab.send(easy(300)).status().total == 300


def test_a_full_broker_takes_a_live_game_but_no_flood_of_them(lab):
    lab.send(easy(700))
    with lab.broker.client() as client:
        client.config_set("maxmemory", client.info("memory")["used_memory"] + 1_000_000)
    with pytest.raises(Full):
        lab.send(easy(1))
    assert lab.send(easy(1), live=True).status().total == 1
    with pytest.raises(Full):
        lab.send(easy(600), live=True)


def test_the_shipped_broker_has_room_for_a_million_deals(lab):
    check_room(lab.broker, 1_000_000)
    with pytest.raises(Full, match="4,096 MiB"):
        check_room(lab.broker, 2_000_000)


def test_a_redis_that_would_forget_is_pointed_out(lab):
    said = []
    with lab.broker.client() as client:
        client.config_set("appendonly", "no")
    lab.send(easy(1), notify=said.append)
    assert "appendonly yes" in said[0]


def test_a_caller_whose_run_has_vanished_says_so(lab):
    runner = BrokerRunner(lab.broker, ENDLESS, notify=lambda _: runner.remote.delete())
    with pytest.raises(BrokerError, match="has no run"):
        list(runner.run(easy(3)))


def test_a_run_whose_caller_left_before_sending_all_is_interrupted(lab):
    run = Run(lab.broker)
    run.begin(Job(limits=ENDLESS))
    run.add(0, [format_deal(deal) for deal in easy(3)], last=False)
    finish_all(lab)
    with lab.broker.client() as client:
        client.hincrbyfloat(f"solvitaire:run:{run.id}", "caller_seen", -60)
    assert len(list(Follower(run).follow())) == 3
    assert run.status().state == "interrupted"


def test_a_failing_source_of_deals_cancels_its_run(lab):
    runner = BrokerRunner(lab.broker, ENDLESS)
    with pytest.raises(ZeroDivisionError):
        list(runner.run(chain(easy(300), (1 / n for n in [0]))))
    assert runner.remote.status().state == "cancelled"
    assert take(lab) is None
