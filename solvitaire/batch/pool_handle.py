"""A process of the local pool, from the outside.

`multiprocessing` would import the caller's main module again in each process, which breaks any script that
calls `solve_many` without a `__main__` guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from solvitaire.batch.chunks import Chunk, ListChunk
from solvitaire.batch.pool_process import LEND, STOP, Report
from solvitaire.batch.runner import Render
from solvitaire.batch.solve_chunk import Settings, next_chunk_size

# Ctrl-C reaches every process of a terminal, but only the parent is to act on it.
_PROGRAM = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from solvitaire.batch.pool_process import serve; serve()"
)
# On Windows, a process in a group of its own ignores Ctrl-C even while Python starts.
_CREATION_FLAGS = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
EXIT_SECONDS = 5

Inbox = SimpleQueue[tuple["PoolProcess", Report | None]]
"""The reports of all the processes. None means that one has died."""


class PoolProcess:
    def __init__(self, settings: Settings, render: Render[Any], inbox: Inbox) -> None:
        self.chunk: Chunk = ListChunk(())
        """The deals that it holds."""
        self.chunk_size = 1
        """About as many deals as it solves in the time that a chunk is meant to take."""
        self.lent_cores = 0
        self._began, self._done = 0.0, 0
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            creationflags=_CREATION_FLAGS,
        )
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()
        self._send((settings, render))

    def give(self, chunk: Chunk) -> None:
        self.chunk, self.lent_cores, self._began, self._done = chunk, 0, time.monotonic(), 0
        self._send(chunk)

    def note(self, report: Report) -> tuple[Chunk, Chunk]:
        """Returns the deals that the report is about, and those that it hands back."""
        done, rest, held = self.chunk[: report.done], self.chunk[report.done :], report.progress.held
        self.chunk, self._done = rest[:held], self._done + report.done
        self.chunk_size = next_chunk_size(self._done, time.monotonic() - self._began)
        return done, rest[held:]

    def lend_core(self) -> None:
        self.lent_cores += 1
        self._send(LEND)

    def stop(self) -> None:
        self._send(STOP)

    def close(self) -> str:
        """Ends the process, and says how it ended."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self._process.kill()
        status = self._process.wait()
        return signal.strsignal(-status) or "" if status < 0 else f"exit status {status}"

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has died, the inbox will say so.
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def _listen(self, inbox: Inbox) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as reports, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    inbox.put((self, pickle.load(reports)))
        finally:
            inbox.put((self, None))
