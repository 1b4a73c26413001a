import subprocess
from pathlib import Path

import pytest

from tests.shell import SOLVITAIRE, freecell, invoke, started


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "deal freecell 1",
        "deal freecell 1-1000",
        "solve one.cards",
        "solve one.cards --json",
        "report",
        "regress one.cards --update --jobs 1",
        "console",
    ],
)
def test_a_full_standard_output_is_a_message_and_status_2(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.cards").write_text(freecell(1))
    invoke("solve", "one.cards")
    with Path("/dev/full").open("w") as full, started(*command.split(), stdout=full) as process:
        _, errors = process.communicate("help\n")
    assert (process.returncode, errors) == (2, "Error: cannot write the output: No space left on device\n")


@pytest.mark.parametrize("suffix", ["c", "-worker"])
def test_so_it_is_in_the_other_programs(suffix):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([SOLVITAIRE + suffix, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "cannot write the output" in done.stderr
