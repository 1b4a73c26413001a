"""What is particular to the SQLite file. test_stores.py has what it shares with the folder."""

import os
import pickle
import re
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from solvitaire import Limits, Variant, Verdict, shuffled
from solvitaire.formats.cards import canonical_text, text_id
from solvitaire.formats.text import BadFile
from solvitaire.rules.move_codes import pack_line
from solvitaire.rules.moves import DRAW
from solvitaire.store import open_store
from solvitaire.store.row import Row
from solvitaire.store.schema import pack_cards, unpack_cards
from tests.shell import invoke, json_lines
from tests.tables import PYRAMID

CARDS = canonical_text(shuffled(Variant.FREECELL, 1))
ROOT = Path(__file__).parents[2]


def rows(numbers, **fields):
    """As large as FreeCell's real rows, but for the store alone: their lines mean nothing."""
    texts = {number: f"{CARDS}score: {number + 1}\n" for number in numbers}
    result = {"verdict": Verdict.SOLVED, "line": pack_line([DRAW] * 115), "solver": "solvitaire 0.2.0"}
    return [
        Row(
            text_id(text), f"freecell-{number:07}", Variant.FREECELL, text, limits=Limits(), **result | fields
        )
        for number, text in texts.items()
    ]


def saved(path, some_rows):
    with closing(open_store(path)) as store:
        store.save(some_rows)
    return some_rows


def sql(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(query).fetchall()


def writer(path, code):
    prelude = (
        "import sys, pathlib; from tests.store.test_results_file import *; path = pathlib.Path(sys.argv[1])\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", prelude + code, path], cwd=ROOT, **pipes)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "a #?% name.sqlite"


def test_nothing_is_created_before_a_save_and_only_one_file_is_left(path):
    with closing(open_store(path)) as store:
        store.load(rows([1]), Limits())
    assert not path.parent.exists()
    assert saved(path, rows([1]))[0].file == str(path)
    assert len(list(open_store(path).rows())) == 1
    assert list(path.parent.iterdir()) == [path]
    assert sql(path, "SELECT * FROM pragma_application_id, pragma_user_version") == [(0x536F6C76, 1)]


@pytest.mark.parametrize("number", [None, 1_000_000])
def test_a_freecell_deal_takes_under_500_bytes(path, number):
    saved(path, rows(range(3000), number=number, seconds=0.000123, nodes=1234))
    assert path.stat().st_size / 3000 < 500


@pytest.mark.parametrize("text", [PYRAMID, *(canonical_text(shuffled(variant, 1)) for variant in Variant)])
def test_packed_cards_unpack(text):
    text += "goal: Qh\nboard: 2\n1:\n2: | ?? -- 10s\n"
    assert unpack_cards(pack_cards(text)) == text


def test_the_queries_in_the_docs_run(path):
    saved(path, rows([1]) + rows([2], verdict=Verdict.UNDECIDED, line=b""))
    page = (ROOT / "docs" / "stores.md").read_text()
    queries = re.findall(r"^SELECT [^;]*;", page, re.MULTILINE)
    assert len(queries) >= 3 and all(sql(path, query) for query in queries)
    columns = sql(
        path,
        "SELECT name FROM pragma_table_info('results') UNION SELECT name FROM pragma_table_info('deals')",
    )
    assert [name for (name,) in columns if f"`{name}`" not in page] == []


def foreign(path):
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE deals (price)")


def newer(path):
    saved(path, rows([1]))
    sql(path, "PRAGMA user_version = 2")


def cut_short(path):
    saved(path, rows(range(200)))
    os.truncate(path, 20_000)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("my notes\n" * 100), "not a Solvitaire results file"),
        (lambda path: path.write_text("\n"), "not a Solvitaire results file"),
        (foreign, "not a Solvitaire results file"),
        (newer, "format 2 needs a newer Solvitaire"),
        (cut_short, "cannot read this results file"),
    ],
)
def test_a_refused_file_is_left_alone(make, cause, tmp_path):
    make(path := tmp_path / "x.sqlite")
    before = path.read_bytes()
    solve = "solve", "--game", "tripeaks", "--numbers", 1, "--out"
    for command in (solve, ["export"], ["verify"], ["report"], ["export", tmp_path / "games", "--to"]):
        done = invoke(*command, path)
        assert done.exit_code == 2 and cause in done.stderr, command
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_after_opening_is_left_alone_too(tmp_path):
    store = open_store(path := tmp_path / "x.sqlite")
    foreign(path)
    before = path.read_bytes()
    store.save(some := rows([1]))
    store.close()
    assert "not a Solvitaire results file" in some[0].store_error and path.read_bytes() == before


def test_an_empty_file_counts_as_new(tmp_path):
    (path := tmp_path / "x.sqlite").touch()
    assert "no results here" in invoke("export", path).stderr
    assert saved(path, rows([1]))[0].file


@pytest.mark.parametrize(
    "damage", ["result = 'won'", "seconds = 'x'", "line = x'01'", "search = 9", "game = 1"]
)
def test_a_damaged_row_is_named_and_then_replaced(path, damage):
    saved(path, rows([1, 2]))
    sql(path, f"UPDATE deals SET {damage} WHERE place = 1")
    for command in ("export", "report"):
        done = invoke(command, path)
        assert done.exit_code == 2 and "freecell-0000001" in done.stderr and "freecell" in done.stdout
    saved(path, rows([1]))
    assert len(json_lines(invoke("export", path).stdout)) == 2


def test_threads_share_a_store_and_it_pickles(path):
    with closing(open_store(path)) as store, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda start: store.save(rows(range(start, start + 60))), range(0, 500, 50)))
        copy = pickle.loads(pickle.dumps(store))
    assert len(list(copy.rows())) == 510


def test_writers_that_start_together_lose_nothing(path):
    code = """
store = open_store(path); print(flush=True); first = int(input())
for start in range(first, first + 600, 20):
    store.save(some := rows(range(start, start + 20)))
    assert some[0].file, some[0].store_error
store.close()"""
    writers = [writer(path, code) for _ in range(3)]
    assert all(process.stdout.readline() for process in writers)
    for number, process in enumerate(writers):
        print(400 * number, file=process.stdin, flush=True)
    for process in writers:
        process.communicate()
        assert process.returncode == 0
    assert sql(path, "SELECT count(*), count(DISTINCT search) FROM deals") == [(1400, 1)]


@pytest.mark.skipif(os.name != "posix", reason="needs kill -9")
def test_kill_9_loses_nothing_that_was_saved(path):
    code = """
store = open_store(path)
for start in range(0, 10**9, 100):
    store.save(rows(range(start, start + 100)))
    print(flush=True)"""
    with writer(path, code) as process:
        assert all(process.stdout.readline() for _ in range(10))
        process.send_signal(signal.SIGKILL)
    found = list(open_store(path).rows())
    assert len(found) >= 1000 and len(found) % 100 == 0
    assert not any(isinstance(row, BadFile) for row in found)
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(os.name != "posix", reason="needs RLIMIT_FSIZE")
def test_a_full_disk_loses_nothing_that_was_saved(path):
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))
store = open_store(path)
for start in range(0, 3000, 100):
    store.save(some := rows(range(start, start + 100)))
    print(some[0].store_error)
store.close()"""
    with writer(path, code) as process:
        errors = process.stdout.read().splitlines()
    assert len(errors) == 30 and errors[0] == "" and errors[-1].startswith(f"cannot write to {path}")
    assert len(list(open_store(path).rows())) == 100 * errors.count("")
    assert saved(path, rows(range(3000)))[0].file and sql(path, "SELECT count(*) FROM deals") == [(3000,)]


def test_any_name_can_be_kept(path):
    [row] = rows([1])
    saved(path, [replace(row, name="a\udcff\n'); DROP TABLE deals; --é")])
    assert sql(path, "SELECT name FROM results") == [("a  '); DROP TABLE deals; --é",)]
