"""The node plays whole challenges with the `msc` profile, in a mock of the game."""

import re
from dataclasses import replace

import pytest

from solvitaire.capture.playing import Adviser, CaptureNode
from solvitaire.capture.status import Status
from solvitaire.capture.vision import Box, read_picture
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Goal, InvalidDeal, Variant, parse_move, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.moves import DEAL, DRAW
from solvitaire.rules.results import Verdict
from tests.capture.mock_game import STYLE, MockGame, node_options, play
from tests.capture.mock_window import Button, MockDialog

EMPTY_ROWS = "".join(f"{row}: {'-- ' * row}\n" for row in range(3, 8))
CLEARABLE = f"game: pyramid\n1: Kh\n2: 6c 7d\n{EMPTY_ROWS}"
BLOCKED = f"game: pyramid\n1: 8s\n2: 5c 4d\n{EMPTY_ROWS}stock: 9h\nredeals: 0"
NEXT_BOARD = shuffled(Variant.PYRAMID, 1).board


def series(first, goal, deals):
    return replace(parse_deal(first), goal=Goal.parse(goal), deals=deals, later_boards=(NEXT_BOARD,))


def assert_met(game, stored):
    [row] = stored
    assert game.position.goal_met
    assert replay(row.deal(), row.result().moves).goal_met


def test_a_cleared_board_brings_the_next_and_new_is_never_pressed(tmp_path):
    game = MockGame(series(CLEARABLE, "2 kings", 1), sentence="Clear 2 Kings in 1 deal(s)")

    def interrupt():
        if len(game.positions) == 2:
            game.show("Want a Boost?", buttons=["Continue", "No thanks"])
        elif len(game.positions) == 3:
            game.show("Silver badge earned!", buttons=["Close"])

    game.after_move = interrupt
    stored, notices = play(game, tmp_path)
    assert_met(game, stored)
    assert game.position.board_number == 2
    assert set(game.pressed) - {"Draw"} == {"No thanks", "Close"}
    assert "Goal: 2 kings, in 1 deal" in notices
    assert "Board 2. Goal now: 1 king" in notices


def test_new_is_not_pressed_after_a_cleared_board_although_no_challenge_can_be_read(tmp_path):
    game = MockGame(series(CLEARABLE, "2 boards", 1))
    game.texts = list
    with CaptureNode(node_options(tmp_path), Status(), game) as node:
        game.after_move = lambda: len(game.positions) > 3 and node.guard.stop("the second board is begun")
        games = node.games(None)
        assert next(games).verdict is Verdict.SOLVED
        assert next(games).deal().rows == NEXT_BOARD.rows
    assert set(game.pressed) <= {"Draw"}


@pytest.mark.parametrize("late_deal", [False, True])
def test_a_blocked_board_is_given_up_in_spanish_where_deal_and_draw_are_one_word(tmp_path, late_deal):
    deal = series(BLOCKED, "1 king", 2)
    game = MockGame(deal, "es", sentence="Un texto", late_deal=late_deal)
    stored, _ = play(game, tmp_path, rules={"goal": deal.goal})
    assert_met(game, stored)
    assert game.pressed.count("Deal") == 1
    assert DEAL in stored[0].result().moves


def test_a_card_that_no_more_moves_covers_is_guessed_and_the_board_given_up(tmp_path):
    rows = "1: 9c -- --\n2: 5d -- -- -- -- --\n3:" + " --" * 9 + "\n4:" + " --" * 10
    first = parse_deal(f"game: tripeaks\n{rows}\nwaste: 4s\ngoal: 2 fives\ndeals: 2")
    deal = replace(first, later_boards=(shuffled(Variant.TRIPEAKS, 23).board,))
    game = MockGame(deal, "it", sentence="Clear 2 Fives in 2 deals")

    def no_more_moves():
        if game.position.legal_moves() == [DEAL]:
            game.show(
                "No more moves!", buttons={"Undo Last Move": game.undo, "Deal (%0)": lambda: game.play(DEAL)}
            )

    game.after_move = no_more_moves
    stored, notices = play(game, tmp_path, game=Variant.TRIPEAKS)
    assert_met(game, stored)
    assert "A dialog covers the new card" in notices
    assert [name for name in game.pressed if name not in ("Draw", "Retry", "Ok")] == [
        "Undo Last Move",
        "Deal (%0)",
    ]


def test_a_dialog_that_covers_only_the_draw_button_is_not_clicked_through(tmp_path):
    game = MockGame(series(BLOCKED, "1 king", 2), sentence="Clear 1 King in 2 deals")
    options = node_options(tmp_path, game=Variant.PYRAMID)
    with CaptureNode(options, Status(), game) as node:
        node.table.begin_game(game.position.as_deal())
        draw = next(button.box for button in game.buttons() if button.name == "Draw")
        buttons = [Button("Continue", draw), Button("No thanks", Box(700, 100, 80, 30))]
        game.dialogs.append(
            MockDialog(("Want a Boost?",), buttons, Box(draw.x + 15, draw.y, 20, draw.height))
        )
        node.table.play(DRAW)
    assert game.pressed == ["No thanks", "Draw"]


def test_a_goal_in_another_language_is_not_guessed(tmp_path):
    game = MockGame(series(CLEARABLE, "2 kings", 1), "de", sentence="Ein Text")
    with pytest.raises(InvalidDeal, match="its goal cannot be read; give it with --goal"):
        play(game, tmp_path)
    assert game.pressed == []


def test_a_lost_challenge_is_tried_again(tmp_path):
    game = MockGame(series(CLEARABLE, "1 king", 1), "fr", sentence="Clear 1 King")

    def time_out():
        game.after_move = lambda: None
        game.show("Time's up!", buttons={"New Game": None, "Retry": game.retry})

    game.after_move = time_out
    stored, notices = play(game, tmp_path)
    assert_met(game, stored)
    assert set(game.pressed) <= {"Retry", "Ok"}
    assert "the program shows a loss" in notices


def test_it_says_so_when_the_game_keeps_going_otherwise_than_planned(tmp_path):
    game = MockGame(series(CLEARABLE, "1 king", 1), sentence="Clear 1 King")
    play_move, slips = game.play, [1, 2, 3]
    game.play = lambda move: (
        game.undo() if len(game.positions) == 2 and slips and slips.pop() else play_move(move)
    )
    stored, notices = play(game, tmp_path, game=Variant.PYRAMID)
    assert_met(game, stored)
    assert "otherwise than planned 3 times. This time, remove Kh did not lead where it should" in notices


def test_klondike_is_played_on_from_the_middle(tmp_path):
    """The draw count and the size of the stock are found by drawing."""
    deal = shuffled(Variant.KLONDIKE3, 1).with_options(goal=Goal.parse("Ac"))
    game = MockGame(deal, sentence="Play the A\U000f0001 to the Foundation", moves=[DRAW] * 6)
    stored, _ = play(game, tmp_path)
    assert_met(game, stored)
    begun = stored[0].deal()
    assert (begun.variant, len(begun.stock), len(begun.waste)) == (Variant.KLONDIKE3, 6, 18)
    assert "Retry" not in game.pressed


def test_face_down_cards_too_thin_to_count_are_known_from_the_moves(tmp_path):
    deal = shuffled(Variant.KLONDIKE3, 1).with_options(goal=Goal.parse("Ah"))
    game = MockGame(deal, style=replace(STYLE, back_step=0.025))
    assert read_picture(game.table()).face_down != deal.face_down
    stored, _ = play(game, tmp_path, game=deal.variant, rules={"goal": deal.goal})
    assert_met(game, stored)
    assert stored[0].deal().face_down == deal.face_down


def test_advice_goes_on_to_the_next_board(tmp_path):
    game = MockGame(series(CLEARABLE, "2 kings", 1), sentence="Clear 2 Kings in 1 deal")
    lines = []
    with Adviser(node_options(tmp_path, game=Variant.PYRAMID), Status(), game) as adviser:
        for line in adviser.advice():
            lines.append(" ".join(line.split()))
            if game.position.board_number == 2:
                break
            game.play(parse_move(re.match(r"(.*?) +\d+ moves? to", line)[1]))
    assert lines == [
        "remove 6c 7d 2 moves to the next board",
        "remove Kh 1 move to the next board",
        "remove Ks 1 move to the goal",
    ]
    assert game.pressed == []
