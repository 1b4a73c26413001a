"""What both kinds of store do, and then what is particular to the folder."""

import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import permutations

import pytest

from solvitaire.formats.cards import deal_id, parse_deal, read_deal
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Result, Verdict
from solvitaire.store import open_store
from solvitaire.store.row import Row
from tests.stores import KINDS, load, save
from tests.tables import PYRAMID, TRIPEAKS, moves

DEAL = parse_deal(PYRAMID)
WIN = "remove Qd As, remove 6h 7d, remove Kh"


def solved(played, **fields):
    return Result(verdict=Verdict.SOLVED, moves=moves(played), **fields)


SHORT, LONG = solved(f"draw, {WIN}", score=915), solved(f"draw, draw, {WIN}", score=915)
UNDECIDED = Result(verdict=Verdict.UNDECIDED)


@pytest.fixture(params=KINDS)
def store(request, tmp_path):
    return tmp_path / request.param


def kept(store, deal, results):
    for result in results:
        save(store, deal, result)
    [row] = open_store(store).entries()
    return row.result()


def spared(store, deal, limits):
    """Whether the store spares the deal a search."""
    with closing(open_store(store)) as opened:
        opened.load([row := Row.of(deal)], limits)
    return row.stored


def test_what_a_solve_writes(tmp_path):
    path = save(tmp_path, DEAL, SHORT)
    assert path == tmp_path / "pyramid" / f"solution_cards{deal_id(DEAL)}"
    assert sorted(file.name for file in path.parent.iterdir()) == [f"cards{deal_id(DEAL)}", path.name]
    assert read_deal(path.with_name(f"cards{deal_id(DEAL)}")) == DEAL
    assert load(tmp_path, DEAL) == SHORT


@pytest.mark.parametrize(
    ("deal", "best_first"),
    [
        (DEAL, [replace(SHORT, optimal=True), SHORT, LONG, Result(verdict=Verdict.UNSOLVABLE), UNDECIDED]),
        (
            parse_deal(TRIPEAKS.replace("9c", "??").replace("8d", "??")),
            [
                Result(verdict=Verdict.UNSOLVABLE),
                Result(verdict=Verdict.REVEAL, moves=moves("draw")),
                Result(verdict=Verdict.REVEAL, moves=moves("take Kd, draw"), score=100),
                UNDECIDED,
                Result(verdict=Verdict.ERROR),
            ],
        ),
        (parse_deal(PYRAMID + "goal: best score"), [SHORT, LONG, solved("")]),
        (
            parse_deal(PYRAMID + "goal: most aces"),
            [solved("draw, remove Ac Qd, remove Qc As", score=160), solved("draw, remove Qd As", score=155)],
        ),
    ],
)
def test_only_a_better_result_replaces_another(deal, best_first, store):
    for first, second in permutations(range(len(best_first)), 2):
        pair = best_first[first], best_first[second]
        assert kept(store.with_stem(f"{first}{second}"), deal, pair) == best_first[min(first, second)]


def test_a_proof_of_the_best_score_passes_to_a_shorter_line(store):
    deal = parse_deal(PYRAMID + "goal: best score")
    for number, pair in enumerate(permutations([replace(LONG, optimal=True), SHORT])):
        assert kept(store.with_stem(str(number)), deal, pair) == replace(SHORT, optimal=True)


def test_a_false_solution_replaces_nothing(store):
    assert kept(store, DEAL, [LONG, solved("draw")]) == LONG


def test_giving_up_is_no_answer(store):
    assert kept(store, DEAL, [UNDECIDED]) == UNDECIDED
    assert load(store, DEAL) is None


def test_a_false_solution_gives_way_to_a_longer_one(store):
    assert kept(store, DEAL, [solved("draw"), LONG]) == LONG


HAD = Limits(time_limit=5, nodes=100, memory=1000)
TIMED_OUT = replace(UNDECIDED, message="the time limit came first")


@pytest.mark.parametrize(
    ("message", "change", "expected"),
    [
        ("the time limit came first", {}, True),
        ("the time limit came first", {"time_limit": 4, "nodes": 99, "memory": 9000}, True),
        ("the time limit came first", {"time_limit": 6}, False),
        ("the time limit came first", {"seed": 1}, False),
        ("the time limit came first", {"strategy": "credit"}, False),
        ("the node budget ran out", {"nodes": 101}, False),
        ("the node budget ran out", {"nodes": None}, False),
        ("the memory ran out", {"memory": 1050}, True),
        ("the memory ran out", {"memory": 2000}, False),
        ("stopped", {}, False),
    ],
)
def test_an_undecided_deal_waits_for_a_larger_limit(store, message, change, expected):
    save(store, DEAL, replace(UNDECIDED, message=message), HAD)
    assert spared(store, DEAL, replace(HAD, **change)) is expected


def test_an_error_and_a_result_without_limits_are_searched_again(store):
    save(store, DEAL, Result(verdict=Verdict.ERROR, message="died"), HAD)
    assert not spared(store, DEAL, HAD)
    save(store, DEAL, TIMED_OUT)
    assert not spared(store, DEAL, HAD)


def test_the_largest_limit_that_was_reached_is_kept(store):
    more, most = replace(HAD, time_limit=9), replace(HAD, time_limit=99)
    stopped = replace(UNDECIDED, message="stopped")
    for result, limits in (
        (stopped, most),
        (TIMED_OUT, HAD),
        (TIMED_OUT, more),
        (TIMED_OUT, HAD),
        (stopped, most),
    ):
        save(store, DEAL, result, limits)
    assert spared(store, DEAL, more) and not spared(store, DEAL, most)


def test_a_reveal_outlasts_a_longer_search_that_found_nothing(store):
    deal, more = parse_deal(TRIPEAKS.replace("9c", "??").replace("8d", "??")), replace(HAD, time_limit=9)
    save(store, deal, reveal := replace(TIMED_OUT, verdict=Verdict.REVEAL, moves=moves("draw")), HAD)
    assert spared(store, deal, HAD) and not spared(store, deal, more)
    save(store, deal, TIMED_OUT, more)
    assert spared(store, deal, more) and kept(store, deal, []) == reveal


def test_a_save_that_fails_says_why(store):
    store.parent.joinpath("file").touch()
    open_store(store.parent / "file" / store.name).save([row := Row.of(DEAL, SHORT)])
    assert row.file is None and row.store_error.startswith("cannot write to")


@pytest.mark.parametrize(("old", "new"), [("remove Kh\n", ""), ("remove Kh", "remove Ks"), ("id: ", "id: 0")])
def test_a_damaged_file_is_no_answer_and_is_replaced(old, new, tmp_path):
    path = save(tmp_path, DEAL, SHORT)
    path.write_text(path.read_text().replace(old, new))
    assert load(tmp_path, DEAL) is None
    assert kept(tmp_path, DEAL, [LONG]) == LONG


def test_a_file_of_a_later_release_is_left_alone(tmp_path):
    path = save(tmp_path, DEAL, LONG)
    path.write_text("format: 2\n")
    save(tmp_path, DEAL, SHORT)
    assert (path.read_text(), load(tmp_path, DEAL)) == ("format: 2\n", None)


def test_a_disk_without_hard_links_will_do(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert kept(tmp_path, DEAL, [LONG, SHORT, LONG]) == SHORT


WRITER = """
import sys
from dataclasses import replace
from pathlib import Path
from solvitaire.formats.cards import parse_deal
from solvitaire.formats.solutions import parse_solution
from solvitaire.store import open_store
from solvitaire.store.one_deal import keep
from solvitaire.rules.results import Result, Verdict

folder, cards, moves = sys.argv[1:]
result = Result(verdict=Verdict.SOLVED, moves=parse_solution(moves).moves)
store = open_store(Path(folder))
for line in sys.stdin:
    assert keep(replace(parse_deal(cards), score=int(line)), result, store).file
    print(flush=True)
"""


def test_two_writers_leave_the_better_answer(store):
    def writer(result):
        command = [sys.executable, "-c", WRITER, store, PYRAMID, "\n".join(map(str, result.moves))]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    with writer(LONG) as one, writer(SHORT) as other:
        for score in range(60):  # Each score makes a new deal, which both are told to save at once.
            deal = replace(DEAL, score=score)
            if score % 2:
                save(store, deal, UNDECIDED)
            for process in (one, other) if score % 3 else (other, one):
                process.stdin.write(b"%d\n" % score)
            assert one.stdout.readline() and other.stdout.readline()
            assert load(store, deal).moves == SHORT.moves
    assert len(list(open_store(store).entries())) == 60 and not list(store.rglob("*.tmp"))
