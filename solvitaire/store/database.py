"""Opens the SQLite database of a results file, and leaves any other file alone."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from solvitaire.formats.text import BadFile
from solvitaire.store.schema import APPLICATION_ID, CREATE, FORMAT

HEADER_BYTES = 100
LOCK_SECONDS = 60
"""How long a writer waits for the others."""
CACHE_KIB = 8192
CHECKPOINT_PAGES = 16384
"""The write-ahead log grows to this many pages of 4 KiB. Emptying it waits for the disk, so that is rare."""


def has_content(path: Path) -> bool:
    """An empty file is as good as none: SQLite leaves one if it is killed while creating it."""
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def check_file(path: Path) -> None:
    """Raises BadFile unless the path is free, or is a results file that this release reads."""
    if not has_content(path):
        return
    if not path.is_file():
        raise BadFile("a name that ends in .sqlite is for a results file, and this is no file", 0, str(path))
    if path.stat().st_size < HEADER_BYTES:  # SQLite would take a file of one byte for an empty database.
        raise BadFile(_FOREIGN, 0, str(path))
    try:
        # An immutable connection takes no lock, replays no journal and creates no file.
        with closing(_connect(path, "mode=ro&immutable=1")) as header:
            header.execute("PRAGMA writable_schema = ON")  # Or a checkpoint under way would look like damage.
            _check_header(header, path)
        with closing(connect_to_read(path)):
            pass
    except sqlite3.Error as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: sqlite3.Error) -> BadFile:
    foreign = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB
    return BadFile(_FOREIGN if foreign else f"cannot read this results file: {error}", 0, str(path))


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Raises sqlite3.Error and BadFile."""
    try:
        return _checked(_connect(path, "mode=rw"), path)  # With mode=ro, it could not remove its side files.
    except sqlite3.OperationalError:
        if has_content(log_file(path)):
            raise
        # A full or read-only disk has no room for the side files. With no log, nobody is writing.
        return _checked(_connect(path, "mode=ro&immutable=1"), path)


def connect_to_write(path: Path) -> sqlite3.Connection:
    """Creates the file if need be. Raises sqlite3.Error, OSError and BadFile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    database = _connect(path, "mode=rwc")
    try:
        if is_blank(database):
            with transaction(database):
                for statement in CREATE if is_blank(database) else ():  # Another writer may have been first.
                    database.execute(statement)
        _check_header(database, path)
        _use_write_ahead_log(database)
        database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        database.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """It takes the write lock at once, so that what it reads stays true."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def log_file(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


_FOREIGN = "this is not a Solvitaire results file; it is left as it is"


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{mode}"
    return sqlite3.connect(uri, LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def _checked(database: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        if not is_blank(database):
            _check_header(database, path)
    except BaseException:
        database.close()
        raise
    return database


def is_blank(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchall()


def _check_header(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
        raise BadFile(_FOREIGN, 0, str(path))
    [(version,)] = database.execute("PRAGMA user_version")
    if version > FORMAT:
        raise BadFile(f"format {version} needs a newer Solvitaire; the file is left as it is", 0, str(path))


def _use_write_ahead_log(database: sqlite3.Connection) -> None:
    """SQLite does not wait for the lock that this needs, so writers that start together must retry."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
