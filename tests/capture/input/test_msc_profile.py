"""What the `msc` profile presses, and what it never does, in mock windows with the real labels."""

from contextlib import closing

import pytest

from solvitaire.capture.input import AbortGuard, Controls, MouseAndKeys
from solvitaire.capture.profiles import Timing, load_profile
from solvitaire.capture.vision import Box
from solvitaire.capture.window import GameWindow
from tests.capture.mock_game import ENDS, RESETS
from tests.capture.mock_window import LANGUAGES, MockWindow

PROFILE = load_profile("msc")
COMMANDS = "undo", "restart", "deal", "new", "next"
WINS = "Congratulations!", "Great Job!", "Challenge complete!"
LOSSES = "Game Over!", "Challenge incomplete!", "Sorry! You're out of moves. …", "Time's up!"
BADGES = *(f"{metal} badge earned!" for metal in ("Bronze", "Silver", "Gold", "Diamond")), "Perfect!"


class Desk:
    """A mock window, and the controls on it."""

    def __init__(self, language, flat):
        self.window = MockWindow(language, flat=flat)
        self.guard = AbortGuard(self.window, "f8")
        self.reset()

    def reset(self, *bar):
        self.window.dialogs, self.window.pressed = [], []
        self.window.bar = dict.fromkeys(bar or ("New", "Undo Board", "Undo"))
        game = GameWindow(self.window, PROFILE)
        self.controls = Controls(game, MouseAndKeys(game, self.guard, Timing(hold=0)), PROFILE)

    def pressed(self, *texts, buttons, command=None):
        """All that is pressed when this dialog shows and the command is due, until the dialog has gone."""
        self.reset()
        self.window.show(*texts, buttons=buttons)
        if command:
            assert not self.controls.command(command)
        self.answer = self.controls.answer()
        return self.window.pressed


@pytest.fixture(params=[(language, flat) for language in LANGUAGES for flat in (False, True)], ids=str)
def desk(request):
    desk = Desk(*request.param)
    with closing(desk.guard):
        yield desk


def test_each_command_finds_its_button(desk):
    for command, button in (
        ("undo", "Undo"),
        ("restart", "Retry"),
        ("restart", "Undo Board"),
        ("deal", "Deal"),
        ("deal", "Deal (%0)"),
        ("new", "New"),
        ("new", "New Game"),
    ):
        desk.reset("Collect Reward", button, "Get Theme")
        assert desk.controls.command(command)
        assert desk.window.pressed == [button]


def test_undo_is_the_key_where_its_word_is_on_cancel_too(desk):
    desk.reset("Undo", "Cancel")
    desk.controls.command("undo")
    assert desk.window.pressed == ["ctrl+z" if desk.window.language in ("fr", "it") else "Undo"]


def test_draw_is_not_taken_for_deal(desk):
    desk.reset("Draw")
    draw = desk.window.buttons()[0].box
    assert desk.controls.lacks("deal", avoid=draw)
    desk.reset("Draw", "Deal")
    assert desk.controls.command("deal", avoid=draw)
    assert desk.window.pressed == ["Deal"]


@pytest.mark.parametrize(
    ("command", "button", "texts"),
    [
        ("restart", "Undo Board", ("Undo board", RESETS)),
        ("restart", "Retry", (ENDS,)),
        ("new", "New", (ENDS,)),
        ("new", "New", ("Start new game", "… counts as a loss …")),
    ],
)
def test_a_warning_is_accepted_once_its_command_has_been_given(desk, command, button, texts):
    desk.reset(button, "Undo")
    assert desk.controls.command(command)
    desk.window.show(*texts, buttons=["Cancel", "Ok"])
    assert not desk.controls.command(command)  # Given again, it must not click the dialog's title.
    assert desk.controls.answer().pressed
    assert not desk.controls.resume()
    assert desk.window.pressed == [button, "Ok"]


def test_a_warning_that_was_not_asked_for_is_cancelled(desk):
    for text in (RESETS, ENDS):
        for command in (None, *COMMANDS):
            assert desk.pressed(text, buttons=["Ok", "Cancel"], command=command) == ["Cancel"]


@pytest.mark.parametrize(
    ("text", "accept", "decline"),
    [
        ("Want a Boost?", "Continue", "No thanks"),
        ("Want a Boost?", "Give me a Wild Card", "No thanks"),
        ("Premium user bonus", "Give me an Extra Deal", "No thanks"),
        ("Do you want to use your Wild Card now?", "Yes", "No"),
        ("Want more coins?", "Go to Store", "Close"),
        ("An offer that is not known", "Continue", "No thanks"),
    ],
)
def test_every_offer_is_declined_whatever_is_due(desk, text, accept, decline):
    for command in (None, *COMMANDS):
        assert desk.pressed(text, buttons=[accept, decline], command=command) == [decline]


def test_an_offer_is_declined_although_it_shows_with_a_win_or_a_warning(desk):
    for other in (*WINS, ENDS, "Gold badge earned!", "No more moves!"):
        desk.reset()
        desk.controls.command("next")
        desk.window.show(other, "Want a Boost?", buttons=["Continue", "No thanks"])
        desk.controls.answer()
        assert desk.window.pressed == ["New", "No thanks"]


def test_nothing_is_pressed_in_an_advert_or_an_offer_that_cannot_be_declined(desk):
    for text in ("Today's challenge brought to you by:", "Want a Boost?", "Choose a Game"):
        for command in COMMANDS:
            assert desk.pressed(text, buttons=["Continue", "Skip", "Go to Store"], command=command) == []
            assert not desk.answer.pressed
            assert not desk.controls.dismiss()


def test_a_command_is_given_once_the_dialog_in_its_way_has_gone(desk):
    desk.pressed("Want a Boost?", buttons=["Continue", "No thanks"], command="undo")
    assert desk.controls.resume()
    assert desk.window.pressed == ["No thanks", "Undo"]


def test_a_win_is_known_and_left_only_for_the_next_game(desk):
    for text in WINS:
        assert desk.pressed(text, buttons=["Continue"], command="undo") == []
        assert desk.answer.dialog.ends == "won"
        assert desk.pressed(text, buttons=["Get Theme", "Continue"], command="next") == ["Continue"]


def test_a_loss_is_known_and_answered_by_the_command_that_is_due(desk):
    buttons = ["New Game", "Retry", "Undo Last Move"]
    for text in LOSSES:
        assert desk.pressed(text, buttons=buttons) == []
        assert desk.answer.dialog.ends == "lost"
        for command, button in zip(("new", "restart", "undo"), buttons, strict=True):
            assert desk.pressed(text, buttons=buttons, command=command) == [button]


def test_no_more_moves_is_answered_by_the_command_that_is_due(desk):
    buttons = ["New Game", "Deal (%0)", "Undo Last Move", "Undo Last Move"]
    for command, button in zip(("new", "deal", "undo", None), buttons, strict=True):
        assert desk.pressed("No more moves!", buttons=buttons, command=command) == [button]


def test_badges_and_other_notices_are_closed(desk):
    for text in (*BADGES, "You've earned a bonus!", "Network Error"):
        for button in ("Close", "Ok"):
            assert desk.pressed(text, buttons=["Get Theme", button]) == [button]
    assert desk.pressed("You've earned a bonus!", buttons=["Collect Reward"]) == ["Collect Reward"]


def test_a_badge_over_a_win_is_closed_by_its_own_button():
    desk = Desk("en", flat=False)
    with closing(desk.guard):
        desk.window.show("Great Job!", buttons=["Close"])
        desk.window.show("Gold badge earned!", buttons=["Ok"], box=Box(300, 100, 300, 200))
        desk.controls.answer()
    assert desk.window.pressed == ["Ok"]


def test_an_unknown_dialog_gets_close_and_never_escape(desk):
    for buttons, pressed in ((["Continue", "Yes", "Go to Store"], []), (["Continue", "Close"], ["Close"])):
        assert desk.pressed("Something new", buttons=buttons) == []
        desk.controls.dismiss()
        assert desk.window.pressed == pressed


def test_a_button_that_lies_in_an_advert_is_never_pressed(desk):
    for around in ("Advertisement", "AdControl", "Go Premium", "Only $1.99", "Werbung", "Publicité"):
        desk.reset()
        desk.window._flat = False
        desk.window.show(around, buttons=["Close", "New Game"])
        desk.window.bar = {}
        assert not (desk.controls.dismiss() or desk.controls.command("next"))
