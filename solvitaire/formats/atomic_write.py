"""Writing a file whole or not at all."""

# A bulk run writes two files a deal, and pathlib would double their cost.
# ruff: noqa: PTH103, PTH105, PTH108, PTH120

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import get_ident

_MACHINE_TAG = os.urandom(8).hex()
"""Machines that share a folder may give their processes the same numbers."""
READER_SECONDS = 3
"""How long a write on Windows waits for the file's readers to close it."""


def write_whole(path: Path | str, content: str | bytes) -> None:
    """Makes the folder if need be. A reader finds the old file or the new, never a part. Raises OSError."""
    draft = _draft(path, content)
    try:
        _replace(draft, path)
    except BaseException:
        _discard(draft)
        raise


def write_first(path: Path | str, text: str) -> bool:
    """Like `write_whole`, but only for the first of any writers. False also on a disk with no hard links."""
    draft = _draft(path, text)
    try:
        os.link(draft, path)
    except OSError:
        return False
    finally:
        os.unlink(draft)
    return True


def write_named(path: Path, text: str) -> None:
    """For a path that the user has named, which may be a link or a device. Raises OSError."""
    if path.exists() and not path.is_file():  # Renaming onto /dev/stdout would replace it.
        path.write_text(text, encoding="utf-8")
    else:
        write_whole(path.resolve(), text)


def _replace(draft: str, path: Path | str) -> None:
    """Windows refuses while any program has either file open, as virus scanners and our own readers do."""
    deadline = time.monotonic() + READER_SECONDS
    while True:
        try:
            return os.replace(draft, path)
        except PermissionError as error:
            if sys.platform != "win32":
                raise
            if time.monotonic() > deadline:
                cause = "the file is open in another program, or is read-only"
                raise PermissionError(error.errno, cause, os.fspath(path)) from None
            time.sleep(0.02)


def _draft(path: Path | str, content: str | bytes) -> str:
    """A hidden file beside `path`, with the whole content. A thread keeps to one name, which is quicker."""
    data = content.encode() if isinstance(content, str) else content
    folder = os.path.dirname(path) or "."
    draft = f"{folder}/.{_MACHINE_TAG}-{os.getpid()}-{get_ident():x}.tmp"
    try:
        try:
            _write_new(draft, data)
        except FileNotFoundError:
            os.makedirs(folder, exist_ok=True)
            _write_new(draft, data)
    except BaseException:
        _discard(draft)
        raise
    return draft


def _write_new(path: str, data: bytes) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666)
    try:
        while data:
            data = data[os.write(file, data) :]
    finally:
        os.close(file)


def _discard(draft: str) -> None:
    with suppress(OSError):
        os.unlink(draft)
