"""No game is lost, and nothing is called a solution that is none. In a real browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.solutions import format_solution
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Result, Verdict
from solvitaire.settings import update_settings
from solvitaire.store import open_store
from solvitaire.store.one_deal import keep, look_up
from solvitaire.ui.web import saved_games
from tests.tables import TRIPEAKS
from tests.ui.web.player import Player, known_win


def shows(player, name, moves):
    expect(player["name"]).to_have_text(name)
    expect(player["moves"]).to_have_text(str(moves))


def keep_in_folder(player):
    player["save"].click()
    player["save-store"].click()
    expect(player["save-message"]).to_contain_text("Kept as")
    player.press("Escape")


def test_a_game_survives_new_games_back_and_bookmarks(player):
    player.visit(game="tripeaks", deal=1)
    player.press("d", "d")
    bookmark = player.page.url
    player.press("n", "n")
    shows(player, "#3", 0)
    player.button("Back to the last game").click()
    shows(player, "#1", 2)
    for name, moves in ("#3", 0), ("#2", 0), ("#1", 2):
        player.page.go_back()
        shows(player, name, moves)

    player.visit(game="pyramid", deal=9)
    player.press("d")
    player.page.goto(bookmark)
    shows(player, "#1", 2)
    player["open"].click()
    player["unfinished-games"].get_by_role("button", name="pyramid-00009").click()
    shows(player, "#9", 1)
    player.visit(game="tripeaks", deal=1)
    shows(player, "#1", 2)
    player.press("r")
    player.button("Undo the restart").click()
    shows(player, "#1", 2)

    player.visit(play="unheard-of")
    expect(player["message"]).to_contain_text("does not have the game")


def test_a_second_tab_shares_the_game_and_another_game_leaves_it_alone(player):
    player.paste("name: typed\n" + TRIPEAKS)
    with player.page.context.new_page() as page:
        second = Player(page, player.url)
        page.goto(player.page.url)
        second.points()
        second.press("d")
        shows(player, "typed", 1)
        second.press("n", "d", "d")
        player.page.reload()
        shows(player, "typed", 1)


def test_the_game_that_the_first_release_kept_is_resumed(player):
    player.page.goto(f"{player.url}icon.svg")
    old = {"cards": f"name: old\n{TRIPEAKS}", "line": ["draw"], "cursor": 1, "guided": False}
    old |= {"order": None, "seconds": 5}
    player.page.evaluate("old => localStorage.setItem('solvitaire game 1', old)", json.dumps(old))
    player.visit()
    shows(player, "old", 1)


def test_a_graded_deals_address_names_the_deal(player):
    player.visit(game="tripeaks", difficulty="hard")
    name = player["name"].inner_text()
    assert f"deal={name.removeprefix('hard #')}&" in player.page.url
    player.visit(game="tripeaks", difficulty="hard", deal=name.removeprefix("hard #"))
    shows(player, name, 0)


def test_badge_off_in_the_address_is_not_saved_with_the_settings(player):
    player.visit(game="tripeaks")
    player["settings"].click()
    player.button("Save", within="settings-form").click()
    expect(player["settings-dialog"]).to_be_hidden()
    assert json.loads(player.page.evaluate("localStorage['solvitaire choices 1']"))["badge"] is True


def test_another_deals_result_leaves_the_game_alone(player):
    player.visit(game="tripeaks", deal=1)
    player.press("d")
    player.drop(format_solution(shuffled(Variant.TRIPEAKS, 2), Result(verdict=Verdict.UNSOLVABLE)))
    expect(player["open-dialog"].get_by_role("alert")).to_contain_text("result of another deal")
    shows(player, "#1", 1)


def test_moves_that_do_not_win_are_not_shown_as_a_solution(player):
    deal, number, moves = known_win("tripeaks")
    whole = format_solution(deal, Result(verdict=Verdict.SOLVED, moves=moves))
    player.visit(game="tripeaks", deal=number)
    for text, cause in ("".join(whole.splitlines(True)[:-3]), "cut off"), ("draw\ndraw", "do not reach"):
        player.drop(text)
        expect(player["message"]).to_contain_text(cause)
        expect(player["playback"]).to_be_hidden()
        assert player.page.locator(".from").count() == 0


def test_an_unfinished_game_is_kept_with_its_moves(player):
    player.visit(game="tripeaks", deal=1)
    player.press("d", "d", "d", "Control+z")
    keep_in_folder(player)
    player.press("n")
    player["open"].click()
    player.button("unfinished game", within="saved-games").click()
    shows(player, "#1", 2)


def test_a_kept_best_score_game_is_not_the_answer_to_its_deal(player, tmp_path):
    cards = f"{TRIPEAKS}goal: best score\n"
    player.paste(cards)
    for keys in (), ("d",):
        player.press(*keys)
        keep_in_folder(player)
        assert look_up(parse_deal(cards), open_store(tmp_path / "games")) is None


def test_save_stops_the_playback_and_writes_what_is_shown(player):
    deal, _, moves = known_win("tripeaks")
    update_settings(playback_delay=0.2)
    player.paste(format_deal(deal) + "\n".join(map(str, moves)))
    player["play"].click()
    player["save"].click()
    expect(player["play"]).to_have_attribute("aria-label", "Play through")
    with player.page.expect_download() as download:
        player["save-position"].click()
    saved = parse_deal(Path(download.value.path()).read_text())
    assert len(saved.waste) == len(player.pile("waste")) > 1


def test_show_more_repeats_nothing(player, tmp_path, monkeypatch):
    def store(*numbers):
        for number in numbers:
            keep(shuffled(Variant.PYRAMID, number), Result(verdict=Verdict.UNDECIDED), folder)

    folder = open_store(tmp_path / "games")
    monkeypatch.setattr(saved_games, "PAGE_SIZE", 2)
    store(1, 2, 3)
    player.visit()
    player["open"].click()
    expect(player["saved-more"]).to_be_visible()
    store(4)
    player["saved-more"].evaluate("button => { button.click(); button.click(); }")
    expect(player["saved-more"]).to_be_hidden()
    names = player["saved-games"].get_by_role("button").all_inner_texts()
    assert len(names) == len(set(names)) >= 3
