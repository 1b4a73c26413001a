"""The command under `ulimit -v 2000000`."""

import resource
import threading

import pytest

from solvitaire import Limits, Variant, Verdict, shuffled, solve
from tests.shell import freecell, json_lines, started


def solve_with_2_gb(cards, *flags):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2_000_000 * 1024,) * 2)

    with started("solve", "-", "--json", *flags, preexec_fn=limit) as process:
        out, errors = process.communicate(cards)
    return process.returncode, json_lines(out), errors


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("numbers", [[11982], [1, 2, 3]], ids=["threads", "processes"])
def test_the_default_memory_fits(numbers):
    status, rows, errors = solve_with_2_gb(freecell(*numbers), "--jobs", 2)
    assert (status, len(rows)) == (0, len(numbers)), errors


def test_memory_that_cannot_be_had_gets_a_message():
    status, [row], errors = solve_with_2_gb(freecell(1), "--memory", "4G")
    assert (status, row["result"]) == (2, "error")
    assert "the system refused this search its 4,096 MiB; ask for less with --memory" in errors


def test_a_search_goes_on_when_no_thread_can_start(monkeypatch):
    refusals = []

    def refuse(thread):
        refusals.append(thread)
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert solve(shuffled(Variant.FREECELL, 11982), Limits(threads=4)).verdict is Verdict.UNSOLVABLE
    assert refusals
