"""A Windows PC under Wine, on which Solvitaire is installed as docs/windows.md says."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.capture.x_server import Screen
from tests.shell import PATIENCE
from tools.cluster.processes import BIN, wait_for

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PINS = ROOT / "requirements-dev.txt"
PYTHON_VERSION = "3.11"
PYTHON = r"C:\python\python.exe"
USER = "Игрок 1"
"""All that is installed lies in this user's folder, whose name has a space and is in no Western code page."""


class Program(subprocess.Popen):
    """A Windows program that runs until the test ends, with both its outputs in `output`."""

    def __init__(self, pc, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = ["wine", *map(str, command)]
        super().__init__(command, **pipes, cwd=pc.work, env=pc.env, start_new_session=True)
        pc.programs.append(self)
        self.output = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def expect(self, pattern):
        def found():
            ended = not self._reader.is_alive()
            match = re.search(pattern, self.output)
            assert match or not ended, f"no {pattern!r} in:\n{self.output}"
            return match

        return wait_for(found, repr(pattern), PATIENCE)

    def status(self):
        """Waits until it has ended, and so has every process that shares its output."""
        self._reader.join(PATIENCE)
        assert not self._reader.is_alive(), f"it still runs:\n{self.output}"
        return self.wait()

    def enter(self, *lines):
        self.stdin.write("".join(line + "\r\n" for line in lines).encode())
        self.stdin.flush()

    def signal_all(self, number=signal.SIGKILL):
        """Wine makes Ctrl-C of SIGINT."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def on_line(self, line):
        """Is called with each line of its output."""

    def _read(self):
        for raw in self.stdout:
            self.on_line(line := raw.decode(errors="replace").replace("\r\n", "\n"))
            self.output += line


class WindowsPC(ExitStack):
    """Has an X server and a Wine prefix of its own. `work` is the folder in which commands start."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self.drive = folder, folder / "wine" / "drive_c"
        self.home = self.work = self.drive / "users" / USER
        self.programs = []

    def __enter__(self):
        assert shutil.which("micromamba"), "the Windows tests need micromamba, to fetch a Windows Python"
        try:
            self._switch_on()
            self._install()
        except BaseException:
            self.close()
            raise
        return self

    def run(self, *command, stdin=b"", status=0):
        """Returns the bytes of its standard output and error."""
        done = subprocess.run(
            ["wine", *map(str, command)],
            input=stdin,
            capture_output=True,
            cwd=self.work,
            env=self.env,
            timeout=PATIENCE,
        )
        assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
        return done

    def start(self, *command):
        return Program(self, *command)

    def end_programs(self):
        while self.programs:
            program = self.programs.pop()
            program.signal_all()
            program.status()

    def _switch_on(self):
        self.screen = self.enter_context(Screen(self._folder / "screen"))
        linux = {k: v for k, v in self.screen.env.items() if not k.startswith(("PYTHON", "SOLVITAIRE"))}
        self.env = linux | {
            "WINEPREFIX": str(self.drive.parent),
            "WINEPATH": rf"C:\users\{USER}\.local\bin",
            "WINEDEBUG": "-all",
            # Nothing may offer a download or a debugger. With Wine's own C library, numpy crashes.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
            "USER": USER,
        }
        self.drive.mkdir(parents=True)
        self.callback(shutil.rmtree, self.drive.parent)  # It takes over 1 GB.
        self._linux("wineserver", "--persistent")
        self.callback(self._linux, "wineserver", "--wait")
        self.callback(self._linux, "wineserver", "--kill")

    def _install(self):
        uv, folder = BIN / "uv", self._folder
        for_windows = "--python", sys.executable, "--python-platform", "windows", "--target", folder / "uv"
        from_conda = "--platform", "win-64", "--override-channels", "-c", "conda-forge", "--no-rc"
        steps = [
            ["wine", "winecfg", "-v", "win10"],
            ["micromamba", "create", "-qy", "-p", folder / "python", *from_conda, f"python={PYTHON_VERSION}"],
            [uv, "pip", "install", "-q", *for_windows, "-c", PINS, "uv"],
            [uv, "build", "-q", "--wheel", "--out-dir", folder, ROOT],
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda command: self._linux(*command), steps))
        python = (folder / "python").rename(self.drive / "python")
        shutil.copy(HERE / "sitecustomize.py", python / "Lib")
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self._linux("ld", "-m", "i386pep", "--shared", "--entry", "0", HERE / f"{dll.stem}.def", "-o", dll)
        [wheel] = folder.glob("*.whl")
        install = "tool", "install", "--python", PYTHON, "-c", f"Z:{PINS}", f"Z:{wheel}[capture,play]"
        self.run(folder / "uv" / "bin" / "uv.exe", *install)

    def _linux(self, *command):
        """With no pipe, since Wine's services would keep it open."""
        subprocess.run(command, stdin=subprocess.DEVNULL, env=self.env, check=True, timeout=PATIENCE)
