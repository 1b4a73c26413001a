"""`export`, `verify STORE` and resuming, with either kind of store."""

import csv
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from solvitaire import Result, Verdict, parse_deal
from solvitaire.formats.csv_cells import id_cell
from tests.shell import invoke, json_lines
from tests.stores import KINDS, load, save, stored_rows
from tests.tables import PYRAMID, moves

DEAL = parse_deal(PYRAMID, name="=1+1")
WIN = Result(verdict=Verdict.SOLVED, moves=moves("draw, remove Qd As, remove 6h 7d, remove Kh"), score=915)


@pytest.fixture(params=KINDS)
def store(request, tmp_path):
    return tmp_path / request.param


def solve(store, *flags):
    done = invoke(
        "solve", "--game", "tripeaks", "--numbers", "1-6", "-j", 1, "--json", "--out", store, *flags
    )
    return json_lines(done.stdout)


def answers(lines):
    return {line["id"]: line | {"file": None, "stored": True} for line in lines}


def exported(store):
    done = invoke("export", store)
    assert done.exit_code == 0, done.output
    return answers(json_lines(done.stdout))


def test_export_gives_the_lines_of_solve_and_copies_both_ways(store, tmp_path):
    solved = answers(solve(store) + solve(store, "--goal", "most kings") + solve(store, "--max-moves", 3))
    assert len(solved) == 18 and exported(store) == solved
    source = store
    for name in ("1.sqlite", "2", "3", "4.sqlite", "5.sqlite"):
        assert invoke("export", source, "--to", source := tmp_path / name).exit_code == 0
    assert exported(source) == solved
    assert {row.id: (row.limits, row.value) for row in stored_rows(source)} == {
        row.id: (row.limits, row.value) for row in stored_rows(store)
    }
    assert invoke("verify", source).stdout == "18 deals: 12 replayed and right, 6 with no moves to replay.\n"


def test_a_copy_leaves_the_better_result(store, tmp_path):
    save(store, DEAL, WIN)
    save(other := tmp_path / "other.sqlite", DEAL, Result(verdict=Verdict.UNDECIDED))
    assert (
        invoke("export", other, "--to", store).exit_code
        == invoke("export", store, "--to", other).exit_code
        == 0
    )
    assert load(store, DEAL) == load(other, DEAL) == WIN
    assert "into itself" in invoke("export", store, "--to", store).stderr


def test_a_run_goes_on_where_it_stopped(store):
    def searched(*flags):
        return sum("stored" not in line for line in solve(store, *flags))

    assert {line["result"] for line in solve(store, "--nodes", 2)} == {"undecided"}
    assert searched("--nodes", 2) == searched("--nodes", 1) == 0
    assert searched("--nodes", 2, "--force") == searched("--nodes", 3) == 6
    assert [searched("--nodes", 3), searched(), searched()] == [0, 6, 0]


def test_numbered_deals_and_card_files_find_each_other(store, tmp_path):
    solve(store)
    (cards := tmp_path / "deals.cards").write_text(invoke("deal", "tripeaks", "5-7").stdout)
    lines = json_lines(invoke("solve", cards, "-j", 1, "--json", "--out", store).stdout)
    assert ["stored" in line for line in lines] == [True, True, False]


def test_csv_is_safe_in_a_spreadsheet(store):
    save(store, replace(DEAL, max_moves=9), WIN)
    [row] = csv.DictReader(invoke("export", store, "--format", "csv").stdout.splitlines())
    assert [row[key] for key in ("name", "max_moves", "moves", "score")] == ["'=1+1", "9", "4", "915"]
    assert moves(row["solution"]) == WIN.moves
    assert list(map(id_cell, ["0123e45", "0123456", "0123a45"])) == ["'0123e45", "'0123456", "0123a45"]


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (replace(WIN, moves=WIN.moves[1:]), "move 1 (remove Qd As) is illegal"),
        (replace(WIN, moves=WIN.moves[:2]), "do not bear out 'solved'"),
        (replace(WIN, score=1), "another score"),
    ],
)
def test_verify_names_a_wrong_result(store, result, cause):
    save(store, DEAL, result)
    done = invoke("verify", store)
    assert done.exit_code == 1 and cause in done.stdout and "=1+1" in done.stdout


def test_verify_finds_cards_that_were_changed(tmp_path):
    solve(store := tmp_path / "r.sqlite")
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("UPDATE deals SET number = 99 WHERE number = 2")
    done = invoke("verify", store)
    assert done.exit_code == 2 and "tripeaks-00002" in done.stderr and "5 deals" in done.stdout


@pytest.mark.parametrize("command", ["export", "verify", "report"])
def test_a_missing_store_is_an_error(command, store):
    done = invoke(command, store)
    assert done.exit_code == 2 and "No such file" in done.stderr and not store.exists()


def test_a_corpus_is_made_from_either_store(store, tmp_path):
    solve(store)
    assert invoke("regress", tmp_path / "mine.cards", "--from", store, "-j", 1).exit_code == 0
    assert (tmp_path / "mine.tsv").read_text().count("\tsolved\t") == 6
