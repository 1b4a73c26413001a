"""Copying a game off another screen, in a real browser: the editor, screenshots and the explorer."""

import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from solvitaire import capture, solving
from solvitaire.capture import vision
from solvitaire.formats.cards import format_deal
from solvitaire.rules import Card, Variant, parse_move
from tests.tables import TRIPEAKS
from tests.ui.web.copying import Copyist, kept_deal
from tests.ui.web.player import PHONE, known_win, named

ENDING = """\
game: tripeaks
1: Ah 2h 3c
2: -- -- -- -- Kd --
3: -- -- -- -- -- -- -- -- --
4: -- -- -- -- -- -- -- -- -- --
stock: ?? ?? ??
waste: 5s
"""


@pytest.fixture(scope="module")
def compiled():
    solving.warm_up(Variant.TRIPEAKS, solving.Limits(improve=1))


def test_the_explorer_leads_from_the_cards_in_view_to_the_win_in_spite_of_a_slip(player, compiled):
    deal, _, _ = known_win("tripeaks")
    copyist = Copyist(player, deal)
    copyist.enter()
    while not copyist.is_asked():
        copyist.step()
    assert len(copyist.other.look().stock) > 20
    right = copyist.asked_card()
    wrong = next(card for card in deal.rows[0] + deal.rows[1] if card.rank != right.rank)
    copyist.name(wrong)
    player.button("Correct it").click()
    copyist.name(right)
    expect(player["message"]).to_contain_text("is now")
    for _ in range(40):
        copyist.step()
    player.page.reload()
    while copyist.step():
        pass
    assert copyist.other.goal_met


def test_the_explorer_says_what_to_undo_in_the_other_program(player, compiled):
    player.paste(TRIPEAKS)
    player["edit"].click()
    player["editor-copy"].click()
    expect(player["editor-board"].get_by_role("button", name="king of diamonds")).to_be_visible()
    player.button("Put on the table").click()
    expect(player["editor"]).to_be_hidden()
    player.press("d", "s")
    expect(player["advice"]).to_contain_text("Undo 1 move, back to the start.")
    player.page.reload()
    player["advice-done"].click()
    player["last"].click()
    expect(player["won"]).to_be_visible()


def test_shortcuts_are_dead_while_a_card_is_asked_for(player):
    player.paste(ENDING)
    player.press("d")
    address = player.page.url
    player.press("N", "h", "r")
    expect(player["reveal-note"]).to_contain_text("not a card")
    expect(player["moves"]).to_have_text("1")
    assert player.page.url == address


def test_a_slip_is_put_right_when_the_real_card_turns_up(player):
    player.paste(ENDING)
    player.press("d", "3", "s")
    player.play(parse_move("take 2h"))
    player.press("d", "3", "s")
    player.button("Correct the earlier 3♠").click()
    player.press("3", "d")
    expect(player["reveal"]).to_be_hidden()
    expect(player["message"]).to_contain_text("is now 3♦")
    assert player.pile("waste") == ["5 of spades", "3 of diamonds", "2 of hearts", "3 of spades"]


def test_a_correction_renames_the_moves_or_says_where_to_go_back_to(player):
    player.paste(ENDING)
    player.press("d", "3", "s")
    player.play(parse_move("take 2h"))
    player["correct"].click()
    player.click(named(Card.parse("Ah")))
    player.press("4", "c")
    assert player.pile("r1-1") == ["4 of clubs"]
    player["correct"].click()
    player.press("2", "h", "2", "c")
    assert player.pile("waste")[-1] == "2 of clubs"
    player["correct"].click()
    player.press("3", "s", "9", "s")
    expect(player["advice"]).to_contain_text("just after move 1 (Draw)")
    assert player.pile("waste") == ["5 of spades", "9 of spades"]
    player.button("Keep my moves").click()
    expect(player["moves"]).to_have_text("2")


def test_one_of_spiders_copies_is_corrected_wherever_it_lies(player):
    deal, _, _ = known_win("spider1")
    player.paste(format_deal(deal).removesuffix("5s Js\n") + "?? ??")
    player.press("d")
    player["correct"].click()
    player.press("2", "s")
    copies = player["reveal-picker"].get_by_role("button")
    expect(copies).to_have_count(8)
    player.button("Card 1 of column 2").click()
    player.press("8", "s")
    expect(player["reveal-title"]).to_contain_text("has been named. Which is really the 2")
    player.button("In the stock").first.click()
    expect(player["message"]).to_contain_text("have changed places")
    expect(player["moves"]).to_have_text("1")
    assert kept_deal(player).columns[1][0] == Card.parse("8s")


def test_the_editor_keeps_its_cards_and_shows_its_errors_on_a_phone(sit_down):
    player = sit_down(viewport=PHONE)
    player.visit(game="klondike1")
    player["edit"].click()
    expect(player["editor-left"]).to_contain_text("52 cards left")
    player.page.keyboard.type("5d 6s")
    player.page.reload()
    player.points()
    player["edit"].click()
    for variant, left in ("klondike3", 50), ("pyramid", 52), ("klondike1", 50):
        player["editor-variant"].select_option(variant)
        expect(player["editor-left"]).to_contain_text(f"{left} cards left")
    player["editor-blank"].click()
    expect(player["editor-left"]).to_contain_text("52 cards left")
    player["editor-restore"].click()
    player.page.keyboard.type("5d")
    player["editor"].evaluate("dialog => dialog.scrollTo(0, 0)")
    problem = player["editor"].get_by_role("alert")
    expect(problem).to_contain_text("5d appears twice")
    expect(problem).to_be_in_viewport(ratio=1)


def test_a_screenshot_fills_the_editor_and_its_doubts_must_be_settled(player, monkeypatch):
    def with_a_doubt(*arguments):
        reading = read_picture(*arguments)
        doubt = vision.Doubt("it could be another", reading.pile("column", 2)[0].visible)
        return replace(reading, doubts=(doubt,))

    read_picture = vision.read_picture
    monkeypatch.setattr(vision, "read_picture", with_a_doubt)
    player.visit(game="klondike3", deal=1)
    column, picture = player.pile(3), player.page.screenshot()
    player["edit"].click()
    player["editor"].get_by_label("Goal").fill("Play 3 Fives to the Foundation")
    player.drop(picture, "image/png", event="paste")
    expect(player["editor-left"]).to_contain_text("45 cards left")
    marked = player["editor-board"].locator(".doubtful")
    expect(marked).to_have_attribute("aria-label", f"column 3, card 3: {column[-1]}, in doubt")
    player.button("Put on the table").click()
    expect(player["editor"].get_by_role("alert")).to_contain_text("Settle the marked cards")
    player.button("They are right").click()
    player.button("Put on the table").click()
    expect(player["editor"]).to_be_hidden()
    expect(player["variant"]).to_have_text("Klondike, draw 3")
    expect(player["goal"]).to_have_text("Play 3 Fives to the Foundation: 0 of 3")
    assert player.pile(3) == column


def test_a_screenshot_that_cannot_be_read_is_told_why(player, monkeypatch):
    player.visit()
    problem = player["editor"].get_by_role("alert")
    player.drop("x", "image/png", copies=20_000_001)
    expect(problem).to_contain_text("at most 20 MB")
    player.drop("x", "image/png", copies=3_000_000)
    expect(problem).to_contain_text("not a picture")
    monkeypatch.delattr(capture, "vision")
    monkeypatch.setitem(sys.modules, "solvitaire.capture.vision", None)
    player.drop("x", "image/png")
    expect(problem).to_contain_text('pip install ".[capture]"')
