import threading
from dataclasses import replace
from itertools import count, islice
from multiprocessing import Pipe, active_children

import pytest

from solvitaire import Limits, Result, Variant, Verdict, parse_deal, shuffled, solving
from solvitaire.batch import local
from solvitaire.batch import pool as child
from solvitaire.batch import pool_process as desk
from solvitaire.batch.local import LocalRunner
from solvitaire.store.folder import Store
from tests.shell import ENDLESS, PATIENCE
from tests.tables import FREECELL

EASY = parse_deal(FREECELL)
FOR_EVER = Limits(improve=9999)


@pytest.fixture
def store(tmp_path):
    """With an answer for EASY, which therefore takes no time under any limits."""
    store = Store(tmp_path)
    store.save(EASY, solving.solve(EASY))
    return store


@pytest.fixture
def children():
    """The processes that the test has started."""
    others = set(active_children())
    return lambda: set(active_children()) - others


@pytest.fixture
def searches(monkeypatch):
    """The limits of each search in this process."""
    seen, solve = [], solving.solve
    monkeypatch.setattr(solving, "solve", lambda deal, *more: seen.append(more[0]) or solve(deal, *more))
    return seen


def test_processes_give_the_results_of_one_core():
    deals = [shuffled(Variant.FREECELL, number) for number in range(1, 9)]
    alone, together = (
        {
            o.deal.name: replace(o.result, seconds=0)
            for o in LocalRunner(Limits(nodes=10**6), jobs=jobs).run(deals)
        }
        for jobs in (1, 3)
    )
    assert alone == together and len(alone) == 8


@pytest.mark.parametrize(("limits", "threads"), [(Limits(), 3), (Limits(nodes=1000), 1)])
def test_a_single_deal_gets_all_cores_unless_it_must_be_repeatable(searches, limits, threads):
    list(LocalRunner(replace(limits, memory=3 * 2**26), jobs=3).run([EASY]))
    assert [(search.threads, search.memory) for search in searches] == [(threads, threads * 2**26)]


def test_processes_share_the_memory(store, monkeypatch):
    shares = []
    monkeypatch.setattr(local, "Child", lambda *given: shares.append(given[0].memory) or child.Child(*given))
    list(LocalRunner(Limits(memory=2**28), store, jobs=4).run([EASY, EASY]))
    assert shares == [2**27, 2**27]


@pytest.mark.parametrize("jobs", [1, 2])
def test_deals_are_read_only_as_they_are_needed(store, children, jobs):
    read = count()
    outcomes = LocalRunner(Limits(), store, jobs).run(EASY for _ in read)
    assert all(outcome.stored for outcome in islice(outcomes, 500))
    outcomes.close()
    assert next(read) <= 500 + 2 * jobs * child.MAX_BATCH
    assert not children()


def test_a_hard_deal_holds_up_no_other_and_gets_the_idle_cores(store, monkeypatch):
    runner, lent, lend_core = LocalRunner(FOR_EVER, store, jobs=3), [], child.Child.lend_core

    def lend_then_stop(self):
        lend_core(self)
        lent.append(self.lent)
        if self.lent == 2:
            runner.stop()

    monkeypatch.setattr(child.Child, "lend_core", lend_then_stop)
    outcomes = list(runner.run([ENDLESS, *[EASY] * 10]))
    assert [outcome.deal for outcome in outcomes] == [*[EASY] * 10, ENDLESS]
    assert lent[-1] == 2
    assert outcomes[-1].result.verdict in (Verdict.SOLVED, Verdict.UNDECIDED)


def test_a_child_passes_on_lent_cores_and_hands_back_what_waits_behind_a_slow_deal():
    near, far = Pipe()
    table = desk.Desk(far)
    listener = threading.Thread(target=table.listen, daemon=True)
    listener.start()
    for message in ([ENDLESS, EASY, EASY], desk.LEND, desk.LEND):
        near.send(message)
    assert near.poll(PATIENCE) and near.recv() == ([], 1)
    deal, watch = table.next_deal()
    near.close()
    listener.join(PATIENCE)
    assert (deal, watch.extra_threads, watch.stopped) == (ENDLESS, 2, True)


def test_a_crash_is_an_error_for_its_deal_alone(store, children):
    outcomes = LocalRunner(FOR_EVER, store, jobs=2).run([ENDLESS, *[EASY] * 5])
    assert next(outcomes).deal == EASY
    for process in children():  # One is searching, and the other is between two batches.
        process.kill()
        process.join()
    rest = list(outcomes)
    [failed] = [outcome for outcome in rest if not outcome.stored]
    assert len(rest) == 5
    assert (failed.deal, failed.result.verdict) == (ENDLESS, Verdict.ERROR)
    assert "died (Killed" in failed.result.message and store.path(ENDLESS).exists()


def test_a_batch_whose_process_dies_is_run_again(store, monkeypatch):
    killed, send = [], child.Child._send

    def die_before_the_first_large_batch(self, message):
        if isinstance(message, list) and len(message) > 1 and not killed:
            killed.append(self._process.kill())
            self._process.join()
        send(self, message)

    monkeypatch.setattr(child.Child, "_send", die_before_the_first_large_batch)
    names = [f"{number:02}" for number in range(30)]
    outcomes = list(LocalRunner(Limits(), store, jobs=2).run(replace(EASY, name=name) for name in names))
    assert killed and all(outcome.stored for outcome in outcomes)
    assert sorted(outcome.deal.name for outcome in outcomes) == names


def test_an_exception_is_an_error_for_its_deal_alone(monkeypatch):
    def solve(deal, *_):
        if deal.name == "bad":
            raise MemoryError
        return Result(verdict=Verdict.UNDECIDED)

    monkeypatch.setattr(solving, "solve", solve)
    bad, good = LocalRunner(Limits(), jobs=1).run([replace(EASY, name="bad"), EASY])
    assert (bad.result.verdict, good.result.verdict) == (Verdict.ERROR, Verdict.UNDECIDED)
    assert "MemoryError" in bad.result.message
