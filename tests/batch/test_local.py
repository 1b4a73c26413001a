import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice

import psutil
import pytest

from solvitaire import BadFile, Limits, Variant, Verdict, parse_deal, shuffled, solve, solve_many
from solvitaire.batch.chunks import ListChunk, NumberChunk
from solvitaire.batch.local import LocalRunner
from solvitaire.batch.pool_handle import PoolProcess
from solvitaire.batch.solve_chunk import MAX_CHUNK, Settings, solve_chunk
from solvitaire.solving import Watch
from solvitaire.store import open_store
from solvitaire.store.row import Row
from tests.shell import ENDLESS, PATIENCE
from tests.tables import FREECELL

EASY = parse_deal(FREECELL)
FOR_EVER = Limits(improve=9999)


@pytest.fixture
def store(tmp_path):
    """With the shortest solution of EASY, which therefore takes no time under any limits."""
    with closing(open_store(tmp_path / "results.sqlite")) as store:
        store.save([Row.of(EASY, solve(EASY, FOR_EVER))])
        yield store


@pytest.fixture
def children():
    """The processes that the test has started."""
    others = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - others


def results(runner, inputs):
    return chain.from_iterable(runner.run(inputs, list))


def timeless(result):
    return replace(result, seconds=0)


def test_results_do_not_depend_on_the_cores_or_on_how_the_deals_are_given():
    numbered, limits = NumberChunk(Variant.FREECELL, range(1, 200), {}), Limits(nodes=10**6)
    deals = [shuffled(Variant.FREECELL, number) for number in numbered.numbers]
    expected = {deal.name: (Row.of(deal).id, timeless(solve(deal, limits))) for deal in deals}
    for inputs, jobs in (([numbered], 1), ([numbered], 3), (deals, 2)):
        rows = list(results(LocalRunner(limits, jobs=jobs), inputs))
        assert len(rows) == len(deals)
        assert {row.name: (row.id, timeless(row.result())) for row in rows} == expected


@pytest.mark.parametrize(("limits", "threads"), [(Limits(), 3), (Limits(nodes=1000), 1)])
def test_a_single_deal_gets_all_cores_unless_it_must_be_repeatable(limits, threads):
    [row] = results(LocalRunner(replace(limits, memory=3 * 2**26), jobs=3), [EASY])
    assert (row.limits.threads, row.limits.memory) == (threads, threads * 2**26)


def test_processes_share_the_memory():
    rows = results(LocalRunner(Limits(memory=2**28), jobs=4), [EASY, EASY])
    assert [row.limits.memory for row in rows] == [2**27, 2**27]


@pytest.mark.parametrize("jobs", [1, 2])
def test_deals_are_read_only_as_they_are_needed(store, children, jobs):
    read = count()
    steps = LocalRunner(Limits(), store, jobs).run((EASY for _ in read), list)
    assert all(row.stored for row in islice(chain.from_iterable(steps), 500))
    steps.close()
    assert next(read) <= 500 + 2 * jobs * MAX_CHUNK
    assert not children()


def test_a_hard_deal_holds_up_no_other_and_gets_the_idle_cores(store, monkeypatch):
    runner, lent, note = LocalRunner(FOR_EVER, store, jobs=3), [], PoolProcess.note

    def stop_once_it_searches_on_all_cores(self, report):
        lent.append(self.lent_cores)
        if self.lent_cores == 2:
            runner.stop()
        return note(self, report)

    monkeypatch.setattr(PoolProcess, "note", stop_once_it_searches_on_all_cores)
    rows = list(results(runner, [ENDLESS, *[EASY] * 10]))
    assert [row.deal() for row in rows] == [*[EASY] * 10, ENDLESS]
    assert lent[-1] == 2
    assert rows[-1].verdict in (Verdict.SOLVED, Verdict.UNDECIDED)


def test_a_slow_chunk_reports_what_it_has_and_hands_back_what_waits(store):
    watch, chunk = Watch(), ListChunk([EASY, ENDLESS, replace(EASY, score=1), replace(EASY, score=2)])
    steps = solve_chunk(chunk, Settings(FOR_EVER, store), watch, hand_back=True)
    first = next(steps)
    assert ([row.deal() for row in first.items], first.held) == ([EASY], 1)
    while watch.best_length is None:
        assert next(steps)[:3] == ([], {}, 1)
    watch.stop()
    [row] = chain.from_iterable(step.items for step in steps)
    assert (row.deal(), row.verdict, row.file) == (ENDLESS, Verdict.SOLVED, str(store.path))


@pytest.mark.parametrize("deals", [1, 50])
def test_a_stored_line_that_does_not_win_is_searched_again(store, monkeypatch, deals):
    load = type(store).load

    def load_and_spoil(self, rows, limits):
        load(self, rows, limits)
        for row in rows:
            row.line = row.line[:-2]

    monkeypatch.setattr(type(store), "load", load_and_spoil)
    steps = solve_chunk(ListChunk([EASY] * deals), Settings(Limits(), store), Watch(), hand_back=False)
    rows = list(chain.from_iterable(step.items for step in steps))
    assert [(row.stored, row.result().moves) for row in rows] == [(False, solve(EASY).moves)] * deals


def test_a_crash_is_an_error_for_its_deal_alone(store, children):
    rows = results(LocalRunner(FOR_EVER, store, jobs=2), [ENDLESS, *[EASY] * 5])
    assert [row.stored for row in islice(rows, 5)] == [True] * 5
    for process in children():
        process.kill()
    [failed] = rows
    assert (failed.deal(), failed.verdict) == (ENDLESS, Verdict.ERROR)
    assert "died (Killed" in failed.message and failed.file


def test_a_chunk_whose_process_dies_is_run_again(monkeypatch):
    killed, give = [], PoolProcess.give

    def die_before_the_first_large_chunk(self, chunk):
        if chunk.size > 1 and not killed:
            killed.append(self._process.kill())
        give(self, chunk)

    monkeypatch.setattr(PoolProcess, "give", die_before_the_first_large_chunk)
    monkeypatch.setattr("solvitaire.batch.pool_handle.next_chunk_size", lambda *_: 4)
    rows = list(results(LocalRunner(Limits(), jobs=2), [NumberChunk(Variant.FREECELL, range(30), {})]))
    assert killed and {row.verdict for row in rows} == {Verdict.SOLVED}
    assert sorted(row.number for row in rows) == list(range(30))


def test_solve_many_keeps_the_order_of_the_deals():
    deals = [*(shuffled(Variant.FREECELL, number) for number in (11982, 1, 2)), BadFile("torn"), EASY, EASY]
    limits = Limits(nodes=10**7)
    found = list(solve_many(iter(deals), limits, jobs=2))
    assert (found[3].verdict, found[3].message) == (Verdict.ERROR, "torn")
    del found[3], deals[3]
    assert list(map(timeless, found)) == [timeless(solve(deal, limits)) for deal in deals]


def test_solve_many_needs_no_guard_in_a_script(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "from solvitaire import *\n"
        "deals = (shuffled(Variant.FREECELL, number) for number in range(9))\n"
        "print(sum(result.verdict == 'solved' for result in solve_many(deals, jobs=2)))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True, timeout=PATIENCE) == "9\n"
