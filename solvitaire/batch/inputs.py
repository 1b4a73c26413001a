"""The deals in the files, folders and standard input that a user names."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from solvitaire.batch.chunks import NumberChunk
from solvitaire.formats.cards import Block, Overrides, assumption_notice, split_file, split_stream
from solvitaire.formats.number_ranges import parse_ranges
from solvitaire.formats.text import BadFile, open_text
from solvitaire.rules import Deal, Variant
from solvitaire.rules.options import OPTIONS

STDIN = "-"
CARD_SUFFIXES = ("", ".cards", ".txt", ".board", ".game", ".json")
"""In a folder, only these are taken for card files. A file that is named is read whatever it is called."""


def split_inputs(
    paths: Iterable[str], *, overrides: Overrides | None = None, skip: Path | None = None
) -> Iterator[Block | BadFile]:
    """One deal at a time, still as text. Folders are searched to any depth, except for `skip`."""
    for path in paths:
        if path == STDIN:
            with open_text(sys.stdin.fileno()) as stream:
                yield from split_stream(stream, source="standard input", name="stdin", overrides=overrides)
            continue
        file = None
        for file in _card_files(Path(path), skip):
            yield from [file] if isinstance(file, BadFile) else split_file(file, overrides)
        if file is None:
            endings = ", ".join(filter(None, CARD_SUFFIXES))
            yield BadFile(f"no card files here (names that end in {endings} or no suffix)", 0, path, path)


def read_inputs(
    paths: Iterable[str],
    *,
    overrides: Overrides | None = None,
    skip: Path | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> Iterator[Deal | BadFile]:
    """Like `split_inputs`, but reads each deal. `notify` is told what the reader assumed, once a file."""
    told = None
    for block in split_inputs(paths, overrides=overrides, skip=skip):
        deal = block if isinstance(block, BadFile) else block.read()
        if isinstance(block, Block) and isinstance(deal, Deal) and deal.assumed and told != block.source:
            told = block.source
            notify(assumption_notice(deal.assumed, block.where))
        yield deal


def numbered_inputs(numbers: str, overrides: Overrides) -> list[NumberChunk]:
    """The deals of `solvitaire deal`, in the game that the overrides name. Raises ValueError."""
    variant = Variant.parse(overrides["game"])
    rules = {key: text for key, text in overrides.items() if key in OPTIONS}
    chunks = [NumberChunk(variant, span, rules) for span in parse_ranges(numbers)]
    try:
        max(chunks, key=lambda chunk: chunk.numbers.stop).deal(-1)
    except BadFile as error:
        raise ValueError(error.cause) from None
    return chunks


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
