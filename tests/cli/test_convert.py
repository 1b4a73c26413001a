import subprocess

import pytest
from click.testing import CliRunner

from solvitaire.cli import main
from solvitaire.formats.cards import deal_id, parse_deal
from tests.formats.peer_files import BOARD, JSON, MINIMAL, ORIGINAL, TRIPEAKS
from tests.tables import FREECELL, KLONDIKE_OPENING, PYRAMID


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_another_solvers_deal_becomes_a_card_file(run):
    result = run("convert", "deal", "--game", "klondike3", "--goal", "Q♥", deal=JSON)
    assert (result.exit_code, result.stdout) == (0, f"name: deal\n{KLONDIKE_OPENING}goal: Qh\n")


def test_a_bad_deal_is_reported_and_the_others_are_converted(run):
    result = run("convert", "one", "bad", "two", one=FREECELL, bad=JSON, two=PYRAMID)
    assert (result.exit_code, result.stdout) == (2, f"name: one\n{FREECELL}---\nname: two\n{PYRAMID}")
    assert result.stderr.startswith("bad, line 1: a deal in JSON does not say its game; use --game")


def test_the_real_fc_solve_solves_our_board_and_verify_accepts_its_solution(run):
    board = run("convert", "original", "--to", "fc-solve", original=ORIGINAL).stdout
    solved = subprocess.run(["fc-solve", "-m"], input=board, text=True, capture_output=True, check=True)
    assert board == BOARD
    result = run("verify", "original", "moves", moves=solved.stdout)
    assert (result.exit_code, result.stdout[:7]) == (0, "Solved:")


def test_several_boards_need_a_folder(run, tmp_path):
    result = run("convert", "many", "--to", "fc-solve", many=f"{BOARD}---\nname: ../apex\n{PYRAMID}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--out" in result.stderr
    result = run("convert", "many", "--to", "fc-solve", "--out", "boards")
    assert (result.exit_code, result.stderr) == (2, "../apex: fc-solve's boards hold FreeCell, not pyramid\n")
    (path,) = (tmp_path / "boards").iterdir()
    assert (path.name, path.read_text()) == (f"{deal_id(parse_deal(BOARD))}.board", BOARD)


def test_a_folder_that_cannot_be_written_is_named(run):
    result = run("convert", "deal", "--out", "deal/inside", deal=PYRAMID)
    assert result.exit_code == 2
    assert "cannot be written" in result.stderr


@pytest.mark.parametrize(
    ("moves", "status", "finding"),
    [
        ("1010711,11112,2020204,1011207,", 0, "Solved: 17 legal moves"),
        ("10711,10001,", 1, "Illegal: move 2 (10h 1>2), on line 1: 10h does not go on Kc."),
        ("10711,10712,", 1, "Illegal: move 2: column 8 is empty."),
    ],
)
def test_verify_judges_the_originals_solutions(run, moves, status, finding):
    result = run("verify", "cards", "moves", cards=FREECELL, moves=moves)
    assert result.exit_code == status
    assert result.stdout.startswith(finding)


def test_what_was_assumed_is_said_once_a_file_until_the_flag_settles_it(run):
    files = {"one": f"{MINIMAL}---\n{MINIMAL}", "two": MINIMAL}
    notices = run("convert", "one", "two", "--game", "klondike1", **files).stderr.splitlines()
    assert [notice.partition(":")[0] for notice in notices] == ["one", "two"]
    assert "the first card drawn is 6c (with --stock-order first, the first card drawn is 9c)" in notices[0]
    result = run("convert", "list", "--game", "tripeaks", "--stock-order", "last", list=TRIPEAKS)
    assert (result.stderr, "stock: 6h 9h Kh" in result.stdout) == ("", True)


def test_verify_says_what_was_assumed(run):
    result = run("verify", "list", "moves", "--game", "tripeaks", list=TRIPEAKS, moves="draw")
    assert result.stderr.startswith("list: assumed that the waste is 7h and the first card drawn is Jh")


@pytest.mark.parametrize("text", ["Moves: IK KI @AK", "1: 3-5\n2: 4-f", "Result: solved\nMoves: DR1 W1"])
def test_verify_calls_an_unknown_notation_unreadable(run, text):
    result = run("verify", "cards", "moves", cards=KLONDIKE_OPENING, moves=text)
    assert (result.exit_code, "no move can be read" in result.stderr) == (2, True)
