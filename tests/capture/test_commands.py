"""`capture watch`, and what `capture run` refuses."""

import signal

import pytest

from solvitaire.capture import vision
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting
from tests.shell import invoke, started
from tests.stores import stored_rows


def test_watch_solves_each_new_screenshot_and_outlives_a_bad_one(tmp_path):
    (folder := tmp_path / "shots").mkdir()
    deal = shuffled(Variant.FREECELL, 7)
    vision.save_picture(folder / "old.png", Painting(shuffled(Variant.FREECELL, 8)).picture)
    with started(
        "capture", "watch", folder, "--out", tmp_path / "games", "-j", 1, "--memory", "200M"
    ) as watch:
        assert "Watching" in watch.stderr.readline()
        (folder / "notes.png").write_text("no picture")
        assert "not a picture" in watch.stderr.readline()
        vision.save_picture(folder / "new.png", Painting(deal).picture)
        assert any(line.startswith("Solved") for line in watch.stdout)
        watch.send_signal(signal.SIGINT)
        assert watch.wait() == 0
    assert [game.deal() for game in stored_rows(tmp_path / "games")] == [deal]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "there is no screen"),
        (["--profile", "mine"], "one of aisleriot, msc, table"),
        (["--abort-key", "panic"], "'panic' is not a key"),
        (["--goal", "fun"], "goal"),
        (["--deals", "many"], "deals"),
        (["--games", "0"], "--games"),
        (["--delay", "-1"], "--delay"),
    ],
)
def test_run_refuses_with_the_cause(monkeypatch, flags, cause):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = invoke("capture", "run", *flags)
    assert result.exit_code == 2
    assert cause in result.stderr
