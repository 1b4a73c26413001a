"""Playing in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from solvitaire.grades import Grade, numbers
from solvitaire.rules import Card, Variant, replay
from solvitaire.settings import update_settings
from tests.tables import FREECELL, KLONDIKE, PYRAMID, TRIPEAKS
from tests.ui.web.player import known_win, named, top, wait_until


def card(name):
    return named(Card.parse(name))


@pytest.mark.parametrize("variant", ["klondike3", "spider1", "freecell", "pyramid", "tripeaks"])
def test_a_whole_game_is_won_by_mouse(player, variant):
    deal, number, moves = known_win(variant)
    player.visit(game=variant, deal=number)
    for move in moves:
        player.play(move)
    expect(player.page.get_by_role("heading", name="You won")).to_be_visible()
    expect(player["moves"]).to_have_text(str(len(moves)))
    if variant != "freecell":
        expect(player["score"]).to_have_text(str(replay(deal, moves).score))


def test_an_illegal_move_slides_back_and_says_why(sit_down):
    player = sit_down(reduced_motion="no-preference")
    player.visit(game="freecell", deal=1)
    home = player.points(card("6s"))
    player.page.evaluate(COUNT_ANIMATIONS)
    player.drag(card("6s"), top(2))
    expect(player["message"]).to_contain_text("does not go on 9♣")
    assert player.points(card("6s")) == home
    assert player.page.evaluate("animations") == 1
    expect(player["moves"]).to_have_text("0")


COUNT_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  window.animations = 0;
  Element.prototype.animate = function (...how) { animations += 1; return animate.apply(this, how); };
}"""


def test_two_clicks_and_the_games_of_rows_give_reasons_too(player):
    player.visit(game="freecell", deal=1)
    player.click(card("6s"), card("9c"))
    expect(player["message"]).to_contain_text("does not go on 9♣")
    player.paste(PYRAMID)
    player.click(card("6h"), card("As"))
    expect(player["message"]).to_contain_text("makes 13")
    player.click(card("Kh"))
    expect(player["message"]).to_contain_text("covered")
    player.drag(card("6h"), card("Ac"))
    expect(player["message"]).to_contain_text("makes 13")
    player.paste(TRIPEAKS)
    player.click(card("2h"))
    expect(player["message"]).to_contain_text("is not next to Q♠")


def test_a_double_click_makes_one_move(player):
    update_settings(single_click=True)
    player.paste(KLONDIKE.replace("waste: Ks", "waste: Qc Kd").replace("stock: Kd Qc", "stock: Ks"))
    player.double_click(card("Kd"))
    assert player.pile("waste") == ["queen of clubs"]


def test_quick_clicks_on_the_stock_all_count(sit_down):
    player = sit_down(reduced_motion="no-preference")
    player.visit(game="klondike1", deal=1)
    (stock,) = player.points(top("stock"))
    for _ in range(12):
        player.page.mouse.click(*stock, delay=15)
    assert len(player.pile("waste")) == 12


def test_the_arrow_keys_work_after_new(player):
    player.visit(game="freecell")
    player["new"].click()
    player.button("Deal").click()
    expect(player["new-dialog"]).to_be_hidden()
    player.press("ArrowRight")
    expect(player["board"].locator(":focus")).to_have_count(1)


def test_a_failed_challenge_says_so(player):
    player.visit(game="tripeaks", deal=1, goal="score 400", max_moves=2)
    player.press("d", "d")
    expect(player["failed"]).to_contain_text(
        "The limit of 2 moves is reached. Earn a score of 400 in no more than 2 moves: 0 of 400."
    )
    player.button("Try again").click()
    expect(player["failed"]).to_be_hidden()
    expect(player["moves"]).to_have_text("0 of 2")


def test_spider_is_large_enough_sideways_and_the_new_dialog_shows_the_games_name(sit_down):
    player = sit_down(viewport={"width": 740, "height": 360})
    player.visit(game="spider4")
    player.press(*"ddd")
    assert player.page.evaluate(OFF_THE_FELT) == 0
    assert player.page.locator(".card").first.bounding_box()["width"] >= 50
    player.page.set_viewport_size({"width": 360, "height": 640})
    player["new"].click()
    assert player["new-form"].get_by_label("Game").bounding_box()["width"] > 300


def test_undo_redo_restart_and_reload_with_reduced_motion(player):
    player.visit(game="freecell", deal=1)
    player.page.evaluate(COUNT_ANIMATIONS)
    player.drag(card("6s"), top("c3"))
    player.click(card("9c"), top("c1"))
    player.press("Control+z")
    assert (player.pile("c1"), player.pile("c3")) == ([], ["6 of spades"])
    assert player.page.evaluate("animations") == 0
    player.page.reload()
    assert (player.pile("c1"), player.pile("c3")) == ([], ["6 of spades"])
    player.press("Control+y")
    assert player.pile("c1") == ["9 of clubs"]
    player.press("r")
    expect(player["moves"]).to_have_text("0")
    player.press("n")
    expect(player["name"]).to_have_text("#2")
    assert "deal=2" in player.page.url


def test_a_challenge_from_the_dialog_shows_its_progress_and_ends_when_it_is_met(player):
    deal, number, moves = known_win("tripeaks")
    count = next(n for n in range(len(moves)) if replay(deal, moves[:n]).score >= 400)
    player.visit()
    player["new"].click()
    form = player["new-form"]
    form.get_by_label("Game").select_option("pyramid")
    expect(form.get_by_label("Redeals")).to_have_attribute("placeholder", "2")
    form.get_by_label("Redeals").fill("1")
    form.get_by_label("Game").select_option("tripeaks")
    expect(form.get_by_label("Redeals")).to_be_hidden()
    form.get_by_label("Deal number").fill(str(number))
    form.get_by_label("Goal").fill("2 suits")
    form.get_by_role("button", name="Deal").click()
    expect(form.get_by_role("alert")).to_contain_text("no meaning")
    form.get_by_label("Goal").fill("score 400")
    form.get_by_label("Max moves").fill("30")
    form.get_by_role("button", name="Deal").click()
    expect(player["goal"]).to_have_text("Earn a score of 400 in no more than 30 moves: 0 of 400")
    for move in moves[:count]:
        player.play(move)
    expect(player["won"]).to_be_visible()
    expect(player["moves"]).to_have_text(f"{count} of 30")


def test_vegas_with_two_cards_a_draw_has_its_score_and_its_redeals(player):
    player.visit()
    player["new"].click()
    player["new-form"].get_by_label("Game").select_option("klondike2")
    player["new-form"].get_by_label("Scoring").fill("vegas")
    player["new-form"].get_by_label("Deal number").fill("1")
    player.button("Deal").click()
    expect(player["score"]).to_have_text("-52")
    player.click(card("Ad"), button="right")
    expect(player["score"]).to_have_text("-47")
    player.press("d")
    assert len(player.pile("waste")) == 2
    player.press(*"d" * 12)
    expect(player["redeals"]).to_have_text("1")


def test_freecell_with_one_cell_has_no_room_for_a_second_card(player):
    player.visit(game="freecell", deal=1, free_cells=1)
    expect(player.page.locator('.place[aria-label^="cell"]')).to_have_count(1)
    player.press("1", "c", "2", "c")
    assert (player.pile("c1"), player.pile(2)[-1]) == (["6 of spades"], "9 of clubs")
    expect(player["message"]).to_have_text("No moves are left.")


def test_a_bad_address_says_why_and_still_gives_a_game(player):
    player.visit(game="<b>hearts")
    expect(player["message"]).to_contain_text("Unknown game '<b>hearts'")
    assert len(player.pile(7)) == 7


def test_the_keyboard_alone_wins(player):
    player.paste(KLONDIKE)
    player.press("2", "1", "w", "4")
    assert player.pile(1) == ["king of clubs", "queen of hearts"]
    player["board"].locator("[tabindex='0']").focus()
    player.press("ArrowLeft", "ArrowLeft", "f", "ArrowLeft", "ArrowUp", "Enter", "5")
    assert player.pile(5) == ["king of clubs", "queen of hearts"]
    player.press("d", "w", "f", "d")
    player.page.get_by_role("button", name="Finish the game").press("Enter")
    expect(player["won"]).to_be_visible()


def test_double_right_and_single_clicks(player, tmp_path):
    player.paste(FREECELL)
    player.click(card("10h"), button="right")
    player.double_click(card("Jd"))
    assert [player.pile(pile)[-1] for pile in ("f1", "f3")] == ["10 of hearts", "jack of diamonds"]
    player.click(card("Jc"))
    expect(player["moves"]).to_have_text("2")
    player["settings"].click()
    player.page.get_by_label("Single-click moves").check()
    player["settings-form"].get_by_role("button", name="Save").click()
    expect(player["settings-dialog"]).to_be_hidden()
    assert json.loads((tmp_path / "settings.json").read_text())["single_click"] is True
    player.click(card("Jc"))
    assert player.pile("f2")[-1] == "jack of clubs"


def test_touch_taps_and_drags_on_a_phone(sit_down):
    player = sit_down(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    player.paste(PYRAMID)
    for selector in "#draw", card("Qd"), card("As"):
        player.page.touchscreen.tap(*player.points(selector)[0])
    expect(player["moves"]).to_have_text("2")
    screen = player.page.context.new_cdp_session(player.page)
    for kind, points in zip(
        ("touchStart", "touchMove", "touchEnd"),
        (*([{"x": x, "y": y}] for x, y in player.points(card("6h"), card("7d"))), []),
        strict=True,
    ):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(player["goal"]).to_have_text("Clear the board: 3 of 4")


LONG_SPIDER = "game: spider 1\n1: {0}\n2: {0}\n".format(" ".join(f"{rank}s" for rank in "A23456789TJQK" * 3))
LONG_SPIDER += "".join(f"{column}:\n" for column in range(3, 11))
OFF_THE_FELT = """() => {
  const board = document.getElementById("board").getBoundingClientRect();
  const beyond = [...document.querySelectorAll(".card, .place:not([hidden])")].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < board.left || right > board.right || top < board.top || bottom > board.bottom;
  });
  return beyond.length + (document.documentElement.scrollWidth > innerWidth);
}"""


def test_every_game_fits_a_phone_and_long_columns_fit_any_screen(sit_down):
    def fits(*sizes):
        for width, height in sizes:
            player.page.set_viewport_size({"width": width, "height": height})
            wait_until(lambda: player.page.evaluate(OFF_THE_FELT) == 0)

    player = sit_down(is_mobile=False)
    for variant in "klondike3", "freecell", "pyramid", "tripeaks":
        player.visit(game=variant)
        fits((740, 360), (360, 640))
    player.paste(LONG_SPIDER)
    fits((360, 640), (3840, 2160), (1100, 700))
    first, second = (player.page.locator('.card[data-pile="1"]').nth(n).bounding_box() for n in (0, 1))
    assert second["y"] - first["y"] > 0.2 * first["width"]


def test_games_are_dealt_by_difficulty(player):
    def number():
        player.points()
        return int(player["name"].inner_text().removeprefix("hard #"))

    player.visit()
    player["new"].click()
    form = player["new-form"]
    form.get_by_label("Game").select_option("spider2")
    form.get_by_label("Difficulty").select_option("hard")
    form.get_by_role("button", name="Deal").click()
    first = number()
    player.page.reload()
    assert number() == first
    player.press("n")
    assert {first, number()} <= set(numbers(Variant.SPIDER2, Grade.HARD))
