"""Asking the real solver, in a real browser."""

import json
import re
import threading
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import expect

from solvitaire import solving
from solvitaire.rules import Variant, parse_move
from solvitaire.settings import update_settings
from solvitaire.solving.kernel_loading import Stopped, wait_for
from solvitaire.ui.web.searches import MAX_SEARCHES
from tests.tables import KLONDIKE
from tests.ui.web.player import PATIENCE, known_win, wait_until

# No search finds so short a win, or proves that there is none, in the time that a test takes.
HARD = {"game": "spider4", "deal": 1, "max_moves": 110}

# Nine moves win, and not one is spare.
NO_REDEALS = """\
game: klondike 1
1: Kc
2:
3:
4:
5:
6:
7:
stock: Qc Kd Kh Ks
foundation: Jc Qd Qh Qs
redeals: 0
max moves: 9
"""


@pytest.fixture(scope="module", autouse=True)
def compiled():
    for variant in Variant.KLONDIKE1, Variant.SPIDER4:
        solving.warm_up(variant)


def searching():
    return any(thread.name == "table search" for thread in threading.enumerate())


def test_a_game_is_solved_from_the_middle_and_played_through_without_a_pause(player):
    _, number, moves = known_win("klondike3")
    update_settings(no_pause=True, playback_delay=0)
    player.visit(game="klondike3", deal=number)
    for move in moves[:10]:
        player.play(move)
    player["solve"].click()
    expect(player.page.get_by_role("heading", name="You won")).to_be_visible()
    assert player["move-list"].get_by_role("button").count() == int(player["moves"].inner_text()) > 10


def test_hints_win(player):
    player.paste(KLONDIKE)
    for _ in range(40):
        if player["won"].is_visible():
            break
        player["hint"].click()
        expect(player["message"]).to_contain_text("Hint:")
        player.click(".from:not(.from ~ .from)", *[".to"] * player.page.locator(".to").count())
        player.points()
    expect(player["won"]).to_be_visible()


def test_the_first_deal_is_checked_before_any_move(player):
    player.visit(game="klondike3", deal=known_win("klondike3")[1], badge="on")
    expect(player["badge"]).to_have_text("Can be won")


def test_the_badge_turns_and_takes_the_player_back(player):
    player.paste(NO_REDEALS, badge="on")
    expect(player["badge"]).to_have_text("Can be won")
    for move in "draw", "Qc w>f", "Kc 1>2", "draw", "draw":
        player.play(parse_move(move))
    expect(player["badge"]).to_have_text("Cannot be won")
    player["back-to-winnable"].click()
    expect(player["message"]).to_contain_text("Move 3 lost the game")
    expect(player["moves"]).to_have_text("2 of 9")
    expect(player["badge"]).to_have_text("Can be won")


def test_no_way_back_is_offered_where_none_is_known(player):
    player.paste(NO_REDEALS.replace("max moves: 9", "max moves: 8"), badge="on")
    player.press("d")
    expect(player["badge"]).to_have_text("Cannot be won")
    expect(player["back-to-winnable"]).to_be_hidden()


def test_the_search_for_the_way_back_can_be_cancelled(player):
    player.paste(NO_REDEALS, badge="on")
    expect(player["badge"]).to_have_text("Can be won")
    player.page.route("**/api/searches", lambda route: route.abort())  # So these positions stay unknown.
    for move in "draw", "Qc w>f", "Kc 1>2", "draw":
        player.play(parse_move(move))
    player.points()
    player.page.unroute("**/api/searches")
    player.press("d")
    expect(player["back-to-winnable"]).to_be_visible()
    player.page.route("**/api/searches", lambda route: None)  # It never answers.
    player["back-to-winnable"].click()
    player.button("Cancel").click()
    player.page.unroute("**/api/searches")
    expect(player["message"]).to_contain_text("cancelled")
    expect(player["moves"]).to_have_text("5 of 9")


def test_the_bars_move_and_cancel_ends_the_search(player, server):
    player.visit(**HARD)
    player["solve"].click()
    nodes = player["bar-nodes"].locator(".value")
    expect(nodes).to_have_text(re.compile(r"[1-9]"))
    expect(nodes).not_to_have_text(nodes.inner_text())
    expect(player["bar-credit"]).to_contain_text("Progress")
    player.page.get_by_role("button", name="Cancel").click()
    expect(player["message"]).to_contain_text("cancelled")
    wait_until(lambda: not searching())
    assert not server.app.state.searches.running


def test_credit_search_shows_its_credit_and_closing_the_tab_ends_it(sit_down):
    player = sit_down(is_mobile=False)
    solving.warm_up(Variant.SPIDER4, solving.Limits(strategy="credit"))
    player.visit(**HARD)
    player["settings"].click()
    player.page.get_by_label("credit search").check()
    player["settings-form"].get_by_role("button", name="Save").click()
    player["solve"].click()
    expect(player["bar-credit"]).to_contain_text(re.compile(r"\d+ left of [1-9]"))
    assert searching()
    player.page.close()
    wait_until(lambda: not searching())


def test_a_search_that_is_improving_gives_what_it_has(player):
    update_settings(improve_seconds=3600)
    player.visit(game="klondike3", deal=known_win("klondike3")[1])
    player["solve"].click()
    player.page.get_by_role("button", name="Use this").click()
    expect(player["message"]).to_contain_text("Solved in")
    expect(player["playback"]).to_be_visible()


def test_after_a_reveal_it_asks_for_the_card_and_goes_on(player):
    update_settings(no_pause=True, playback_delay=0)
    player.paste(KLONDIKE.replace("Qs |", "?? |").replace("Kd Qc", "?? Qc"))
    player["solve"].click()
    expect(player["reveal"]).to_be_visible()
    player.page.keyboard.type("Qs" if "column" in player["reveal-title"].inner_text() else "Kd")
    expect(player["won"]).to_be_visible()


def test_the_page_says_that_it_is_compiling_and_can_be_played_meanwhile(player, monkeypatch):
    compiled = threading.Event()

    def compile_slowly(on_compile):
        on_compile()
        compiled.wait(PATIENCE)

    def solve_after_compiling(deal, limits, watch, solve=solving.solve):
        with suppress(Stopped):
            wait_for(watch, compile_slowly)
        return solve(deal, limits, watch)

    monkeypatch.setattr(solving, "solve", solve_after_compiling)
    player.visit(game="klondike1", badge="on")
    expect(player["badge"]).to_contain_text("compiling")
    player["solve"].click()
    expect(player["compiling"]).to_be_visible()
    player.press("d")
    expect(player["moves"]).to_have_text("1")
    expect(player["panel"]).to_be_hidden()
    expect(player["message"]).to_contain_text("the search was ended")
    compiled.set()


def test_only_so_many_searches_run_at_once(api, server):
    cards = api.post("deal", json={key: str(value) for key, value in HARD.items()}).json()["cards"]
    question = {"cards": cards, "moves": [], "time_limit": 3600}
    with ExitStack() as stack:
        streams = [
            stack.enter_context(api.stream("POST", "searches", json=question)) for _ in range(MAX_SEARCHES)
        ]
        assert api.post("searches", json=question).status_code == 429
        assert api.post("view", json={"cards": cards, "moves": ["draw"]}).status_code == 200
        reports = map(json.loads, streams[0].iter_lines())
        api.delete(f"searches/{next(reports)['id']}")
        assert list(reports)[-1]["phase"] == "done"
    wait_until(lambda: not server.app.state.searches.running and not searching())
