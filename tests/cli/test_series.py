from pathlib import Path

import pytest

from solvitaire import Verdict, format_deal, solve_many
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.shell import invoke, json_lines
from tests.solving.test_series import series

SERIES = [
    series(Variant.TRIPEAKS, [1, 2, 3], "40 cards", deals=3),
    series(Variant.TRIPEAKS, [1], "40 cards", deals=2),
    series(Variant.TRIPEAKS, [1, 2], "most boards", deals=2),
    series(Variant.TRIPEAKS, [1, 2], "2 boards", max_moves=20),
]
VERDICTS = [Verdict.SOLVED, Verdict.REVEAL, Verdict.SOLVED, Verdict.UNSOLVABLE]


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("store", ["games", "results.sqlite"])
def test_series_are_solved_and_stored(store):
    Path("deals.cards").write_text("---\n".join(map(format_deal, SERIES)))
    command = "solve", "deals.cards", "--json", "--jobs", 1, "--out", store
    first, again = (json_lines(invoke(*command).stdout) for _ in range(2))
    assert [row["result"] for row in first] == VERDICTS
    assert [(row["stored"], row["moves"]) for row in again] == [(True, row["moves"]) for row in first]
    assert all(("hint" in row) == ((row["result"], row["deals"]) == ("unsolvable", 1)) for row in first)
    assert invoke("verify", store).exit_code == 0


def test_solve_many_takes_series():
    assert [result.verdict for result in solve_many(SERIES, jobs=1)] == VERDICTS


def test_a_numbered_deal_can_begin_a_series():
    flags = "--numbers", "1-3", "--goal", "Clear 12 Aces in 2 deals", "--json", "--jobs", 1
    rows = json_lines(invoke("solve", "--game", "tripeaks", *flags).stdout)
    assert [(row["result"], row["deals"]) for row in rows] == [("reveal", 2)] * 3


def test_a_goal_beyond_one_board_names_the_flag_and_is_final():
    Path("deal.cards").write_text(format_deal(shuffled(Variant.TRIPEAKS, 1)))
    command = "solve", "deal.cards", "--goal", "7 tens"
    assert "--deals" in invoke(*command).stdout
    [row] = json_lines(invoke(*command, "--json").stdout)
    assert (row["result"], row["stored"]) == ("unsolvable", True)
    assert "--deals" in row["hint"] and "message" not in row


def test_workers_solve_series(lab):
    lab.start_worker()
    Path("deals.cards").write_text("---\n".join(map(format_deal, SERIES)))
    done = lab.command("solve", Path("deals.cards").resolve(), "--json")
    assert sorted(row["result"] for row in json_lines(done.stdout)) == sorted(VERDICTS)


def test_a_goal_in_boards_that_is_lost_with_one_deal_names_the_flag():
    Path("deal.cards").write_text(format_deal(shuffled(Variant.PYRAMID, 2)))
    assert "--deals" in invoke("solve", "deal.cards", "--goal", "Clear 2 boards").stdout
