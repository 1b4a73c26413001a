"""Who goes first, and who stops."""

from dataclasses import replace

from solvitaire.cluster.messages import format_refusal
from solvitaire.rules.results import Verdict
from tests.clusters import easy
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import wait_for
from workers.lease import Lease


def test_a_hard_deal_holds_up_neither_its_batch_nor_a_live_deal(lab):
    worker = lab.start_worker()
    deals = easy(40)
    run = lab.send(hard() + deals)
    lab.assert_answered_once(deals, lab.results(run, len(deals)))
    lab.logged(worker, "searching on")

    backlog = lab.send(easy(3_000), force=True)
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

    winner = Lease.take(lab.broker, "test", 600, live_only=False)
    winner.update([(winner.tickets[0].id, "error", format_refusal("the winner"))], [], hard="", race="")
    wait_for(lambda: run.status().leases == 0, "the other searches to stop")
    assert ["the winner" in outcome.result.message for outcome in lab.results(run)] == [True]


def test_a_racers_answer_is_the_deals_result(lab):
    deals = easy(1)
    run = lab.send(deals)
    owner, ticket = (lease := Lease.take(lab.broker, "test", 600, live_only=False)), lease.tickets[0].id
    owner.update([], [ticket], hard="", race=ticket)
    lab.start_worker()
    lab.assert_answered_once(deals, lab.results(run))
    assert owner.update([], [ticket], hard="", race=ticket).stop


def test_a_node_budget_is_kept_and_never_raced(lab):
    worker = lab.start_worker("--jobs", "2")
    (outcome,) = lab.results(lab.send(hard(), replace(ENDLESS, nodes=1_000)))
    assert outcome.result.verdict is Verdict.UNDECIDED
    (outcome,) = lab.results(lab.send(hard(), replace(ENDLESS, nodes=10**15, time_limit=3)))
    assert outcome.result.verdict is Verdict.UNDECIDED
    assert not worker.events("racing")
