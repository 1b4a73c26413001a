"""The solving service on this machine."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from solvitaire import Limits, Variant, Verdict, Watch, shuffled, solving
from solvitaire.solving import service
from solvitaire.solving.service import LocalService
from tests.shell import PATIENCE

DEAL = shuffled(Variant.FREECELL, 1)


@pytest.fixture
def compiler(monkeypatch):
    """Takes the place of the warm-up, and compiles until the test ends."""
    finished, runs = threading.Event(), []

    def compile_slowly(variant, limits, on_compile):
        runs.append(variant)
        on_compile()
        finished.wait(PATIENCE)

    monkeypatch.setattr(service, "_warm_ups", {})
    monkeypatch.setattr(solving, "warm_up", compile_slowly)
    yield runs
    finished.set()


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
    assert compiler == [Variant.FREECELL]


def test_a_failed_warm_up_is_an_error_and_is_tried_again(monkeypatch):
    def fail(*arguments):
        raise OSError("no room")

    monkeypatch.setattr(service, "_warm_ups", {})
    with monkeypatch.context() as patch:
        patch.setattr(solving, "warm_up", fail)
        failed = LocalService().solve(DEAL, Limits())
    assert failed.verdict is Verdict.ERROR and "no room" in failed.message
    assert LocalService().solve(DEAL, Limits()).verdict is Verdict.SOLVED
