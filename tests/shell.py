"""Runs the `solvitaire` command as its users do, and has deals whose fate is known."""

import json
import os
import pty
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner

from solvitaire import Variant, format_deal, shuffled
from solvitaire.cli import main

SOLVITAIRE = str(Path(sys.executable).with_name("solvitaire"))
PATIENCE = 600
"""Seconds. A first run has to compile."""

ENDLESS = shuffled(Variant.SPIDER2, 1)
"""Soon won, but `--improve` finds no proof in any time that a test will wait."""


def freecell(*numbers):
    return "---\n".join(format_deal(shuffled(Variant.FREECELL, number)) for number in numbers)


def invoke(*arguments):
    """In this process, which is quicker."""
    runner = CliRunner(env={"SOLVITAIRE_BROKER": None})
    return runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@contextmanager
def started(*arguments, **options):
    """The real command, in a process group of its own, as a shell starts it."""
    environment = {key: value for key, value in os.environ.items() if key != "SOLVITAIRE_BROKER"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [SOLVITAIRE, *map(str, arguments)],
        **pipes | options,
        text=True,
        env=environment | {"TERM": "xterm", "COLUMNS": "100"},
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Terminal:
    def __init__(self):
        self._screen, self.device = pty.openpty()
        self.text = ""

    def press(self, keys):
        os.write(self._screen, keys.encode())

    def wait_for(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text:
            assert time.monotonic() < deadline, f"no {words!r} in {self.text[-2000:]!r}"
            if select.select([self._screen], [], [], 1)[0]:
                self.text += os.read(self._screen, 65536).decode(errors="replace")

    def close(self):
        os.close(self._screen)
        os.close(self.device)
