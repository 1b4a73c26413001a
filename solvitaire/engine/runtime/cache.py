"""The kernel cache: compiled code on disk, one file for each kernel and its argument types.

numba's own cache will not do. It misses a change to a kernel's callees and constants, ties its files to the
install path, fails on a damaged file, and can mix up the work of two processes.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import llvmlite
import numba
import numpy as np
from platformdirs import user_cache_path

from solvitaire.engine.runtime.numba_internals import processor
from solvitaire.formats.writing import write_whole

PACKAGE = Path(__file__).parents[2]
COMPILED_IN = ("engine", "rules")
"""The packages whose code and constants end up in kernels."""
CHECKSUM_BYTES = hashlib.sha256().digest_size


def fingerprint(package: Path) -> str:
    """Changes with whatever could change the compiled code."""
    versions = [library.__version__ for library in (llvmlite, numba, np)]
    build = sys.version_info[:2], versions, numba.config.BOUNDSCHECK, processor()
    digest = hashlib.sha256(repr(build).encode())
    for name in COMPILED_IN:
        for source in sorted((package / name).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


FOLDER = Path(
    os.environ.get("SOLVITAIRE_CACHE") or user_cache_path("solvitaire"), "kernels", fingerprint(PACKAGE)
)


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
def compiling(what: str, on_compile: Callable[[], None] | None) -> Iterator[None]:
    """Lets one process compile a set of kernels, while the others that need the same set wait for it."""
    done = f"{what}.compiled"
    if load(done) is not None:
        yield
        return
    from filelock import FileLock  # Slow to import, and only a first run needs it.

    if on_compile:
        on_compile()
    with ExitStack() as locks:
        with suppress(OSError):  # In a read-only cache, each process compiles for itself.
            locks.enter_context(FileLock(FOLDER / f"{what}.lock"))
        yield
        save(done, b"")
