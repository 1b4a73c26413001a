"""Series of boards and the real dailies, in a real browser."""

from dataclasses import replace

from playwright.sync_api import expect

from solvitaire import solving
from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.rules import Card, Variant
from solvitaire.rules.dealing import shuffled
from tests.tables import TRIPEAKS
from tests.ui.web.copying import Copyist
from tests.ui.web.player import PHONE, known_win, spoken, top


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


def test_the_explorer_leads_on_to_a_board_that_is_then_typed_in(player):
    solving.warm_up(Variant.TRIPEAKS, solving.Limits(improve=1))
    first = parse_deal(TRIPEAKS + "goal: Clear 8 cards in 1 deal\n")
    copyist = Copyist(player, replace(first, later_boards=(known_win("tripeaks")[0].board,)))
    player.paste(format_deal(first))
    player.press("s")
    expect(player["message"]).to_contain_text("to get to the next board")
    while copyist.step():
        pass
    assert copyist.other.goal_met
    expect(player["series"]).to_have_text("Board 2, deal 1 of 1")


def test_the_next_board_is_read_off_a_screenshot_and_outlasts_a_reload(player):
    player.visit(game="klondike1")
    other_game = player.page.screenshot()
    player.visit(game="pyramid", deal=2)
    apex, picture = player.pile("r1-1"), player.page.screenshot()
    player.paste(format_deal(shuffled(Variant.PYRAMID, 1)) + "goal: Clear 3 boards in 2 deals\n")
    player["deal"].click()
    expect(player["next-board"]).to_contain_text("Board 2, deal 2 of 2")
    player.click(top("r7-1"))
    player.points()
    expect(player["reveal"]).to_be_hidden()
    player.drop(other_game, "image/png")
    expect(player["editor"].get_by_role("alert")).to_contain_text("this series is Pyramid")
    player.drop(picture, "image/png")
    expect(player["editor-left"]).to_contain_text("23 cards left")
    player.page.reload()
    player.button("Enter board 2").click()
    expect(player["editor-totals"]).to_contain_text("Clear 3 boards in 2 deals: 0 of 3")
    player.button("Put on the table").click()
    expect(player["next-board"]).to_be_hidden()
    assert player.pile("r1-1") == apex


def test_the_editor_asks_for_the_deals_that_a_score_does_not_give(player):
    player.visit(game="pyramid")
    player["edit"].click()
    player["editor"].get_by_label("Goal").fill("Earn a score of 2,400")
    player.button("Put on the table").click()
    expect(player["editor"].get_by_label("Deals", exact=True)).to_be_focused()
    expect(player["editor"].get_by_role("alert")).to_contain_text("How many deals")
    player.page.keyboard.type("3")
    player.button("Put on the table").click()
    expect(player["series"]).to_have_text("Board 1, deal 1 of 3")


def test_the_longest_goal_leaves_the_counters_in_view(sit_down):
    player = sit_down(viewport={"width": 740, "height": 360})
    player.visit(game="pyramid", goal="Clear 12 Aces in 3 deals and in no more than 150 moves")
    for name in "variant", "goal", "series", "score", "time":
        expect(player[name]).to_be_in_viewport(ratio=0.9)


def test_a_series_fits_a_phone_and_a_card_can_be_picked_over_the_moves(sit_down):
    solving.warm_up(Variant.TRIPEAKS, solving.Limits(improve=1))
    player = sit_down(viewport=PHONE)
    copyist = Copyist(player, known_win("tripeaks")[0])
    copyist.enter("Clear 2 boards in 3 deals")
    while not copyist.is_asked():
        copyist.step()
    for name in "goal", "series", "deal", "settings":
        expect(player[name]).to_be_in_viewport(ratio=1)
    for suit in "shcd":
        player.button(spoken(Card(7, suit)), "reveal").click(trial=True)
