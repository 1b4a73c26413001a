"""What earlier releases stored still opens. They wrote or shipped these files, so they never change."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

from solvitaire import Variant, parse_deal, shuffled
from solvitaire.capture import vision
from solvitaire.capture.profiles import load_profile
from solvitaire.regression.baseline import Budget, read_baseline
from solvitaire.settings import load_settings, update_settings
from solvitaire.store import open_store
from tests.capture.vision.painter import Painting
from tests.shell import invoke, json_lines
from tests.stores import stored_rows


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy, so that a migration cannot change the originals."""
    folder = shutil.copytree(Path(__file__).with_name("release_0_1"), tmp_path / "stored")
    monkeypatch.setenv("SOLVITAIRE_SETTINGS", str(folder / "config" / "settings.json"))
    return folder


def test_the_games_keep_their_answers(stored):
    store = open_store(stored / "games")
    answers = {row.name: (row.verdict, len(store.moves(row.deal())), row.score) for row in store.rows()}
    assert answers == {
        "freecell-00001": ("solved", 115, 0),
        "freecell-11982": ("unsolvable", 0, 0),
        "only-visible-cards": ("undecided", 1, 0),  # A reveal, which is searched again.
        "two-queens": ("solved", 2, 125),
        "last-suits": ("solved", 2, 698),
        "most-aces": ("solved", 3, 160),
        "streak": ("solved", 5, 10200),
    }


def test_every_solution_is_verified_and_reported(stored):
    solutions = sorted(stored.glob("games/*/solution_*"))
    assert len(solutions) >= 7
    for solution in solutions:
        done = invoke("verify", solution.with_name(solution.name.removeprefix("solution_")), solution)
        assert done.exit_code == 0 or "the file's result is 'unsolvable'" in done.output, done.output
    report = invoke("report", stored / "games", "--json")
    assert report.exit_code == 0, report.output
    assert sum(game["deals"] for game in json.loads(report.stdout)["games"]) == len(solutions)


def test_a_baseline_is_read_whole_and_compared_with(stored):
    baseline = read_baseline(stored / "corpus" / "mine.baseline")
    assert baseline.budget == Budget(nodes=500_000, improve_nodes=1_000, strategy="auto")
    assert {key: (each.verdict, each.moves, each.nodes) for key, each in baseline.records.items()} == {
        "cf7547f30ef0682f": ("solved", 96, 10061),
        "87d9f11c28a70c2b": ("solved", 86, 8922),
        "bbe202ae3fcb96b8": ("solved", 81, 8746),
    }
    tolerances = "--length-tolerance", 100, "--nodes-tolerance", 1000  # A later search may take another way.
    done = invoke("regress", stored / "corpus", "--jobs", 1, *tolerances)
    assert done.exit_code == 0, done.output


def test_settings_are_read_and_outlast_a_change(stored):
    saved = json.loads((stored / "config" / "settings.json").read_text())
    del saved["format"]
    assert saved.items() <= load_settings().model_dump().items()
    update_settings(gdi=False)
    assert (saved | {"gdi": False}).items() <= load_settings().model_dump().items()


@pytest.mark.parametrize("name", ["my-msc", "my-aisleriot", "my-table"])
def test_a_profile_is_found_by_name_and_keeps_every_value(stored, name):
    def plain(value):
        if isinstance(value, dict):
            return {getattr(key, "value", key): plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        text = value.pattern if isinstance(value, re.Pattern) else value
        return text.replace(", ", ",") if isinstance(text, str) else text

    written = tomllib.loads((stored / "config" / "profiles" / f"{name}.toml").read_text())
    assert plain(load_profile(name).model_dump(exclude_unset=True, by_alias=True)) == plain(written)


def test_a_theme_still_names_the_cards(stored):
    deal, theme = shuffled(Variant.FREECELL, 8), stored / "config" / "themes" / "my-cards.png"
    vision.save_picture(screenshot := stored / "screenshot.png", Painting(deal).picture)
    assert parse_deal(invoke("capture", "read", screenshot).stdout) == deal
    # With its suits in other rows the theme must mislead the reader, or it played no part above.
    picture = vision.load_picture(theme)
    vision.save_picture(theme, np.roll(picture, len(picture) // 4, axis=0))
    misled = invoke("capture", "read", screenshot)
    assert misled.exit_code == 1 or parse_deal(misled.stdout) != deal


def test_a_results_file_of_format_1_is_read_whole_and_added_to(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("release_0_2"), tmp_path / "stored")
    path, expected = folder / "results.sqlite", json_lines((folder / "results.jsonl").read_text())
    for line, stored in zip(json_lines(invoke("export", path).stdout), expected, strict=True):
        assert (stored | {"file": str(path)}).items() <= line.items()  # A release may add fields.
    assert invoke("verify", path).exit_code == 0
    assert {row.name: row.limits.nodes for row in stored_rows(path) if row.limits and row.limits.nodes} == {
        "tripeaks-00009": 2,
        "tripeaks-00011": 3,
    }
    done = invoke("solve", "--game", "tripeaks", "--numbers", "1-4", "-j", 1, "--json", "--out", path)
    assert ["stored" in line for line in json_lines(done.stdout)] == [True, True, True, False]
