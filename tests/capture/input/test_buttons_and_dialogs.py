"""Profiles, and their keys, buttons and pictures, in windows that are described to them."""

from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from solvitaire.capture.desktop import Element, Window
from solvitaire.capture.input import Controls
from solvitaire.capture.profiles import BadProfile, load_profile, profile_names
from solvitaire.capture.vision import Box, save_picture
from solvitaire.capture.window import Screenshot

BUTTON, BAR = Box(300, 300, 100, 40), Box(0, 560, 80, 40)
BACKGROUND = np.full((600, 800, 3), 60, np.uint8)


def controls(*elements, profile="msc", picture=BACKGROUND, dialog=None):
    pressed = []
    window = SimpleNamespace(
        screenshot=lambda: Screenshot(Box(0, 0, 800, 600), picture),
        dialog=lambda: dialog,
        tree=lambda: Element("", children=elements),
    )
    inputs = SimpleNamespace(
        click=lambda shot, point, target: pressed.append(point),
        press=lambda keys, target: pressed.append(keys),
    )
    return Controls(window, inputs, load_profile(profile)), pressed


def test_undo_is_the_button_or_else_the_key():
    for elements, expected in (([Element("Undo", box=BAR)], BAR.centre), ([], "ctrl+z")):
        it, pressed = controls(*elements)
        assert it.command("undo")
        assert pressed == [expected]


@pytest.mark.parametrize(("command", "key"), [("undo", "alt+u"), ("restart", "alt+r"), ("next", "alt+n")])
def test_a_dialog_gets_its_own_key_for_a_command(command, key):
    it, pressed = controls(profile="aisleriot", dialog=Window(2, "", "Sol", BUTTON, 1))
    assert not it.command(command)
    assert it.answer()
    assert pressed == [key]


@pytest.mark.parametrize("scale", [0.75, 1, 1.5])
def test_a_button_is_found_by_its_picture_at_any_scaling(tmp_path, scale):
    picture = BACKGROUND.copy()
    cv2.rectangle(picture, BUTTON, (230, 230, 230), cv2.FILLED)
    cv2.putText(picture, "Later", (310, 330), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (0, 0, 0), 2, cv2.LINE_AA)
    save_picture(tmp_path / "later.png", BUTTON.of(picture))
    (path := tmp_path / "mine.toml").write_text(
        "title = 'x'\n[[dialogs]]\nname = 'nag'\npicture = 'later.png'\npress = [{picture = 'later.png'}]"
    )
    assert controls(profile=str(path))[0].answer() is None
    it, pressed = controls(profile=str(path), picture=cv2.resize(picture, None, fx=scale, fy=scale))
    assert it.answer().dialog.name == "nag"
    assert np.abs(np.array(pressed) / scale - BUTTON.centre).max() < 8


def test_the_msc_profile_of_the_first_release_still_answers_its_warning():
    profile = str(Path(__file__).parents[2] / "compatibility/release_0_1/config/profiles/my-msc.toml")
    warning = Element("Are you sure? This counts as a loss.", box=BUTTON), Element("OK", box=BUTTON)
    it, pressed = controls(Element("Try Again", box=BAR), *warning, profile=profile)
    assert it.answer() is None
    assert it.command("restart")
    assert it.answer().dialog.name == "the warning"
    assert pressed == [BAR.centre, BUTTON.centre]


def test_a_label_is_plain_text_and_braces_are_too_where_there_are_no_labels(tmp_path):
    (path := tmp_path / "mine.toml").write_text("title = '{name}'\n[labels]\nname = ['a.(b)…']", "utf-8")
    assert [bool(load_profile(str(path)).title.fullmatch(text)) for text in ("A.(b) c", "axb")] == [
        True,
        False,
    ]
    path.write_text("title = '{name}'")
    assert load_profile(str(path)).title.fullmatch("{name}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_users_profile_goes_before_ours_however_it_was_saved(tmp_path, encoding):
    (folder := tmp_path / "settings" / "profiles").mkdir(parents=True)
    (folder / "msc.toml").write_bytes("title = 'Solitär'\r\n[timing]\r\nhold = 1\r\n".encode(encoding))
    assert load_profile("msc").title.fullmatch("SOLITÄR")
    assert all(map(load_profile, profile_names()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "title: Field required"),
        ("title = ", "not TOML"),
        ("title = '('", "not a regular expression"),
        ("title = 'x'\ntitel = 'y'", "titel"),
        ("title = 'x'\n[commands]\nundo = [{key = 'strg+z'}]", "'strg\\+z' is not a key"),
        ("title = 'x'\n[commands]\nundo = [{picture = 'gone.png'}]", "No such file"),
        ("title = 'x'\n[[dialogs]]\nname = 'y'", "just one of window, text, picture"),
        ("title = '{nmae}'\n[labels]\nname = ['x']", "there is no label 'nmae'"),
        ("title = 'x'\n[labels]\nname = []", "labels.name"),
        ("title = 'x'\n[timing]\nhold = -1", "timing.hold"),
    ],
)
def test_a_bad_profile_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadProfile, match=cause):
        load_profile(str(path))
