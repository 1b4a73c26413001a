"""What all of the user's input has in common: one kind of error, and one way to open a file."""

from pathlib import Path

import webencodings

MAX_FILE_MB = 16


class LadderError(ValueError):
    """Input that the model cannot take. The message is meant for the user."""


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_MB * 2**20 + 1)
    if len(data) > MAX_FILE_MB * 2**20:
        raise LadderError(f"{path}: the file is larger than {MAX_FILE_MB} MB")
    text: str = webencodings.decode(data, "utf-8")[0]  # Or UTF-16 by its mark, as PowerShell's > writes.
    if "\0" in text:
        raise LadderError(f"{path}: this is not UTF-8 text (a workbook?); save it as UTF-8")
    return text


def check_games(games: int, least: int, most: int) -> None:
    if not least <= games <= most:
        raise LadderError(f"the number of games must be from {least} to {most:,}, not {games:,}")
