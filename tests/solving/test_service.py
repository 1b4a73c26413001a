"""The solving service on this machine."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from solvitaire import Limits, Variant, Verdict, Watch, shuffled
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import loader
from solvitaire.solving import stage
from solvitaire.solving.service import LocalService
from tests.shell import PATIENCE

DEAL = shuffled(Variant.FREECELL, 1)


@pytest.fixture
def compiler(monkeypatch):
    """Makes every search wait for a kernel that compiles until the test ends."""
    finished = threading.Event()

    def compile_slowly(on_compile):
        on_compile()
        finished.wait(PATIENCE)

    monkeypatch.setattr(plan_for("freecell"), "decide", lambda job: waiting_for(compile_slowly))
    yield
    finished.set()


def waiting_for(load):
    yield loader.get()(load)


def test_a_deal_is_solved_and_watched():
    watch = Watch()
    result = LocalService().solve(DEAL, Limits(), watch)
    assert (result.verdict, watch.phase, watch.nodes) == (Verdict.SOLVED, "searching", result.nodes)


def test_stopping_does_not_wait_for_the_compiler(compiler):
    watch, notices = Watch(), []
    result = LocalService(lambda text: (notices.append(text), watch.stop())).solve(DEAL, Limits(), watch)
    assert (result.verdict, watch.phase) == (Verdict.UNDECIDED, "compiling")
    assert notices == ["Compiling the freecell solver. This happens only once."]


def test_stop_ends_every_search_that_waits_for_one_compilation_and_all_later_ones(compiler):
    waiting = threading.Semaphore(0)
    solver = LocalService(lambda _: waiting.release())
    with ThreadPoolExecutor() as threads:
        searches = []
        for _ in range(2):
            searches.append(threads.submit(solver.solve, DEAL, Limits()))
            assert waiting.acquire(timeout=PATIENCE)
        solver.stop()
    results = [search.result() for search in searches] + [solver.solve(DEAL, Limits())]
    assert {result.message for result in results} == {"stopped before the search"}


def test_a_kernel_that_fails_to_load_is_an_error_and_is_tried_again(monkeypatch):
    def fail(on_compile):
        raise OSError("no room")

    with monkeypatch.context() as patch:
        patch.setattr(plan_for("freecell"), "decide", lambda job: waiting_for(fail))
        failed = LocalService().solve(DEAL, Limits())
    assert failed.verdict is Verdict.ERROR and "no room" in failed.message
    assert LocalService().solve(DEAL, Limits()).verdict is Verdict.SOLVED


def test_the_clock_stands_still_while_a_kernel_compiles(monkeypatch):
    plan, watch, clock = plan_for("freecell"), Watch(), [0.0]

    def compile_for_an_hour(on_compile):
        on_compile()
        assert compiling.wait(PATIENCE) and watch.phase == "compiling"
        clock[0] += 3600

    def shorten(job, usual=plan.shorten):
        loader.get()(compile_for_an_hour)
        yield from usual(job)

    compiling = threading.Event()
    monkeypatch.setattr(stage, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(plan, "shorten", shorten)
    result = LocalService(lambda _: compiling.set()).solve(
        DEAL, Limits(improve=1, improve_nodes=100_000), watch
    )
    assert (result.seconds, watch.phase) == (0, "searching")
    assert result.nodes > 100_000
