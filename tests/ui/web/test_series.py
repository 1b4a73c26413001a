"""Series of boards and the real dailies, in a real browser."""

from playwright.sync_api import expect

from solvitaire import solving
from solvitaire.formats.cards import format_deal
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.ui.web.player import known_win


def test_a_board_is_cleared_and_another_given_up(player):
    _, number, moves = known_win("tripeaks")
    player.visit(game="tripeaks", deal=number, goal="Clear 3 boards in 2 deals")
    expect(player["series"]).to_have_text("Board 1, deal 1 of 2")
    for move in moves:
        player.play(move)
    expect(player["goal"]).to_have_text("Clear 3 boards in 2 deals: 1 of 3")
    expect(player["message"]).to_have_text("Board 1 is cleared.")
    score, waste = player["score"].inner_text(), player.pile("waste")
    player.page.get_by_role("button", name="Deal", exact=True).click()
    expect(player["series"]).to_have_text("Board 3, deal 2 of 2")
    player.page.reload()
    expect(player["score"]).to_have_text(score)
    expect(player["deal"]).to_be_disabled()
    player.press("b")
    expect(player["message"]).to_have_text("No deals are left")
    player.press("Control+z")
    assert player.pile("waste") == waste


def test_a_daily_is_picked_by_date_solved_and_followed_by_the_next(player):
    solving.warm_up(Variant.TRIPEAKS, solving.Limits(improve=1))
    player.visit(game="tripeaks")
    expect(player["deal"]).to_be_hidden()
    player["new"].click()
    player.page.get_by_label("daily").select_option(label="1 Jun 2015: Clear 14 Twos in 2 deals")
    player.button("Deal", "new-dialog").click()
    expect(player["name"]).to_have_text("daily of 1 Jun 2015")
    assert "daily=2015-06-01" in player.page.url
    player.press("s")
    player["last"].click()
    expect(player["goal"]).to_have_text("Clear 14 Twos in 2 deals: 14 of 14")
    player["won-next"].click()
    expect(player["name"]).to_have_text("daily of 2 Jun 2015")


def test_an_address_opens_a_daily_and_comes_back_to_it(player):
    for moves in "1 of 125", "2 of 125":
        player.visit(game="klondike", daily="2015-06-04")
        expect(player["variant"]).to_have_text("Klondike, draw 3")
        expect(player["goal"]).to_contain_text("Earn a score of 735")
        player.press("d")
        expect(player["moves"]).to_have_text(moves)


def test_a_dealt_series_that_runs_out_of_boards_has_failed(player):
    cards = format_deal(shuffled(Variant.PYRAMID, 1)) + "goal: Clear 1 board in 2 deals\n"
    short = {"cards": cards, "moves": [], "variant": "pyramid", "number": 1, "deal_number": 1}
    player.page.route("**/api/deal", lambda route: route.fulfill(json=short), times=1)
    player.visit(game="pyramid")
    player.press("b")
    expect(player["failed"]).to_contain_text("This series has no more boards.")
    expect(player["reveal"]).to_be_hidden()
