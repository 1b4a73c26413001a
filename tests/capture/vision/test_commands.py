"""`capture read` and `capture calibrate`."""

import re
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner
from PIL import Image

from solvitaire.capture import vision
from solvitaire.cli import main
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting

FREECELL = shuffled(Variant.FREECELL, 7)


def capture(*arguments):
    return CliRunner().invoke(main, ["capture", *map(str, arguments)], catch_exceptions=False)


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
