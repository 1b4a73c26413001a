"""Every reader of stored answers, on files and broker messages that release 0.1.0 wrote."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from solvitaire import Result, Variant, Verdict, read_deal, shuffled
from solvitaire.cluster.upgrade import old_result
from solvitaire.formats.cards import deal_id
from solvitaire.formats.solutions import read_solution
from solvitaire.rules import replay
from solvitaire.rules.results import this_solver, unsearched
from solvitaire.store import open_store
from solvitaire.store.one_deal import stored_moves
from solvitaire.store.trust import believed
from solvitaire.ui.web.saved_games import SavedGames
from tests.shell import invoke, json_lines
from tests.stores import load, save, stored_rows
from tests.tables import moves

OLD_GAMES = Path(__file__).parent / "games_0_1_0"
OLD_OUTCOMES = json.loads(OLD_GAMES.with_name("outcomes_0_1_0.json").read_text())
CARDS = {read_deal(path).name: path for path in OLD_GAMES.glob("*/cards*")}
DEALS = {name: read_deal(path) for name, path in CARDS.items()}
OLD = "solvitaire 0.1.0"

# By name: the result, the number of moves and the score.
BELIEVED = {
    "meets-its-score-early": ("solved", 4, 20),
    "rescored": ("solved", 4, 210),
    "no-recycle-left": ("unsolvable", 0, 200),
    "too-few-moves": ("unsolvable", 0, 200),
}
# By name: the result of a new search.
DISTRUSTED = {
    "lost-to-the-recycle": "solved",
    "best-score": "solved",
    "shortest": "solved",
    "best-score-with-unseen.cards": "reveal",
    "reveal-by-time-limit.cards": "solved",
}
REPORTED = BELIEVED | {name: ("undecided", 0, DEALS[name].score) for name in DISTRUSTED}


@pytest.fixture
def games(tmp_path):
    return Path(shutil.copytree(OLD_GAMES, tmp_path / "games"))


def brief(result):
    return result.verdict, len(result.moves), result.score


def solution_file(folder, deal):
    return Path(open_store(folder).files(deal.variant, deal_id(deal))[1])


def verify(name):
    return invoke("verify", CARDS[name], solution_file(OLD_GAMES, DEALS[name]))


@pytest.fixture(params=["folder", "results file"])
def store(request, games):
    if request.param == "folder":
        return games
    copy = games.with_suffix(".sqlite")
    assert invoke("export", games, "--to", copy).exit_code == 0
    return copy


def test_solve_searches_again_only_what_is_distrusted(store):
    def solve():
        done = invoke("solve", *CARDS.values(), "--out", store, "--json", "--jobs", 1)
        return {row["name"]: row for row in json_lines(done.stdout)}

    first, second = solve(), solve()
    for name, expected in BELIEVED.items():
        row = first[name]
        assert (row["result"], len(row["moves"]), row["score"]) == expected
        assert (row["stored"], row["solver"]) == (True, OLD)
    for name, verdict in DISTRUSTED.items():
        row = first[name]
        assert (row["result"], row["solver"], "stored" in row) == (verdict, this_solver(), False)
        assert second[name] == row | {"stored": True}
    assert (first["best-score"]["score"], first["best-score"]["optimal"]) == (220, True)


def test_an_old_klondike_proof_is_believed_only_where_the_order_of_the_talon_plays_no_part():
    draw_1, draw_3 = shuffled(Variant.KLONDIKE1, 1), shuffled(Variant.KLONDIKE3, 1)
    lost = Result(verdict=Verdict.UNSOLVABLE, solver=OLD)
    assert believed(draw_1, lost)
    for deal in (draw_3, replace(draw_1, redeals=2)):
        assert not believed(deal, lost)
        assert believed(deal, replace(lost, solver=this_solver()))


def test_json_names_the_deal_and_its_changed_rules(games):
    def row(name):
        return json.loads(invoke("solve", CARDS[name], "--out", games, "--json").stdout)

    limited, no_recycle = row("rescored"), row("no-recycle-left")
    assert (limited["id"], limited["goal"], limited["max_moves"]) == (deal_id(DEALS["rescored"]), "3s", 4)
    assert no_recycle["redeals"] == 0
    assert "redeals" not in limited and "max_moves" not in no_recycle


def test_a_report_counts_a_distrusted_answer_as_undecided(store):
    assert {row.name: brief(row.result()) for row in stored_rows(store)} == REPORTED
    done = invoke("report", store, "--json")
    rows = json.loads(done.stdout)["games"]
    assert [sum(row[key] for row in rows) for key in ("deals", "undecided", "optimal")] == [9, 5, 0]
    assert done.exit_code == 0 and "5 answers of an earlier release" in done.stderr


def test_results_in_the_broker_follow_the_same_rules_and_keep_their_solver():
    for name, message in OLD_OUTCOMES.items():
        row = old_result(CARDS[name].read_text(), message)
        assert (brief(row.result()), row.solver) == (REPORTED[name], OLD)


def test_the_browser_lists_no_distrusted_answer_but_still_plays_its_moves(store):
    saved = SavedGames(store)
    summaries = {entry.name: entry.summary for entry in saved.listing(None, 0).entries}
    assert {summaries[name] for name in DISTRUSTED} == {"undecided"}
    assert summaries["meets-its-score-early"] == "solved, 4 moves"
    for name, count in {"meets-its-score-early": 4, "shortest": 5, "reveal-by-time-limit.cards": 2}.items():
        assert len(saved.load(DEALS[name].variant, deal_id(DEALS[name])).moves) == count


def test_verify_cuts_an_old_line_and_names_a_claim_that_is_not_believed():
    cut = verify("meets-its-score-early")
    assert cut.exit_code == 0 and cut.stdout.startswith("Solved: 4 legal moves (of 5")
    assert "its 'optimal' is not believed: solvitaire 0.1.0 took points" in verify("shortest").stdout
    assert "its 'unsolvable' is not believed" in verify("lost-to-the-recycle").stdout
    assert "not believed" not in verify("no-recycle-left").stdout


def test_a_new_line_that_goes_past_its_goal_is_not_cut(games):
    path = solution_file(games, deal := DEALS["meets-its-score-early"])
    path.write_text(path.read_text().replace(OLD, this_solver()))
    assert load(games, deal) is None
    assert invoke("verify", CARDS[deal.name], path).exit_code == 1


@pytest.mark.parametrize("name", DISTRUSTED)
def test_any_new_result_replaces_a_distrusted_one(name, games):
    result = Result(verdict=Verdict.UNDECIDED, message="stopped")
    assert read_solution(save(games, DEALS[name], result)).result() == result


def test_a_proof_keeps_its_solver_in_another_folder(games, tmp_path):
    result = load(games, deal := DEALS["too-few-moves"])
    assert read_solution(save(tmp_path / "other", deal, result)).header["solver"] == OLD


def test_a_new_proof_of_an_old_line_is_believed(games):
    deal, store = DEALS["best-score"], games
    found = moves("recycle, draw, draw, 3s w>f, 4s 1>f")
    line = Result(verdict=Verdict.SOLVED, moves=found, nodes=9, solver=OLD)
    deal = replace(deal, max_moves=6)
    save(store, deal, line)
    save(store, deal, Result(verdict=Verdict.SOLVED, moves=(*line.moves, *moves("draw")), optimal=True))
    assert load(store, deal) == replace(line, optimal=True, score=220, solver=this_solver())


def test_a_reveal_without_a_proof_is_searched_again_and_gives_way_to_one(tmp_path):
    deal, store = DEALS["best-score-with-unseen.cards"], tmp_path
    played = unsearched(replay(deal, moves("draw")), moves("draw"))
    limited = Result(verdict=Verdict.REVEAL, moves=moves("draw"), message="the time limit came first")
    proved = Result(verdict=Verdict.REVEAL, moves=moves("remove 9d 4h, draw"), score=5)
    for result in (limited, played, Result(verdict=Verdict.UNDECIDED)):
        save(store, deal, result)
        assert (load(store, deal), stored_moves(deal, open_store(store))) == (None, moves("draw"))
    for result in (proved, limited, played):
        save(store, deal, result)
        assert load(store, deal) == proved
