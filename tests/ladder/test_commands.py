"""What the commands print and draw, and the files that they read."""

import csv
import json
from pathlib import Path

import pytest
from matplotlib.image import imread

from tests.shell import invoke

TINY = """
floors = [3]
streak = { wins = 2, bonus = 1 }
ranks = [
    { name = "Bronze", sublevels = 2 },
    { name = "Silver", sublevels = 2 },
    { name = "Gold", sublevels = 1 },
]
"""


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("shares.csv").write_text("rank,share\n20,30\n19,25\n18,20\n17,12\n16,8\n15,4\n14,1\n")


def ladder(command):
    done = invoke("ladder", *command.split())
    assert done.exit_code == 0, done.stderr
    return done.stdout


def refusal(command):
    done = invoke("ladder", *command.split())
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


@pytest.mark.parametrize("command", ["levels", "population", "fit shares.csv", "seasons"])
def test_each_command_gives_a_table_csv_json_and_a_plot(command):
    table = ladder(f"{command} --games 40 --plot it.png")
    rows = list(csv.DictReader(ladder(f"{command} --games 40 --csv").splitlines()))
    assert json.loads(ladder(f"{command} --games 40 --json"))["games"] == 40
    shares = [float(list(row.values())[2]) for row in rows]
    assert sum(shares) == pytest.approx(1)
    assert f"{max(shares):.2%}" in table
    assert imread("it.png").std() > 0.05


@pytest.mark.parametrize("command", ["levels -n 60 --view heatmap", "population -n 9 -n 60 --view surface"])
def test_maps_are_drawn(command):
    ladder(f"{command} --plot it.png")
    assert imread("it.png").std() > 0.1


def test_a_million_games_end_in_legend():
    assert json.loads(ladder("levels -n 1000000 --json"))["probabilities"][-1] == pytest.approx(1)


def test_a_ladder_of_the_users_own():
    Path("tiny.toml").write_text(TINY)
    answer = json.loads(ladder("levels -n 3 --ladder tiny.toml --json"))
    # Of the eight runs: LLL WLL LWL; LLW WLW; WWL; LWW; WWW.
    assert answer["probabilities"] == [3 / 8, 2 / 8, 1 / 8, 1 / 8, 1 / 8]
    assert answer["ranks"] == {"Bronze": 5 / 8, "Silver": 2 / 8, "Gold": 1 / 8}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_template_is_the_default_ladder(encoding):
    Path("mine.toml").write_text(ladder("template"), encoding)
    assert ladder("seasons -n 30 --ladder mine.toml") == ladder("seasons -n 30")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("floors", "flors", "flors: unknown key"),
        ("[3]", "[9]", "a floor must be a sublevel from 1 to 5"),
        ("Gold", "bronze", "two ranks are named"),
        ("Gold", "=1+1", "starts with a letter or a digit"),
        ("sublevels = 1", "sublevels = 0", "entry 3, sublevels"),
        ("sublevels = 1", "sublevels = 1000000000", "must not exceed"),
        ("bonus = 1 }", "bonus = 1", "not valid TOML"),
    ],
)
def test_a_broken_ladder_file_is_explained(old, new, cause):
    Path("tiny.toml").write_text(TINY.replace(old, new))
    assert cause in refusal("levels -n 3 --ladder tiny.toml")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("levels -n -1", "number of games"),
        ("levels -n 5 --win-rate 55", "win rate"),
        ("levels -n 5 --win-rate nan", "win rate"),
        ("levels -n 5 --start 97", "from 1 to 96"),
        ("levels -n 5 --plot it.doc", ".png"),
        ("levels -n 5 --plot nowhere/it.png", "nowhere"),
        ("population", "--games"),
        ("population -n 5 -s -1", "s must be"),
        ("population -n 5 -q 1", "need an exponent"),
        ("seasons -n 5 --seasons 0", "number of seasons"),
        ("fit shares.csv -n 1000000", "10,000"),
    ],
)
def test_a_bad_option_is_explained(command, cause):
    assert cause in refusal(command)


@pytest.mark.parametrize(
    "text",
    [
        "games,players\n2,1500\n1000,500\n",
        "2,0.75\n1000,0.25",
        "\ufeffMarch;\r\n;\r\nGames played;Share\r\n2;75,0 %\r\n1.000;25,0 %\r\nTotal;100 %\r\n",
        'Players,Games\n"1,500",2\n500,"1,000"\n',
        "games\tplayers\n2\t1\u00a0500\n1\u00a0000\t500\n",
    ],
)
def test_z_is_read_as_spreadsheets_save_it(text):
    Path("z.csv").write_bytes(text.encode())
    few, many = (json.loads(line)["ranks"] for line in ladder("levels -n 2 -n 1000 --json").splitlines())
    expected = {rank: 0.75 * few[rank] + 0.25 * many[rank] for rank in few}
    assert json.loads(ladder("population --activity z.csv --json"))["ranks"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rank,share\n26,1\n", "line 2: '26' is not a rank"),
        ("rank,share\n20,1\n20,2\n", "on line 2 already"),
        ("rank,share\n20,-1\n", "not a share"),
        ("rank,share\n20,12,5\n19,3\n", "a number too many"),
        ("rank;share\n20;1,250\n19;2,500\n", "decimal mark or a thousands separator"),
        ("rank,share\n20,5%\n19,0.3\n", "no percent sign"),
        ("rank,May,June\n20,1,2\n", "holds the shares?"),
        ("rank,share\n20,0\n", "no row has any players"),
        ("PK\3\4\0\0", "a workbook"),
    ],
)
def test_an_unclear_sheet_is_explained(text, cause):
    Path("shares.csv").write_text(text)
    assert cause in refusal("fit shares.csv -n 40")


def test_the_articles_preset_is_recovered_from_the_commands_own_csv():
    Path("shares.csv").write_text(ladder("population -n 400 --preset article --csv"))
    found = json.loads(ladder("fit shares.csv -n 400 --json"))
    assert [found[name] for name in "sqk"] == pytest.approx([1.19, 0.287, 110], rel=1e-3)
    assert found["undetermined"] == []
