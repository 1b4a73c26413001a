import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from solvitaire import Verdict, format_deal, parse_deal
from solvitaire.formats.solutions import parse_solution
from solvitaire.rules import parse_move, replay
from solvitaire.rules.results import Result, this_solver
from solvitaire.store import open_store
from solvitaire.store.one_deal import keep
from tests.formats.peer_files import TRIPEAKS as TRIPEAKS_LIST
from tests.shell import ENDLESS, PATIENCE, Terminal, freecell, invoke, json_lines, started
from tests.stores import load
from tests.tables import CORPORA, FREECELL, KLONDIKE_OPENING


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solve(cards, *flags):
    Path("deals.cards").write_text(cards)
    return invoke("solve", "deals.cards", "--jobs", 1, *flags)


def solve_json(cards, *flags):
    return json_lines(solve(cards, "--json", *flags).stdout)


def test_one_deal_shows_its_board_and_numbered_moves():
    done = solve("name: [bold]mine\n" + KLONDIKE_OPENING)
    moves = parse_solution(done.stdout).moves
    assert done.exit_code == 0
    assert done.stdout.startswith("[bold]mine (klondike 3)\n")
    assert "  5d   [9d]  [2h]" in done.stdout
    assert replay(parse_deal(KLONDIKE_OPENING), moves).won
    assert f"Solved in {len(moves)} moves" in done.stdout
    assert "games/klondike3/solution_cardsdec922891e489995" in done.stdout
    assert "\x1b" not in done.output


def test_a_deal_typed_in_ranks_is_answered_in_ranks_and_says_what_was_assumed():
    text = "game: tripeaks\n" + re.sub("[cdhs]", "", TRIPEAKS_LIST)
    done = solve(text)
    assert done.stderr.count("deals.cards: assumed that the waste is 7 and the first card drawn is J") == 1
    assert re.search(r"take \w+ \(row \d, card \d+\)", done.stdout)
    assert not re.search(r"\b(10|[2-9AJQK])[cdhs]\b", done.stdout)
    Path("printed").write_text(done.stdout)
    assert invoke("verify", "deals.cards", "printed").stdout.startswith("Solved")
    [row] = solve_json(text)
    assert "--stock-order last" in row["assumed"]
    assert replay(parse_deal(text), map(parse_move, row["moves"])).won
    assert "assumed" not in solve_json(text, "--stock-order", "first")[0]


def test_a_stored_line_that_ignores_autoplay_is_mended_when_shown():
    cards = "game: freecell\n1: Ks Qs\n2: Kh\n3:\n4:\n5:\n6:\n7:\n8:\nfoundation: Kc Kd Qh Js\n"
    old = tuple(map(parse_move, ["Qs 1>c", "Kh 2>f", "Qs c>f", "Ks 1>f"]))
    keep(parse_deal(cards), Result(verdict=Verdict.SOLVED, moves=old), open_store(Path("games")))
    shown = solve(cards).stdout
    assert (shown.count("(automatic)"), "Solved in 3 moves" in shown, "Read from" in shown) == (3, True, True)


def test_json_has_the_promised_fields():
    [row] = solve_json(KLONDIKE_OPENING)
    end = replay(parse_deal(KLONDIKE_OPENING), map(parse_move, row.pop("moves")))
    assert end.won
    assert row.pop("nodes") > 0 and row.pop("seconds") > 0
    assert row == {
        "name": "deals.cards",
        "game": "klondike 3",
        "id": "dec922891e489995",
        "solver": this_solver(),
        "result": "solved",
        "optimal": False,
        "score": end.score,
        "file": "games/klondike3/solution_cardsdec922891e489995",
    }


def test_many_deals_end_in_a_table_by_variant():
    done = solve(freecell(1, 11982) + "---\n" + KLONDIKE_OPENING)
    assert done.exit_code == 0
    assert "freecell-11982: unsolvable\n" in done.stdout
    assert re.search(r"^klondike 3 +1 +1 +0 +0 .*\nfreecell +2 +1 +1 +0 ", done.stdout, re.MULTILINE)
    assert "\x1b" not in done.output


@pytest.mark.parametrize(
    ("flags", "stored"),
    [((), True), (("--force",), False), (("--strategy", "auto"), False), (("--improve", 0.01), False)],
)
def test_the_store_answers_unless_a_search_is_asked_for(flags, stored):
    solve(FREECELL)
    assert solve_json(FREECELL, *flags)[0].get("stored", False) is stored


def test_a_plain_search_gives_its_own_verdict_and_the_store_keeps_the_proof():
    deal = freecell(11982)
    assert solve_json(deal)[0]["result"] == "unsolvable"
    cut_short = solve(deal, "--json", "--strategy", "plain", "--nodes", 1)
    assert json.loads(cut_short.stdout)["result"] == "undecided"
    assert solve_json(deal)[0]["stored"]
    checked = solve_json(deal, "--strategy", "plain")[0]
    assert (checked["result"], checked.get("stored", False)) == ("unsolvable", False)


def test_giving_up_is_status_1_and_is_tried_again():
    done = solve(freecell(11982), "--json", "--time-limit", 0)
    assert (done.exit_code, json.loads(done.stdout)["result"]) == (1, "undecided")
    assert solve_json(freecell(11982))[0]["result"] == "unsolvable"


def test_numbers_give_the_deals_and_names_of_the_deal_command():
    flags = ("--goal", "3 kings", "--nodes", 100_000, "--json", "--jobs", 1, "--force")
    by_number = json_lines(invoke("solve", "--game", "freecell", "--numbers", "3-5, 9", *flags).stdout)
    from_text = json_lines(solve(invoke("deal", "freecell", "3-5", "9").stdout, *flags).stdout)
    assert [row["name"][-1] for row in by_number] == list("3459")
    assert [row | {"seconds": 0} for row in by_number] == [row | {"seconds": 0} for row in from_text]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either a PATH"),
        (("deals.cards", "--game", "freecell", "--numbers", "1"), "either a PATH"),
        (("--numbers", "1-9"), "needs --game"),
        (("--game", "freecell", "--numbers", "1-1,000"), "one number or two"),
        (("--game", "freecell", "--numbers", "1-8589934592"), "end at 8589934591"),
        (("--game", "freecell", "--numbers", "1-9", "--redeals", "1"), "freecell has no redeals"),
    ],
)
def test_bad_numbers_are_refused_before_anything_runs(arguments, cause):
    done = invoke("solve", *arguments)
    assert (done.exit_code, done.stdout, done.stderr.count(cause)) == (2, "", 1)


def test_a_node_budget_and_a_seed_make_a_run_repeatable():
    def moves(*flags):
        return [row["moves"] for row in solve_json(freecell(1, 2, 3), "--force", "--nodes", 10**6, *flags)]

    assert moves("--seed", 7) == moves("--seed", 7) != moves()
    [row] = solve_json(freecell(11982), "--nodes", 1000)
    assert (row["result"], row["message"]) == ("undecided", "the node budget ran out")


def test_into_a_results_file_a_pipe_gets_only_the_undecided_deals_and_the_summary():
    numbers = ("--game", "freecell", "--numbers", "11981-11983")
    done = invoke("solve", *numbers, "--nodes", 30_000, "--jobs", 1, "--out", "study.sqlite")
    assert re.findall(r"^freecell-.*", done.stdout, re.MULTILINE) == [
        "freecell-11982: undecided: the node budget ran out"
    ]
    assert "3 deals in" in done.stdout and done.exit_code == 1


def test_a_bad_deal_is_status_2_and_stops_no_other():
    done = solve(freecell(1).replace("Jd", "Qd") + "---\n" + freecell(2), "--json")
    bad, good = json_lines(done.stdout)
    assert done.exit_code == 2
    assert (bad["name"], bad["result"], good["result"]) == ("freecell-00001", "error", "solved")
    assert re.match(r"deals.cards, line \d+: .*Qd.*Jd", bad["message"])
    assert done.stderr.count(bad["message"]) == 1


def test_flags_override_the_file():
    cards = KLONDIKE_OPENING.replace("game: klondike 3", "goal: 4 kings")
    [row] = solve_json(cards, "--game", "Klondike1", "--goal", "1 ace", "--max-moves", 50, "--redeals", 1)
    kept = Path(row["file"].replace("solution_", "")).read_text()
    assert row["result"] == "solved" and row["moves"][-1].startswith("A")
    assert "game: klondike 1\n" in kept and kept.endswith("goal: 1 ace\nmax moves: 50\nredeals: 1\n")


@pytest.mark.parametrize(
    "flags",
    [
        ("--game", "klondike"),
        ("--goal", "win"),
        ("--max-moves", "many"),
        ("--max-moves", "-1"),
        ("--time-limit", "nan"),
        ("--improve", "-1"),
        ("--memory", "2"),
        ("--jobs", "0"),
        ("--out", "deals.cards"),
    ],
)
def test_a_bad_flag_is_named_once_and_nothing_runs(flags):
    done = solve(freecell(1, 2), *flags)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.count(flags[0]) == 1


def test_an_answer_survives_a_store_that_cannot_be_written():
    Path("taken").touch()
    done = solve(freecell(1, 2), "--json", "--out", "taken/games")
    assert done.exit_code == 2
    assert [(row["result"], row["file"]) for row in json_lines(done.stdout)] == [("solved", None)] * 2
    assert done.stderr.count("cannot write to taken/games") == 1


def test_a_folder_gives_its_card_files_but_not_what_the_run_writes():
    Path("a").mkdir()
    Path("a/one.txt").write_text(freecell(1))
    for name in ("two.cards", "notes.md", ".hidden"):
        Path(name).write_text(freecell(2))
    for folder in (".", ".", "games"):
        rows = json_lines(invoke("solve", folder, "--json", "--jobs", 1).stdout)
        assert sorted(row["name"] for row in rows) == ["freecell-00001", "freecell-00002"]


def test_an_empty_folder_and_a_missing_file_are_errors():
    done = invoke("solve", ".", "nowhere")
    assert done.exit_code == 2
    assert "no card files here" in done.stderr and "nowhere: No such file" in done.stderr


def test_the_deals_that_tripped_other_solvers_get_their_expected_results():
    cards = (CORPORA / "reported.cards").read_text()
    expected = re.findall(r"^# expect: (\w+)$", cards, re.MULTILINE)
    assert len(expected) == 5
    assert [row["result"] for row in solve_json(cards, "--time-limit", PATIENCE)] == expected


def test_a_pipe_of_deals_runs_on_two_processes():
    with started("solve", "-", "--json", "--jobs", 2) as process:
        rows = json_lines(process.communicate(freecell(*range(1, 21)), PATIENCE)[0])
    assert process.returncode == 0
    assert sorted(row["name"] for row in rows) == [f"freecell-{number:05}" for number in range(1, 21)]
    assert len(list(Path("games/freecell").iterdir())) == 40


def test_ctrl_c_keeps_the_best_solution_so_far():
    Path("deal").write_text(format_deal(ENDLESS))
    with (
        closing(Terminal()) as terminal,
        started(
            "solve", "deal", "--improve", 9999, stdout=terminal.device, stderr=terminal.device
        ) as process,
    ):
        terminal.wait_for("moves tried, best so far")
        os.killpg(process.pid, signal.SIGINT)
        terminal.wait_for("Stopped.")
        assert process.wait(PATIENCE) == 0
    assert f"Solved in {len(load(Path('games'), ENDLESS).moves)} moves" in terminal.text


def test_ctrl_c_ends_a_bulk_run_and_its_processes():
    slow = [format_deal(replace(ENDLESS, score=score)) for score in range(9)]
    Path("deals").write_text("---\n".join([FREECELL, *slow]))
    with (
        closing(Terminal()) as terminal,
        started("solve", "deals", "--improve", 9999, "--jobs", 2, stderr=terminal.device) as process,
    ):
        terminal.wait_for("1 of 10 deals")
        children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        terminal.wait_for("the remaining deals were not tried")
        assert process.wait(PATIENCE) == 1
        assert "3 deals in" in process.stdout.read()  # It ends only when no child holds the pipe.
    assert len(children) >= 2 and "Traceback" not in terminal.text
    assert len(list(Path("games").glob("*/solution_*"))) == 3


def test_ctrl_c_ends_a_wait_for_standard_input():
    with started("solve", "-", "--json", "--jobs", 1) as process:
        print(FREECELL, "---", sep="", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["result"] == Verdict.SOLVED
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 1


def test_a_reader_that_leaves_causes_no_traceback():
    with started("solve", CORPORA / "freecell.cards", "--json", "--jobs", 1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert "Error" not in process.stderr.read()


def test_help_and_the_public_names_load_no_heavy_library():
    script = (
        "import sys; from solvitaire import *; from solvitaire.cli import main\n"
        "main(['--help'], standalone_mode=False)\n"
        "print({'numba', 'numpy', 'celery', 'redis', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")
