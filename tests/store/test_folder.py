import os
import subprocess
import sys
from dataclasses import replace
from itertools import permutations

import pytest

from solvitaire.formats.cards import deal_id, parse_deal, read_deal
from solvitaire.formats.solutions import read_solution
from solvitaire.rules.results import Result, Verdict
from solvitaire.store.folder import Store
from tests.tables import PYRAMID, TRIPEAKS, moves

DEAL = parse_deal(PYRAMID)
WIN = "remove Qd As, remove 6h 7d, remove Kh"


def solved(played, **fields):
    return Result(verdict=Verdict.SOLVED, moves=moves(played), **fields)


SHORT, LONG = solved(f"draw, {WIN}", score=915), solved(f"draw, draw, {WIN}", score=915)
UNDECIDED = Result(verdict=Verdict.UNDECIDED)


def kept(folder, deal, results):
    for result in results:
        path = Store(folder).save(deal, result)
    return read_solution(path).result()


def test_what_a_solve_writes(tmp_path):
    path = Store(tmp_path).save(DEAL, SHORT)
    assert path == tmp_path / "pyramid" / f"solution_cards{deal_id(DEAL)}"
    assert sorted(file.name for file in path.parent.iterdir()) == [f"cards{deal_id(DEAL)}", path.name]
    assert read_deal(path.with_name(f"cards{deal_id(DEAL)}")) == DEAL
    assert Store(tmp_path).load(DEAL) == SHORT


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
def test_only_a_better_result_replaces_another(deal, best_first, tmp_path):
    for first, second in permutations(range(len(best_first)), 2):
        pair = best_first[first], best_first[second]
        assert kept(tmp_path / f"{first}{second}", deal, pair) == best_first[min(first, second)]


def test_a_proof_of_the_best_score_passes_to_a_shorter_line(tmp_path):
    deal = parse_deal(PYRAMID + "goal: best score")
    for number, pair in enumerate(permutations([replace(LONG, optimal=True), SHORT])):
        assert kept(tmp_path / str(number), deal, pair) == replace(SHORT, optimal=True)


def test_a_false_solution_replaces_nothing(tmp_path):
    assert kept(tmp_path, DEAL, [LONG, solved("draw")]) == LONG


def test_giving_up_is_no_answer(tmp_path):
    assert kept(tmp_path, DEAL, [UNDECIDED]) == UNDECIDED
    assert Store(tmp_path).load(DEAL) is None


@pytest.mark.parametrize(("old", "new"), [("remove Kh\n", ""), ("remove Kh", "remove Ks"), ("id: ", "id: 0")])
def test_a_damaged_file_is_no_answer_and_is_replaced(old, new, tmp_path):
    path = Store(tmp_path).save(DEAL, SHORT)
    path.write_text(path.read_text().replace(old, new))
    assert Store(tmp_path).load(DEAL) is None
    assert kept(tmp_path, DEAL, [LONG]) == LONG


def test_a_file_of_a_later_release_is_left_alone(tmp_path):
    path = Store(tmp_path).save(DEAL, LONG)
    path.write_text("format: 2\n")
    Store(tmp_path).save(DEAL, SHORT)
    assert (path.read_text(), Store(tmp_path).load(DEAL)) == ("format: 2\n", None)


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
from solvitaire.store.folder import Store
from solvitaire.rules.results import Result, Verdict

folder, cards, moves = sys.argv[1:]
result = Result(verdict=Verdict.SOLVED, moves=parse_solution(moves).moves)
for line in sys.stdin:
    Store(Path(folder)).save(replace(parse_deal(cards), score=int(line)), result)
    print(flush=True)
"""


def test_two_writers_leave_the_better_answer(tmp_path):
    def writer(result):
        command = [sys.executable, "-c", WRITER, tmp_path, PYRAMID, "\n".join(map(str, result.moves))]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    with writer(LONG) as one, writer(SHORT) as other:
        for score in range(60):  # Each score makes a new deal, which both are told to save at once.
            deal = replace(DEAL, score=score)
            if score % 2:
                Store(tmp_path).save(deal, UNDECIDED)
            for process in (one, other) if score % 3 else (other, one):
                process.stdin.write(b"%d\n" % score)
            assert one.stdout.readline() and other.stdout.readline()
            assert Store(tmp_path).load(deal).moves == SHORT.moves
    assert len(list((tmp_path / "pyramid").iterdir())) == 120
