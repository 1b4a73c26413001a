"""The deals in the files, folders and standard input that a user names."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from solvitaire.formats.cards import Overrides, assumption_notice, read_deals, read_stream
from solvitaire.formats.text import BadFile, open_text
from solvitaire.rules import Deal

STDIN = "-"
READ_AHEAD = 64
CARD_SUFFIXES = ("", ".cards", ".txt", ".board", ".game", ".json")
"""In a folder, only these are taken for card files. A file that is named is read whatever it is called."""


def read_inputs(
    paths: Iterable[str],
    *,
    overrides: Overrides | None = None,
    skip: Path | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> Iterator[Deal | BadFile]:
    """One deal at a time. Folders are searched to any depth, except for `skip`.

    `notify` is told what the reader had to assume, once a file.
    """
    for path in paths:
        if path == STDIN:
            with open_text(sys.stdin.fileno()) as stream:
                items = read_stream(stream, source="standard input", name="stdin", overrides=overrides)
                yield from _with_notice(items, "standard input", notify)
            continue
        file = None
        for file in _card_files(Path(path), skip):
            if isinstance(file, BadFile):
                yield file
            else:
                yield from _with_notice(_read_ahead(file, overrides), str(file), notify)
        if file is None:
            endings = ", ".join(filter(None, CARD_SUFFIXES))
            yield BadFile(f"no card files here (names that end in {endings} or no suffix)", 0, path, path)


def _with_notice(
    items: Iterator[Deal | BadFile], source: str, notify: Callable[[str], None]
) -> Iterator[Deal | BadFile]:
    for number, item in enumerate(items, 1):
        if isinstance(item, Deal) and item.assumed:
            notify(assumption_notice(item, source if number == 1 else f"{source}, deal {number}"))
            yield item
            break
        yield item
    yield from items


def _read_ahead(file: Path, overrides: Overrides | None) -> Iterator[Deal | BadFile]:
    """Deals are read faster in a row than between searches. But a pipe's next deal may be long in coming."""
    items = read_deals(file, overrides=overrides)
    ahead = READ_AHEAD if os.path.isfile(file) else 1  # noqa: PTH113
    while some := list(islice(items, ahead)):
        yield from some


def estimate_deals(paths: list[str], *, skip: Path | None = None) -> int | None:
    """About how many deals there are, from their separators. None if a pipe hides them."""
    total = 0
    for path in paths:
        if path == STDIN:
            return None
        for file in _card_files(Path(path), skip):
            if isinstance(file, BadFile):
                continue
            if not os.path.isfile(file):  # noqa: PTH113  Path.is_file raises where this says no.
                return None
            with suppress(OSError), open_text(file) as stream:
                total += 1 + sum(line.startswith("---") for line in iter(lambda: stream.readline(1000), ""))
    return total


def _card_files(path: Path, skip: Path | None) -> Iterator[Path | BadFile]:
    if not os.path.isdir(path):  # noqa: PTH112
        yield path
        return
    failures: list[OSError] = []
    skipped = skip and os.path.realpath(skip)
    for folder, folders, files in os.walk(path, onerror=failures.append):
        inner = (name for name in folders if name[0] != ".")
        folders[:] = sorted(name for name in inner if os.path.realpath(Path(folder, name)) != skipped)
        for name in sorted(files):
            if not name.startswith((".", "solution_")) and Path(name).suffix.lower() in CARD_SUFFIXES:
                yield Path(folder, name)
    for error in failures:
        yield BadFile(error.strerror or str(error), 0, error.filename, error.filename)
