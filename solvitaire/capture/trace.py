"""The trace folder: notes and screenshots of what went wrong, kept under a size limit."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from solvitaire.capture.vision import Picture, save_picture

CAP = 200 * 2**20
"""Bytes."""

FAULTS, RECOVERIES, PLANS, MOVES = 1, 3, 6, 9
"""Trace levels: a note is saved if its level is at most `Trace.level`."""

_TRACE_FILE = re.compile(r"capture-\d{8}-\d{6}-\d{6}\.(png|txt)")


class Trace:
    def __init__(self, folder: Path, notify: Callable[[str], None], cap: int = CAP) -> None:
        self.folder, self.level = folder, RECOVERIES
        self._notify, self._cap = notify, cap
        self._broken = False

    def keep(self, level: int, note: str, picture: Picture | None = None) -> Path | None:
        """Saves a note. Returns the picture's file, or else the note's. A write error is only reported."""
        if level > self.level:
            return None
        path = self.folder / f"capture-{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_text(note + "\n", encoding="utf-8")
            if picture is not None:
                save_picture(path := path.with_suffix(".png"), picture)
            self._trim(path.stem)
        except OSError as error:
            if not self._broken:
                self._notify(f"Cannot write to the trace folder {self.folder}: {error.strerror or error}")
            self._broken = True
            return None
        return path

    def _trim(self, spared: str) -> None:
        """Deletes the oldest trace files until the rest fit the cap. Other files are left alone."""
        room = self._cap
        for path in sorted(
            (path for path in self.folder.iterdir() if _TRACE_FILE.fullmatch(path.name)), reverse=True
        ):
            with suppress(FileNotFoundError):
                room -= max(path.stat().st_size, 4096)  # A short note still takes a block of the disk.
                if room < 0 and path.stem != spared:
                    path.unlink()
