"""The console as a process of its own: driven through pipes, and at a terminal."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from solvitaire import Variant, format_deal, shuffled
from solvitaire.grades import Grade, numbers
from solvitaire.rules import parse_move, replay
from solvitaire.ui.console.command_list import COMMANDS
from tests.shell import ENDLESS, PATIENCE, SOLVITAIRE, Terminal, invoke, started

SMALL = "--jobs", "1", "--memory", "300M", "--time-limit", PATIENCE


def ask(process, command):
    """The lines of one answer. It hangs unless the console flushes them."""
    print(command, file=process.stdin, flush=True)
    lines = []
    for line in process.stdout:
        lines.append(line.rstrip("\n"))
        if line.startswith(("ok", "error")):
            return lines
    raise AssertionError(process.stderr.read())


@pytest.mark.parametrize("variant", Variant)
def test_a_script_plays_a_whole_game(variant):
    number = numbers(variant, Grade.EASY)[0]
    with started("console", *SMALL) as console:
        for command in "mode play", f"version {variant}", f"difficulty seed {number}", "deal", "solve":
            assert ask(console, command)[-1].startswith("ok")
        *cards, _ = ask(console, "cards")
        *first, _ = ask(console, "step 3")
        *rest, end = ask(console, "run")
        assert ask(console, "list mine.txt") == ["ok: wrote mine.txt"]
        console.stdin.close()
        assert console.wait() == 0
    dealt = invoke("deal", variant, number).stdout
    assert cards == dealt.splitlines()
    assert len(first) == 3
    assert replay(shuffled(variant, number), [parse_move(line[5:]) for line in first + rest]).won
    assert end.endswith(", won")
    Path("mine.cards").write_text(dealt)
    assert invoke("verify", "mine.cards", "mine.txt").exit_code == 0


def test_solvitairec_reads_a_script_as_windows_saves_it_and_survives_any_bytes():
    script = b"\xef\xbb\xbfVERSION Spider 2\r\n\xff\x00\x1b[2J\r\n" + b"x" * 1_000_000 + b"\r\nreset"
    done = subprocess.run([f"{SOLVITAIRE}c"], input=script, capture_output=True, timeout=PATIENCE)
    version, noise, long, reset = done.stdout.decode().splitlines()
    assert (version, reset) == ("ok: version spider 2", "ok: no game")
    assert "is not a command" in noise
    assert noise.isprintable()
    assert long.startswith("error: the line is longer than")
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_empty_line_lists_the_commands():
    with started("console") as console:
        assert [line.split()[0] for line in ask(console, "")] == [*COMMANDS, "ok"]
        assert ask(console, "quit") == ["ok"]
        assert console.wait(PATIENCE) == 0


def test_broken_settings_are_named():
    Path("settings.json").write_text("{")
    done = invoke("console")
    assert done.exit_code == 2
    assert "settings.json" in done.stderr


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")  # Nothing here says where the cursor is.
    terminal = Terminal()
    yield terminal
    terminal.close()


def type_in(terminal, keys, answer):
    terminal.wait_for("solvitaire>")
    terminal.text = ""
    terminal.press(keys)
    terminal.wait_for(answer)
    seen, _, terminal.text = terminal.text.partition(answer)
    return seen


def test_a_terminal_has_colour_completion_and_history(terminal):
    Path("settings.json").write_text('{"playback_delay": 0}')
    with started("console", *SMALL, stdin=terminal.device, stdout=terminal.device) as console:
        type_in(terminal, "vers\t", "ion")
        terminal.text = "solvitaire>"
        type_in(terminal, " tripeaks\r", "\x1b[32mversion tripeaks")
        board = type_in(terminal, "deal\r", "goal clear")
        assert re.search(r"\x1b\[[\d;]*[39]1m *\w+[dh♦♥]", board)
        type_in(terminal, "solve\r", "solved in")
        type_in(terminal, "run\r", "won")
        type_in(terminal, "\x1b[A\r", "the game is over")
        type_in(terminal, "\x04", "\n")
        assert console.wait(PATIENCE) == 0
    assert "+version tripeaks" in Path("console-history").read_text()


def test_ctrl_c_ends_the_search_but_not_the_console(terminal):
    Path("long.cards").write_text(format_deal(ENDLESS))
    Path("settings.json").write_text('{"improve_seconds": 3600}')
    with started("console", *SMALL, stdin=terminal.device, stdout=terminal.device) as console:
        type_in(terminal, "readcards long.cards\r", "goal clear")
        type_in(terminal, "solve\r", "Ctrl-C stops")
        console.send_signal(signal.SIGINT)
        type_in(terminal, "show\r", "move 0 of")
        assert console.poll() is None
