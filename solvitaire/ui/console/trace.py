"""What the console writes to the trace folder."""

import logging
from contextlib import suppress
from enum import IntEnum
from logging.handlers import RotatingFileHandler

from solvitaire.paths import trace_folder

MAX_BYTES = 1 << 20
"""Of the log, and of the one older log that is kept."""


class Level(IntEnum):
    """Each level adds to those below it."""

    FAULTS = 1
    ERRORS = 2
    COMMANDS = 3
    ANSWERS = 4
    SEARCHES = 5
    DEALS = 6
    SOLUTIONS = 7
    MOVES = 8
    POSITIONS = 9


class Trace:
    def __init__(self) -> None:
        self.level = Level.FAULTS
        self.path = trace_folder() / "console.log"
        self._log = RotatingFileHandler(
            self.path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="replace", delay=True
        )
        self._log.setFormatter(logging.Formatter("%(asctime)s %(kind)s: %(message)s"))

    def set_level(self, level: Level) -> None:
        """Raises OSError if the log cannot be written."""
        self._create()
        self.level = level

    def write(self, level: Level, text: str) -> None:
        """A trace that cannot be written does not stop the game."""
        if level <= self.level:
            with suppress(OSError):
                self._create()
                self._log.handle(logging.makeLogRecord({"kind": level.name.lower(), "msg": text.rstrip()}))

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
