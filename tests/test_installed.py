"""The project as it is once installed, far from its checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shell import PATIENCE

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")
PROGRAMS = Path("venv/bin")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in [key for key in os.environ if key.startswith(("PYTHON", "SOLVITAIRE"))]:
        monkeypatch.delenv(key)
    monkeypatch.setenv("SOLVITAIRE_CACHE", str(tmp_path / "cache"))


def run(*command, stdin=""):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done


def install(source):
    """With no extras, and checks that both commands start."""
    run(UV, "venv", "--python", sys.executable, "venv")
    run(UV, "pip", "install", "--python", PROGRAMS / "python", "-c", ROOT / "requirements-dev.txt", source)
    assert "regress" in run(PROGRAMS / "solvitaire", "--help").stdout
    assert "--broker" in run(PROGRAMS / "solvitaire-worker", "--help").stdout


def test_a_wheel_solves_and_compiles_only_once():
    run(UV, "build", "--wheel", "--out-dir", "dist", ROOT)
    install(*Path().glob("dist/*.whl"))
    cards = run(PROGRAMS / "solvitaire", "deal", "tripeaks", "1").stdout
    first, second = (
        run(PROGRAMS / "solvitaire", "solve", "-", "--json", "--force", stdin=cards) for _ in "12"
    )
    assert json.loads(first.stdout)["result"] == json.loads(second.stdout)["result"] == "solved"
    assert (first.stderr, second.stderr) == ("Compiling the tripeaks solver. This happens only once.\n", "")
    assert not run(PROGRAMS / "solvitaire", "solve", "-", "--strategy", "credit", stdin=cards).stderr
    assert "tripeaks-00001" in run(PROGRAMS / "solvitaire", "report", "--format", "html").stdout
    count_dailies = "from solvitaire.ui.web.dailies import all_dailies; print(len(all_dailies()))"
    assert run(PROGRAMS / "python", "-c", count_dailies).stdout == "305\n"


def test_a_git_url_installs_the_last_commit():
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
    install(f"git+{ROOT.as_uri()}@{commit}")
    assert "1: Jd Kd 2s 4c 3s 6d 6s" in run(PROGRAMS / "solvitaire", "deal", "freecell", "1").stdout
