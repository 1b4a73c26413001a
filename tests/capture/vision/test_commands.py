"""`capture read` and `capture calibrate`."""

import os
import pty
import re
import subprocess
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner
from PIL import Image

from solvitaire.capture import vision
from solvitaire.cli import main
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import UNKNOWN, Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting, blot_suit
from tools.cluster.processes import BIN

FREECELL = shuffled(Variant.FREECELL, 7)


def capture(*arguments, typed=None):
    return CliRunner().invoke(main, ["capture", *map(str, arguments)], typed, catch_exceptions=False)


@pytest.fixture
def shot(tmp_path):
    vision.save_picture(path := tmp_path / "spiel 一.png", Painting(FREECELL).picture)
    return path


@pytest.mark.parametrize(
    ("suffix", "mode"), [("png", "RGBA"), ("png", "P"), ("jpg", "RGB"), ("bmp", "RGB"), ("webp", "RGB")]
)
def test_prints_a_card_file(shot, suffix, mode):
    with Image.open(shot) as image:
        image.convert(mode, palette=Image.Palette.ADAPTIVE).save(saved := shot.with_suffix(f".{suffix}"))
    deal = parse_deal(capture("read", saved).stdout)
    assert (deal, deal.name) == (FREECELL, "spiel 一")


def test_says_what_it_assumed(shot):
    vision.save_picture(shot, Painting(shuffled(Variant.KLONDIKE3, 1)).picture)
    assert capture("read", shot).stdout.startswith("# the picture does not tell the draw count")
    told = capture("read", shot, "--game", "Klondike 3").stdout
    assert "#" not in told
    assert parse_deal(told).variant is Variant.KLONDIKE3


@pytest.mark.parametrize("suits", [1, 2])
def test_says_how_many_suits_it_assumed(shot, suits):
    vision.save_picture(shot, Painting(shuffled(Variant(f"spider{suits}"), 1)).picture)
    assert f"number of suits: {suits} is assumed" in capture("read", shot).stdout
    told = capture("read", shot, "--game", f"spider{suits}").stdout
    assert "#" not in told
    assert parse_deal(told).variant.number == suits


@pytest.fixture
def twins(shot, tmp_path, monkeypatch):
    """The places of two covered cards of one rank and colour, whose suits are gone from the screenshot."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    painting = Painting(FREECELL)
    covered = {card: spot for spot, card in painting.cards.items() if spot.depth < 5}
    club = next(card for card in covered if card.suit == "c" and card._replace(suit="s") in covered)
    spots = sorted((covered[club], covered[club._replace(suit="s")]))
    for spot in spots:
        blot_suit(painting, spot)
    vision.save_picture(shot, painting.picture)
    return {spot: painting.cards[spot] for spot in spots}


def test_doubts_can_be_marked(shot, twins):
    assert "--doubts mark" in capture("read", shot).stderr
    result = capture("read", shot, "--doubts", "mark")
    assert result.exit_code == 1
    wanted = tuple(
        tuple(UNKNOWN if card in twins.values() else card for card in column) for column in FREECELL.columns
    )
    assert parse_deal(result.stdout).columns == wanted
    for spot in twins:
        named = re.search(rf"# in doubt: {spot} could be (\w+) or (\w+)\n", result.stdout).groups()
        assert set(named) == set(map(str, twins.values()))


def test_an_answer_settles_the_other_card_too(shot, twins):
    first, _ = twins.values()
    result = capture("read", shot, "--doubts", "ask", typed=f"zz\n{str(first).upper()}\n")
    assert "'zz' is not a card" in result.stderr
    assert (result.exit_code, parse_deal(result.stdout)) == (0, FREECELL)


@pytest.mark.parametrize("typed", ["??\n??\n", f"{FREECELL.columns[0][-1]}\n??\n??\n", ""])
def test_no_answer_or_an_impossible_one_leaves_the_doubt(shot, twins, typed):
    assert capture("read", shot, "--doubts", "ask", typed=typed).exit_code == 1


def test_asks_in_a_terminal_and_prints_only_cards_to_a_pipe(shot, twins, tmp_path):
    keyboard, terminal = pty.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal):  # noqa: PTH123
        keys.write(f"{next(iter(twins.values()))}\n".encode())
        command = [BIN / "solvitaire", "capture", "read", shot, "--marked", tmp_path / "marked.png"]
        printed = subprocess.check_output(command, stdin=terminal, stderr=terminal, text=True, timeout=300)
        assert b"What is in column" in os.read(keyboard, 4096)
    assert parse_deal(printed) == FREECELL


def test_a_doubt_prints_no_cards_and_saves_a_marked_picture(shot, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    picture = vision.load_picture(shot)
    vision.save_picture(shot, cv2.rectangle(picture, (280, 330, 120, 250), (50, 40, 30), cv2.FILLED))
    result = capture("read", shot)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "column 3" in result.stderr
    assert vision.load_picture(Path(re.search(r"picture is (.*)", result.stderr)[1])).shape == picture.shape


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(b""), "not a picture"),
        (lambda path: path.write_text("game: freecell"), "not a picture"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: Image.new("1", (9000, 9000)).save(path), "more than 64,000,000 pixels"),
        (lambda path: Image.new("RGB", (800, 600), "green").save(path), "no game"),
    ],
)
def test_a_bad_file_gets_its_cause(shot, spoil, cause):
    spoil(shot)
    result = capture("read", shot)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_screenshot_is_never_overwritten(shot):
    before = shot.read_bytes()
    assert capture("read", shot, "--marked", shot).exit_code == 2
    assert shot.read_bytes() == before


def test_calibrate(shot):
    assert "another deal" in capture("calibrate", shot, "--deal", 8).stderr
    assert "name" in capture("calibrate", shot, "--deal", 7, "--name", "../up").stderr
    assert vision.load_themes() == []
    saved = Path(capture("calibrate", shot, "--deal", 7).stdout.partition(" as ")[2].strip())
    assert parse_deal(capture("read", shot).stdout) == FREECELL
    saved.write_bytes(b"broken")
    assert "calibrate again" in capture("read", shot).stderr
