"""Loading, watching and saving, and the board editor, in a real browser."""

from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from solvitaire.formats.cards import format_deal, parse_deal, read_deal
from solvitaire.formats.solutions import format_solution, read_solution
from solvitaire.rules import Card
from solvitaire.rules.results import Result, Verdict
from solvitaire.settings import update_settings
from tests.formats.peer_files import BOARD, TRIPEAKS
from tests.stores import save
from tests.tables import KLONDIKE, PYRAMID
from tests.ui.web.player import known_win, named


def solved(variant):
    deal, _, moves = known_win(variant)
    return deal, Result(verdict=Verdict.SOLVED, moves=moves)


def test_a_solution_is_loaded_stepped_through_scrubbed_and_played(player, tmp_path):
    deal, result = solved("freecell")
    first, count = result.moves[0], len(result.moves)
    (tmp_path / "cards").write_text(format_deal(deal))
    (tmp_path / "solution").write_text(format_solution(deal, result))
    update_settings(playback_delay=0.01)
    player.visit()
    player["open"].click()
    player["open-files"].set_input_files([tmp_path / "solution", tmp_path / "cards"])
    expect(player["playback-title"]).to_have_text(f"Move 0 of {count}")
    expect(player.page.locator(f"{named(first.card)}.from")).to_be_visible()
    expect(player["move-list"].locator("[aria-current]")).to_contain_text(f"column {first.source + 1} to")
    column = player.pile(first.source + 1)

    player["forward"].click()
    assert len(player.pile(first.source + 1)) < len(column)
    player["back"].click()
    assert player.pile(first.source + 1) == column
    player["move-list"].get_by_role("button").nth(5).click()
    expect(player["moves"]).to_have_text("5")
    player["slider"].fill(str(count - 6))
    expect(player["moves"]).to_have_text(str(count - 6))
    player["play"].click()
    expect(player["won"]).to_be_visible()


def test_a_bare_list_saved_as_utf16_opens_and_says_what_was_assumed(player, tmp_path):
    (tmp_path / "typed.txt").write_text("game: tripeaks\n" + TRIPEAKS, encoding="utf-16")
    player.visit()
    player["open"].click()
    player["open-files"].set_input_files([tmp_path / "typed.txt"])
    expect(player["name"]).to_have_text("typed.txt")
    expect(player["message"]).to_contain_text("first card drawn is Jh (with the line 'stock order: last'")


def test_the_games_folder_is_browsed_and_a_game_is_saved(player, tmp_path):
    deal, result = solved("tripeaks")
    name = "<img src=x onerror=alert(1)>"
    save(tmp_path / "games", replace(deal, name=name), result)
    player.visit()
    player["open"].click()
    player["saved-games"].get_by_role("button", name=name).click()
    expect(player["name"]).to_have_text(name)
    player["save"].click()
    saved = []
    for part in "cards", "solution":
        with player.page.expect_download() as download:
            player[f"save-{part}"].click()
        saved.append(Path(download.value.path()))
    assert read_deal(saved[0]) == deal
    assert read_solution(saved[1]).moves == result.moves


def test_dropped_and_pasted_files(sit_down):
    player = sit_down(permissions=["clipboard-read", "clipboard-write"])
    player.visit()
    player.drop(BOARD)
    expect(player["variant"]).to_have_text("FreeCell")

    player.page.evaluate("text => navigator.clipboard.writeText(text)", PYRAMID)
    player.page.keyboard.press("Control+v")
    expect(player["variant"]).to_have_text("Pyramid")

    problem = player["open-dialog"].get_by_role("alert")
    player.drop("x", copies=1_000_001)
    expect(problem).to_contain_text("at most 1 MB")
    player.drop(KLONDIKE.replace("game: klondike 1\n", ""))
    expect(problem).to_contain_text("choose the game above")
    expect(problem).not_to_contain_text("--game")
    expect(player["variant"]).to_have_text("Pyramid")
    player["open-game"].select_option("klondike3")
    expect(player["variant"]).to_have_text("Klondike, draw 3")


def test_a_board_is_entered_with_unseen_cards_which_are_named_as_they_turn_up(player):
    player.visit(game="klondike1")
    player["edit"].click()
    expect(player["editor-left"]).to_contain_text("52 cards left")
    player.page.keyboard.type("5d 6s 5d")
    expect(player["editor"].get_by_role("alert")).to_contain_text("5d appears twice")
    player.page.keyboard.press("Backspace")
    player.page.keyboard.type("Ah 10h Tc Qd")
    player["editor-picker"].get_by_role("button", name="king of spades").click()
    expect(player["editor-left"]).to_contain_text("45 cards left")
    player.page.get_by_role("button", name="Put on the table").click()
    expect(player["editor"]).to_be_hidden()

    player.click(named(Card.parse("Ah")), button="right")
    expect(player["reveal-title"]).to_contain_text("column 3")
    expect(player["reveal-picker"].get_by_role("button", name="5 of diamonds")).to_contain_class("used")
    player.page.keyboard.type("9c")
    player.page.get_by_role("button", name="Correct it").click()
    player["reveal-picker"].get_by_role("button", name="9 of spades").click()
    expect(player["reveal"]).to_be_hidden()
    assert player.pile(3) == ["face-down card", "9 of spades"]

    player["save"].click()
    with player.page.expect_download() as download:
        player["save-cards"].click()
    text = Path(download.value.path()).read_text()
    assert "1: 5d\n2: ?? | 6s\n3: ?? 9s | Ah\n" in text
    assert parse_deal(text).columns[6][-1] == Card.parse("Ks")
