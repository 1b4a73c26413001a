import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from solvitaire import Result, Variant, Verdict, read_deals, shuffled, solving
from solvitaire.cluster import list_runs
from solvitaire.regression.corpus import open_corpora
from solvitaire.regression.known_answers import read_answers
from solvitaire.rules import replay, start
from solvitaire.rules.move_codes import pack_line, unpack_line
from tests.shell import freecell, invoke
from tests.tables import CORPORA, PYRAMID

BASELINE = Path("mine.baseline")
FAULTS = Path(__file__).parents[1] / "solving" / "faults"


def regress(*flags):
    return invoke("regress", "mine.cards", "--jobs", 1, *flags)


@pytest.fixture(autouse=True)
def _corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.cards").write_text(freecell(1, 2, 3))
    assert regress("--update").exit_code == 0


@pytest.fixture
def plant(monkeypatch):
    """Makes the solver worse on the first deal."""
    solve_batch = solving.solve_batch

    def plant(spoil):
        def spoilt(variant, deals, *more):
            for number, answer in enumerate(solve_batch(variant, deals, *more)):
                if deals.deal(number).name == "freecell-00001":
                    changes = spoil(
                        Result(verdict=answer.verdict, moves=unpack_line(answer.line), nodes=answer.nodes)
                    )
                    if "moves" in changes:
                        changes["line"] = pack_line(changes.pop("moves"))
                    answer = answer._replace(**changes)
                yield answer

        monkeypatch.setattr(solving, "solve_batch", spoilt)

    return plant


def dawdle(result):
    """Plays a move and its reverse ten times, at the first chance."""
    position = start(shuffled(Variant.FREECELL, 1))
    for done, move in enumerate(result.moves):
        here = position.as_deal()
        for away in position.legal_moves():
            for back in replay(here, [away]).legal_moves():
                if replay(here, [away, back]).as_deal() == here:
                    return {"moves": result.moves[:done] + (away, back) * 10 + result.moves[done:]}
        position.play(move)
    raise AssertionError("no move of this game can be taken back")


WORSE = {
    "undecided": lambda result: {"verdict": Verdict.UNDECIDED, "moves": ()},
    "length": dawdle,
    "nodes": lambda result: {"nodes": 2 * result.nodes + 1000},
}
WRONG = {
    "verdict": lambda result: {"verdict": Verdict.UNSOLVABLE, "moves": ()},
    "illegal": lambda result: {"moves": result.moves[1:]},
}


def test_an_unchanged_solver_passes_and_records_the_same_file():
    before = BASELINE.read_text()
    done = regress()
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "Passed: 3 deals.")
    assert regress("--update", "--jobs", 2).exit_code == 0
    assert BASELINE.read_text() == before
    assert not Path("games").exists()


@pytest.mark.parametrize(("kind", "spoil"), (WORSE | WRONG).items())
def test_a_planted_regression_fails(plant, kind, spoil):
    plant(spoil)
    done = regress("--junit", "junit.xml")
    suite = ElementTree.parse("junit.xml").find("testsuite")
    assert done.exit_code == 1 and done.stdout.startswith("mine: freecell-00001: ")
    assert [suite.get(key) for key in ("name", "tests", "failures", "errors")] == ["mine", "3", "1", "0"]
    assert suite.find("testcase[@name='freecell-00001']/failure").get("type") == kind


@pytest.mark.parametrize("spoil", WORSE.values())
def test_update_accepts_a_worse_result(plant, spoil):
    plant(spoil)
    assert (regress("--update").exit_code, regress().exit_code) == (0, 0)


@pytest.mark.parametrize("spoil", WRONG.values())
def test_update_refuses_a_wrong_result(plant, spoil):
    before = BASELINE.read_text()
    plant(spoil)
    assert regress("--update").exit_code == 1
    assert BASELINE.read_text() == before


def test_growth_within_the_tolerance_passes(plant):
    plant(lambda result: dawdle(result) | WORSE["nodes"](result))
    assert regress("--length-tolerance", 50, "--nodes-tolerance", 100).exit_code == 0


def test_a_lower_score_fails():
    Path("mine.cards").write_text(PYRAMID + "goal: best score\n")
    regress("--update")
    *header, row = BASELINE.read_text().splitlines()
    cells = row.split("\t")
    BASELINE.write_text("\n".join([*header, "\t".join([*cells[:3], "9999", *cells[4:]])]))
    assert "down from 9,999" in regress().stdout


def test_the_baseline_keeps_its_budget():
    Path("mine.cards").write_text(freecell(11982))
    regress("--update", "--nodes", 100)
    assert regress("--update").exit_code == 0
    assert "\nnodes: 100\n" in BASELINE.read_text() and "\tundecided\t" in BASELINE.read_text()


@pytest.mark.parametrize(
    ("answer", "status", "finding"),
    [
        ("freecell-00001\tunsolvable\t\thearsay", 1, "solved, but the answer (hearsay) is unsolvable"),
        ("freecell-00001\tsolved\t52", 1, "are called optimal, but 52 suffice"),
        ("freecell-00009\tsolved", 2, "missing deals, such as freecell-00009"),
        ("freecell-00001\tmaybe", 2, "mine.tsv, line 2: the verdict 'maybe'"),
    ],
)
def test_answers_bind_even_an_update(plant, answer, status, finding):
    plant(lambda result: {"optimal": True})
    Path("mine.tsv").write_text(f"name\tverdict\tbest_moves\tsource\n{answer}\n")
    done = regress("--update")
    assert done.exit_code == status and finding in done.output


def test_answers_are_read_as_a_spreadsheet_saves_them():
    Path("mine.tsv").write_text('\ufeffName\tVerdict\tBest Moves\r\n"freecell-00001"\tSolved\t94.0\r\n')
    assert read_answers(Path("mine.tsv")) == {"freecell-00001": (Verdict.SOLVED, 94, "")}


def test_a_deal_with_nothing_to_compare_fails():
    Path("mine.cards").write_text(freecell(3, 4, 1, 2).replace("freecell-00003", "renamed"))
    done = regress()
    assert done.exit_code == 1
    assert (
        done.stdout.startswith("mine: freecell-00004: this deal has no baseline")
        and "1 failure" in done.stdout
    )


def test_a_deal_that_has_left_the_corpus_fails_until_an_update():
    Path("mine.cards").write_text(freecell(1, 3))
    done = regress()
    assert done.exit_code == 1 and "mine: freecell-00002: this deal has left the corpus" in done.stdout
    assert "drops 1 deal no longer there, such as freecell-00002" in regress("--update").stderr
    assert regress().exit_code == 0


@pytest.mark.parametrize("left", ["gone.baseline", "gone.tsv"])
def test_a_corpus_that_has_left_a_folder_is_an_error(left):
    Path("notes.tsv").write_text("not\tanswers\n")
    assert invoke("regress", ".", "--jobs", 1).exit_code == 0
    Path(left).write_text(BASELINE.read_text() if "baseline" in left else "name\tverdict\nx\tsolved\n")
    done = invoke("regress", ".", "--jobs", 1)
    assert done.exit_code == 2 and "its deals are gone; restore gone.cards" in done.stderr


def test_subfolders_are_checked_to_any_depth():
    Path("a/b").mkdir(parents=True)
    Path("a/b/mine.CARDS").write_text(freecell(4))
    Path("a/b/loop").symlink_to("../..")
    done = invoke("regress", ".", "--jobs", 1)
    assert done.exit_code == 1 and done.stdout.startswith("a/b/mine: freecell-00004: this deal has no base")
    assert "1 failure in 4 deals" in done.stdout


def test_an_update_accepts_a_reveal_for_a_best_score_that_ignored_unseen_cards():
    Path("mine.cards").write_text((FAULTS / "best-score-with-unseen.cards").read_text())
    regress("--update")
    BASELINE.write_text(BASELINE.read_text().replace("\treveal\t", "\tsolved\t"))
    assert (regress().exit_code, regress("--update").exit_code, regress().exit_code) == (1, 0, 0)


def test_an_unreadable_deal_is_an_error_and_its_name_stays_text():
    name = '<a b="&">\x1b\uffff'
    Path("mine.cards").write_text(f"name: {name}\ngame: golf\n---\n{freecell(1, 2, 3)}")
    assert regress("--junit", "junit.xml").exit_code == 2
    bad, good, *_ = ElementTree.parse("junit.xml").iter("testcase")
    assert (bad.get("name"), bad[0].tag, len(good)) == ('<a b="&">  ', "error", 0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format: 1", "format: 2", "line 2: format 2 needs a newer Solvitaire"),
        ("strategy: auto", "<<<<<<< HEAD", "line 5: '<<<<<<< HEAD' is no line of a baseline"),
        ("nodes: 2000000", "", "it has no 'nodes' line"),
    ],
)
def test_a_baseline_that_cannot_be_read_is_refused(old, new, cause):
    BASELINE.write_text(BASELINE.read_text().replace(old, new))
    done = regress("--update")
    assert done.exit_code == 2 and cause in done.stderr


def test_a_corpus_is_made_from_a_games_folder():
    invoke("solve", "mine.cards", "--jobs", 1)
    assert "--from games" in invoke("regress", "games").stderr
    assert invoke("regress", "new/ours.cards", "--from", "games", "--jobs", 1).exit_code == 0
    assert set(read_deals("new/ours.cards")) == set(read_deals("mine.cards"))
    assert Path("new/ours.tsv").read_text().count("\tsolved\t") == 3
    assert "Passed: 3 deals." in invoke("regress", "new", "--jobs", 1).stdout
    assert "is there already" in regress("--from", "games").stderr


def test_every_shipped_deal_has_an_answer():
    for corpus in open_corpora([CORPORA]):
        assert set(corpus.answers) == {deal.name for deal in read_deals(corpus.path)}


def test_workers_pass_a_local_baseline_and_fail_a_better_one(lab):
    lab.start_worker()
    assert "Passed: 3 deals." in lab.command("regress", "mine.cards").stdout
    BASELINE.write_text(re.sub(r"\tsolved\t\d+", "\tsolved\t52", BASELINE.read_text(), count=1))
    done = lab.command("regress", "mine.cards")
    assert done.returncode == 1 and "moves, up from 52" in done.stdout
    assert [(run.done, run.total) for run in list_runs(lab.broker)] == [(3, 3)] * 2
