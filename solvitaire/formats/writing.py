"""Atomic writes: the content goes into a temporary file, which is then renamed or linked into place."""

import os
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Makes the folder if need be. A reader finds the old file or the new, never a part. Raises OSError."""
    temporary = _temporary_file(path, content)
    try:
        temporary.replace(path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def write_first(path: Path, text: str) -> bool:
    """Like `write_whole`, but returns False if the file exists, or if the disk has no hard links."""
    temporary = _temporary_file(path, text)
    try:
        os.link(temporary, path)
    except OSError:
        return False
    finally:
        temporary.unlink()
    return True


def write_named(path: Path, text: str) -> None:
    """For a path that the user has named, which may be a link or a device. Raises OSError."""
    if path.exists() and not path.is_file():  # Renaming onto /dev/stdout would replace it.
        path.write_text(text, encoding="utf-8")
    else:
        write_whole(path.resolve(), text)


def _temporary_file(path: Path, content: str | bytes) -> Path:
    """A hidden file beside `path`, with the whole content."""
    data = content.encode() if isinstance(content, str) else content
    temporary = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        try:
            temporary.write_bytes(data)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(data)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary
