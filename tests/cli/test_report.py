import csv
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from solvitaire import Limits, Result, Variant, Verdict, parse_deal, shuffled
from solvitaire.batch.formatting import percent
from solvitaire.reports.histograms import lengths_plot, times_plot
from solvitaire.reports.summary import wilson
from tests.shell import invoke
from tests.stores import KINDS, save
from tests.tables import PYRAMID, moves

NAME = '=1+1 <img src="x"> [red]{{ 7 * 7 }}'
WIN = moves("draw, remove As Qd, remove 6h 7d, remove Kh")


@pytest.fixture(params=KINDS)
def games(request, tmp_path):
    """A hundred Pyramid deals, which took 1 to 100 s: 60 won, 30 lost and 10 undecided."""
    store = tmp_path / request.param
    for number in range(1, 101):
        deal = replace(parse_deal(PYRAMID), score=number, name=NAME if number == 100 else f"deal {number}")
        verdict = (
            Verdict.SOLVED if number <= 60 else Verdict.UNSOLVABLE if number <= 90 else Verdict.UNDECIDED
        )
        line = (
            WIN if number <= 45 else WIN[:1] + moves("draw, remove As Qc") + WIN[2:] if number <= 60 else ()
        )
        save(store, deal, Result(verdict=verdict, moves=line, seconds=number, nodes=10 * number))
    return store


def test_wilsons_interval_matches_newcombes_examples():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(1, 29) == pytest.approx((0.0061, 0.1718), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_only_all_and_none_look_like_100_and_0_percent():
    assert [percent(share) for share in (1, 31999 / 32000, 0.81945, 0)] == ["100%", "99.997%", "81.9%", "0%"]


def test_the_figures(games):
    [game] = json.loads(invoke("report", games, "--json", "--hardest", 2).stdout)["games"]
    assert [game[key] for key in ("game", "deals", "solved", "unsolvable", "undecided")] == [
        "pyramid",
        100,
        60,
        30,
        10,
    ]
    assert game["winnable"] == pytest.approx({"share": 0.6, "low": 0.5020, "high": 0.7811}, abs=1e-4)
    assert game["moves"] == {"min": 4, "p50": 4, "p90": 5, "p99": 5, "max": 5, "mean": 4.25}
    assert game["seconds"] == {"min": 1, "p50": 50, "p90": 90, "p99": 99, "max": 100, "mean": 50.5}
    assert [(hard["name"], hard["nodes"]) for hard in game["hardest"]] == [(NAME, 1000), ("deal 99", 990)]


def test_challenges_do_not_count_towards_their_game(games):
    save(games, parse_deal(PYRAMID + "goal: score 5000\nmax moves: 9"), Result(verdict=Verdict.UNSOLVABLE))
    save(games, shuffled(Variant.SPIDER4, 1), Result(verdict=Verdict.ERROR))
    rows = json.loads(invoke("report", games, "--json").stdout)["games"]
    assert [(row["game"], row["terms"], row["deals"]) for row in rows] == [
        ("spider 4", "", 1),
        ("pyramid", "", 100),
        ("pyramid", "score 5000, max moves: 9", 1),
    ]
    assert all(invoke("report", games, "--format", form).exit_code == 0 for form in ("table", "csv", "html"))


def test_the_table_is_plain_in_a_pipe(games):
    text = invoke("report", games).stdout
    assert re.search(r"^pyramid +100 +60 +30 +10 +60.0% +50.2% to 78.1%$", text, re.MULTILINE)
    assert NAME in text and "\x1b" not in text


def test_a_name_stays_text_in_a_spreadsheet(games, tmp_path):
    invoke("report", games, "--output", tmp_path / "report.csv")
    [row] = csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines())
    assert (row["game"], row["winnable_share"], row["seconds_p90"]) == ("pyramid", "0.6", "90.0")
    assert (row["hardest_1_name"], row["hardest_2_name"]) == ("'" + NAME, "deal 99")


def test_the_page_keeps_names_as_text_and_loads_nothing(games, tmp_path):
    tags, links, texts = set(), [], []

    class Page(HTMLParser):
        handle_data = staticmethod(texts.append)

        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for name, value in attributes if name in ("src", "href"))

    invoke("report", games, "-o", tmp_path / "report.html")
    Page().feed((tmp_path / "report.html").read_text())
    assert NAME in texts and "4 moves: 45 deals" in texts
    assert "svg" in tags and not tags & {"img", "script", "link"}
    assert links == ["#game-1"]


@pytest.mark.parametrize(
    ("plot", "values"),
    [
        (lengths_plot, [0]),
        (lengths_plot, list(range(37, 1000, 3))),
        (times_plot, [0.0]),
        (times_plot, [1.0, 1.0]),
        (times_plot, [0.0, 0.001, 0.01, 0.3, 100.0]),
    ],
)
def test_a_histogram_holds_every_deal(plot, values):
    histogram = plot(values)
    assert sum(bar.deals for bar in histogram.bars) == len(values)
    assert all(0 <= tick.place <= 100 for tick in histogram.ticks)


@pytest.mark.parametrize("games", ["games"], indirect=True)
def test_a_damaged_file_is_named_and_left_out(games, tmp_path):
    damaged = next(path for path in games.glob("*/solution_*") if "remove Kh" in path.read_text())
    damaged.write_text(damaged.read_text().replace("remove Kh", "draw"))
    done = invoke("report", games, "--json")
    assert done.exit_code == 2 and str(damaged) in done.stderr
    assert json.loads(done.stdout)["games"][0]["solved"] == 59
    invoke("report", games, "-o", tmp_path / "report.html")
    assert damaged.name in (tmp_path / "report.html").read_text()


def test_each_score_target_has_its_own_row(games):
    for rules in ("goal: score 12000", "goal: score 9000", "goal: score 9000\nscore: 5"):
        save(games, parse_deal(PYRAMID + rules), Result(verdict=Verdict.UNSOLVABLE))
    rows = json.loads(invoke("report", games, "--json").stdout)["games"]
    assert [(row["terms"], row["deals"]) for row in rows] == [
        ("", 100),
        ("score 9000", 2),
        ("score 12000", 1),
    ]


def test_a_goal_for_the_most_gives_a_mean_and_no_winnable_share(games, tmp_path):
    for number, line in enumerate([WIN[:2], WIN[:3], WIN, WIN]):
        deal = replace(parse_deal(PYRAMID + "goal: most cards"), score=number)
        save(games, deal, Result(verdict=Verdict.SOLVED, moves=line))
    (path := tmp_path / "results.jsonl").write_text(invoke("export", games).stdout)
    for source in (games, path):
        usual, most = json.loads(invoke("report", source, "--json", "--hardest", 1).stdout)["games"]
        expected = {"min": 2, "max": 5, "mean": 4, "low": 4 - 1.96 / 2**0.5, "high": 4 + 1.96 / 2**0.5}
        assert ("value" in usual, most["value"]) == (False, pytest.approx(expected, abs=1e-3))
    table = invoke("report", games).stdout
    assert re.search(r"cards\) +4 +4 +0 +0 +- +-\n", table) and "2.6 to 5.4" in table
    assert "2.6 to 5.4" in invoke("report", games, "--format", "html").stdout
    assert "value_mean" in invoke("report", games, "--format", "csv").stdout


def test_another_confidence(games):
    for level in ("99", "99%", "0.99"):
        [game] = json.loads(invoke("report", games, "--json", "--confidence", level).stdout)["games"]
        assert (game["confidence"], game["winnable"]["low"]) == (0.99, pytest.approx(0.4714, abs=1e-4))
    assert "99.9% interval" in invoke("report", games, "--confidence", 99.9).stdout
    assert all(invoke("report", games, "--confidence", bad).exit_code == 2 for bad in (1, 100, "nan", "x"))


def test_json_lines_give_the_report_of_their_store(games, tmp_path):
    save(games, parse_deal(PYRAMID + "goal: 2 kings\nredeals: 0"), Result(verdict=Verdict.UNSOLVABLE))
    lines = invoke("export", games).stdout
    (path := tmp_path / "results.jsonl").write_text(f"{lines}\n[1]\n{lines[:50]}", "utf-16", newline="\r\n")
    done = invoke("report", path, "--format", "csv")
    assert done.stdout == invoke("report", games, "--format", "csv").stdout
    assert done.exit_code == 2 and re.findall(r"line (\d+):", done.stderr) == ["103", "104"]


def test_a_report_does_not_replace_its_source(tmp_path):
    save(path := tmp_path / "r.sqlite", parse_deal(PYRAMID), Result(verdict=Verdict.UNSOLVABLE))
    assert invoke("report", path, "-o", path).exit_code == 2 and invoke("report", path).exit_code == 0


def test_nothing_to_report_is_an_error(tmp_path):
    done = invoke("report", tmp_path)
    assert (done.exit_code, done.stdout) == (2, "") and "no solution files here" in done.stderr


def test_a_run_is_reported_from_its_broker(lab):
    run = lab.send([shuffled(Variant.FREECELL, number) for number in (1, 2, 11982)], Limits())
    assert "has no results yet" in lab.command("report", run.id).stderr
    lab.start_worker()
    lab.results(run)
    [game] = json.loads(lab.command("report", run.id, "--json").stdout)["games"]
    assert [game[key] for key in ("game", "solved", "unsolvable")] == ["freecell", 2, 1]
