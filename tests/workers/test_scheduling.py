"""Who goes first, and who stops."""

from dataclasses import replace

from solvitaire.cluster import queues
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits
from tests.clusters import easy, numbered, record
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import wait_for


def test_a_hard_deal_holds_up_neither_its_batch_nor_a_live_deal(lab):
    worker = lab.start_worker()
    deals = easy(40)
    run = lab.send(hard() + deals)
    lab.assert_answered_once(deals, lab.results(run, len(deals)))
    lab.logged(worker, "searching on")

    backlog = lab.send(easy(30), force=True)
    live = lab.send(deals[:2], live=True, force=True)
    lab.assert_answered_once(deals[:2], lab.results(live))
    assert backlog.status().done == 0
    assert [line["name"] for line in worker.events("searching on") if line["run"] == run.id] == ["hard-0"]
    assert run.status().leases == 1


def test_idle_slots_race_a_hard_deal_until_there_is_an_answer_or_other_work(lab):
    worker = lab.start_worker("--jobs", "3")
    run = lab.send(hard(), replace(ENDLESS, seed=10))
    racers = lab.logged(worker, "racing", 2)
    assert sorted(line["seed"] for line in racers) == [11, 12]
    assert len({line["pid"] for line in racers + worker.events("searching on")}) == 3

    deals = easy(5)
    lab.assert_answered_once(deals, lab.results(lab.send(deals)))

    assert record(run, 0, 1, message="the winner")
    wait_for(lambda: run.status().leases == 0, "the other searches to stop")
    assert [row.message for row in lab.results(run)] == ["the winner"]


def test_a_racers_answer_is_the_deals_result(lab):
    deals = easy(1)
    run = lab.send(deals)
    assert run.step("claim", claim="0-1:0", first=0, stop=1, hold=600, deaths=0)["state"] == "free"
    queues.send(lab.broker, replace(run.part(0), queue="hard", seed=1), queues.RACER)
    lab.start_worker()
    lab.assert_answered_once(deals, lab.results(run))


def test_a_small_run_does_not_wait_behind_a_huge_one(lab):
    huge = lab.send(numbered("1-100000000", "freecell"), Limits())
    with lab.broker.client() as client:
        client.hset(huge.key, mapping={"work": 10**10, "done": 10**6})  # As after some hours.
    lab.start_worker("--out", lab.folder / "w.sqlite")
    wait_for(lambda: huge.status().done, "the huge run")
    assert 0 < queues.waiting(lab.broker, ["bulk"]) < 50
    small = lab.send(numbered("1-3", "freecell"), Limits())
    assert queues.waiting(lab.broker, ["bulk"], before=queues.LARGE) <= 1
    assert len(lab.results(small)) == 3


def test_a_node_budget_is_kept_and_never_raced(lab):
    worker = lab.start_worker("--jobs", "2")
    (outcome,) = lab.results(lab.send(hard(), replace(ENDLESS, nodes=1_000)))
    assert outcome.verdict is Verdict.UNDECIDED
    (outcome,) = lab.results(lab.send(hard(), replace(ENDLESS, nodes=10**15, time_limit=3)))
    assert outcome.verdict is Verdict.UNDECIDED
    assert not worker.events("racing")
