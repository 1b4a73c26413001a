"""Polls a folder for new screenshots."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".gif", ".tif", ".tiff")
POLL = 0.3

Stamps = dict[Path, tuple[int, int]]


def new_screenshots(folder: Path) -> Iterator[Path]:
    """Each picture that is added or changed from now on, once it has stopped growing. Raises OSError."""
    return _changes(folder, _stamps(folder))


def _changes(folder: Path, done: Stamps) -> Iterator[Path]:
    before = done
    while True:
        time.sleep(POLL)
        now = _stamps(folder)
        ready = [
            path for path, stamp in now.items() if done.get(path) != stamp == before.get(path) and stamp[1]
        ]
        done = {path: stamp for path, stamp in done.items() if path in now} | {
            path: now[path] for path in ready
        }
        yield from sorted(ready, key=now.__getitem__)
        before = now


def _stamps(folder: Path) -> Stamps:
    stamps = {}
    for path in folder.iterdir():
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("."):
            with suppress(FileNotFoundError):
                stat = path.stat()
                stamps[path] = stat.st_mtime_ns, stat.st_size
    return stamps
