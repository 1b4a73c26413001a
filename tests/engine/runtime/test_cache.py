"""The kernel cache, as fresh processes see it, with one tiny kernel in a copy of the package."""

import os
import platform
import re
import shutil
import subprocess
import sys

import numba
import pytest

from solvitaire.engine.encoded_deal import encode_deal
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime import cache

PROBE = """
from solvitaire.engine.runtime.jit import blank, kernel, loader, record
from solvitaire.rules.games.spider import POINTS

SUIT = POINTS["suit"]


@kernel
def points(board):
    return board.lifted + SUIT


loader.set(lambda load: load(lambda: print("announced")))
print(points(blank(record(lifted="i8"))), "loaded" if points.stats.cache_hits else "compiled")
"""


def run(home, cache_folder="cache", program=("-m", "solvitaire.engine.probe")):
    environment = os.environ | {"SOLVITAIRE_CACHE": str(home / cache_folder)}
    command = [sys.executable, "-B", *program]
    return subprocess.check_output(command, cwd=home, env=environment, text=True).split()


@pytest.fixture(scope="module")
def first_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("first")
    shutil.copytree(cache.PACKAGE, home / "solvitaire", ignore=shutil.ignore_patterns("capture", "ui"))
    (home / "solvitaire/engine/probe.py").write_text(PROBE)
    assert run(home) == ["announced", "100", "compiled"]
    return home


@pytest.fixture
def home(first_home, tmp_path):
    """The install and its filled cache, in another place."""
    return shutil.copytree(first_home, tmp_path / "moved")


def test_a_moved_install_finds_its_moved_cache(home):
    assert run(home) == ["100", "loaded"]


def test_an_edit_of_the_rules_reaches_the_kernels(home):
    rules = home / "solvitaire/rules/games/spider.py"
    rules.write_text(rules.read_text().replace('"suit": 100', '"suit": 1000'))
    assert run(home) == ["announced", "1000", "compiled"]


def test_a_damaged_file_heals(home):
    (file,) = home.glob("cache/**/*.kernel")
    file.write_bytes(file.read_bytes()[:200])
    assert run(home) == ["announced", "100", "compiled"]
    assert run(home) == ["100", "loaded"]


def test_kernels_run_with_a_cache_that_cannot_be_written(home):
    (home / "file").touch()  # Not even root can make a folder under it.
    assert run(home, "file/cache") == ["announced", "100", "compiled"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?", lambda data: bytes(len(data))],
    ids=["emptied", "cut", "changed", "zeroed"],
)
def test_any_damage_counts_as_a_miss(damage, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)
    cache.save("name", b"code")
    assert cache.load("name") == b"code"
    (tmp_path / "name").write_bytes(damage((tmp_path / "name").read_bytes()))
    assert cache.load("name") is None


def test_the_key_covers_the_engine_and_the_processor_but_not_the_command_line(home, monkeypatch):
    package = home / "solvitaire"
    first = cache.fingerprints(package)[""]
    (package / "cli/new.py").write_text("x = 1")
    assert cache.fingerprints(package)[""] == first
    (package / "engine/games/new.py").write_text("x = 1")
    second = cache.fingerprints(package)[""]
    monkeypatch.setattr(cache, "processor", lambda: ("another",))
    assert len({first, second, cache.fingerprints(package)[""]}) == 3


@pytest.mark.parametrize("file", ["games/spider/moves.py", "check/spider.py"])
def test_an_edit_of_one_game_changes_only_its_key(home, file):
    package = home / "solvitaire"
    before = cache.fingerprints(package)
    (package / "engine" / file).write_text("x = 1")
    assert [game for game, key in cache.fingerprints(package).items() if key != before[game]] == ["spider"]


def test_a_kernel_has_the_key_of_each_game_whose_records_it_takes(monkeypatch):
    monkeypatch.setattr(cache, "_records", set())
    cache.add_record("Record(spider)", ["solvitaire.engine.games.spider.moves"])
    signatures = ["(Beam(Record(spider), int64),)", "(Record(other),)"]
    before = [cache.file_name(run, signature) for signature in signatures]
    monkeypatch.setitem(cache._FINGERPRINTS, "spider", "edited")
    assert [cache.file_name(run, signature) in before for signature in signatures] == [False, True]


def test_nothing_in_the_engine_imports_another_games_code():
    for source in (cache.PACKAGE / "engine").rglob("*.py"):
        own = cache.game_of(".".join(source.relative_to(cache.PACKAGE.parent).with_suffix("").parts))
        imports = re.findall(r"from (solvitaire\S+) import (\([^)]*|.*)", source.read_text("utf-8"))
        modules = [f"{module}.{name}" for module, names in imports for name in re.findall(r"\w+", names)]
        assert set(map(cache.game_of, modules)) <= {"", own}, source


ON_ANOTHER_CPU = """
import runpy
import llvmlite.binding as llvm
features = llvm.get_host_cpu_features()
features.clear()
llvm.get_host_cpu_name, llvm.get_host_cpu_features = lambda: "generic", lambda: features
runpy.run_module("solvitaire.engine.probe", run_name="__main__")
"""


def test_a_cache_for_the_docker_images_cpu_level_is_found_on_another_cpu(home, monkeypatch):
    dockerfile = (cache.PACKAGE.parent / "deploy/Dockerfile").read_text()
    stage = "amd64" if platform.machine().lower() in ("x86_64", "amd64") else "arm64"
    for setting in re.search(f"AS base-{stage}\nENV (.*)", dockerfile)[1].split():
        monkeypatch.setenv(*setting.split("="))
    assert run(home) == ["announced", "100", "compiled"]
    assert run(home, program=("-c", ON_ANOTHER_CPU)) == ["100", "loaded"]


def test_a_change_to_a_game_renames_the_shared_kernels_that_take_its_record(monkeypatch):
    plan_for("pyramid")
    signature = (numba.from_dtype(plan_for("tripeaks").encoding.game), numba.int64)
    before = cache.file_name(encode_deal.py_func, signature)
    monkeypatch.setitem(cache._FINGERPRINTS, "pyramid", "changed")
    assert cache.file_name(encode_deal.py_func, signature) == before
    monkeypatch.setitem(cache._FINGERPRINTS, "tripeaks", "changed")
    assert cache.file_name(encode_deal.py_func, signature) != before
