"""The kernel cache: compiled code on disk, one file for each kernel and its argument types.

numba's own cache will not do. It misses a change to a kernel's callees and constants, ties its files to the
install path, fails on a damaged file, and can mix up the work of two processes.

The folder is named after all the source that the games share. A game's own source is in the names of its
kernels' files: those that it defines, and those that take one of its records. No other kernel can reach it,
since nothing outside a game imports it by name.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from platformdirs import user_cache_path

from solvitaire.engine.runtime.numba_internals import processor
from solvitaire.formats.atomic_write import write_whole
from solvitaire.rules.variants import GAMES

PACKAGE = Path(__file__).parents[2]
COMPILED_IN = ("engine", "rules")
"""The packages whose code and constants end up in kernels."""
CHECKSUM_BYTES = hashlib.sha256().digest_size


def game_of(module: str) -> str:
    """The game that has this module of the engine to itself, or else an empty string."""
    match module.split("."):
        case [_, "engine", "games" | "check", game, *_] if game in GAMES:
            return game
    return ""


def fingerprints(package: Path) -> dict[str, str]:
    """For each game, and under "" for what they share. Each changes with whatever could change that code."""
    versions = [library.__version__ for library in (llvmlite, numba, np)]
    build = sys.version_info[:2], versions, numba.config.BOUNDSCHECK, processor()
    digests = {game: hashlib.sha256(repr(build).encode()) for game in ("", *GAMES)}
    for name in COMPILED_IN:
        for source in sorted((package / name).rglob("*.py")):
            module = ".".join(source.relative_to(package.parent).with_suffix("").parts)
            digests[game_of(module)].update(source.read_bytes())
    return {game: digest.hexdigest()[:16] for game, digest in digests.items()}


_FINGERPRINTS = fingerprints(PACKAGE)
FOLDER = Path(
    os.environ.get("SOLVITAIRE_CACHE") or user_cache_path("solvitaire"), "kernels", _FINGERPRINTS[""]
)
_records: set[tuple[str, str]] = set()


def add_record(record_type: Any, modules: Iterable[str]) -> None:
    """Declares that numba picks code from these modules for a kernel that takes this type."""
    # A signature's text has the repr of an argument's type, but the name of a type that is nested in another.
    _records.update((text(record_type), game_of(module)) for module in modules for text in (repr, str))


def file_name(function: Callable[..., Any], signature: Any) -> str:
    types = str(signature)
    games = {game_of(function.__module__), *(game for name, game in tuple(_records) if name in types)}
    key = (
        function.__module__,
        function.__qualname__,
        types,
        [_FINGERPRINTS[game] for game in sorted(games | {""})],
    )
    return f"{function.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.kernel"


def load(name: str) -> bytes | None:
    """None if the file is missing or damaged. The kernel is then compiled, and saved over it."""
    try:
        stored = (FOLDER / name).read_bytes()
    except OSError:
        return None
    checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def save(name: str, code: bytes) -> None:
    """A cache that is full or read-only costs the next run its time, and nothing else."""
    with suppress(OSError):
        write_whole(FOLDER / name, hashlib.sha256(code).digest() + code)


@contextmanager
def compiling(name: str, on_compile: Callable[[], None]) -> Iterator[None]:
    """Lets one process compile a missing kernel, while the others that need it wait."""
    if load(name) is not None:
        yield
        return
    from filelock import FileLock  # Slow to import, and only a first run needs it.

    on_compile()
    with ExitStack() as locks:
        with suppress(OSError):  # In a read-only cache, each process compiles for itself.
            locks.enter_context(FileLock(FOLDER / f"{name}.lock"))
        yield
