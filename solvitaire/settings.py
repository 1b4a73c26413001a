"""The user's settings file, which the browser table, the console and the capture node share."""

import json
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from solvitaire.formats.atomic_write import write_whole
from solvitaire.formats.text import open_text
from solvitaire.paths import settings_path as settings_path

FORMAT = 1
MAX_SIZE = 100_000
"""Characters."""


class BadSettings(ValueError):
    """The settings cannot be read or saved. The message says where and why."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, use_attribute_docstrings=True)

    improve_seconds: float = Field(default=0, ge=0, le=86_400)
    """Time for score improvement: seconds spent looking for a better solution than the first."""
    playback_delay: float = Field(default=0.4, ge=0, le=60)
    """Seconds between the moves of a solution that is played through."""
    single_click: bool = False
    """One click on a card makes a move with it."""
    no_pause: bool = False
    """Play a solution through as soon as it is found."""
    new_when_unwinnable: bool = False
    """Press New when a game cannot be won."""
    gdi: bool = False
    """Has no effect: on Windows, the screen is always copied with GDI."""


def load_settings(path: Path | None = None) -> Settings:
    """The settings, with defaults for all that the file leaves out. Raises BadSettings."""
    path = path or settings_path()
    return _validated(_read(path), f"{path}: ")


def update_settings(path: Path | None = None, /, **changes: object) -> Settings:
    """Saves the changes and keeps all else in the file, unknown keys too. Raises BadSettings."""
    if unknown := sorted(changes.keys() - Settings.model_fields.keys()):
        raise BadSettings(f"{unknown[0]!r} is not a setting; they are {', '.join(Settings.model_fields)}")
    _validated(changes, "")
    path = (path or settings_path()).resolve()  # A linked file stays linked.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            stored = {"format": FORMAT} | _read(path) | changes
            settings = _validated(stored, f"{path}: ")
            write_whole(path, json.dumps(stored, indent=2) + "\n")
    except OSError as error:
        raise BadSettings(f"{path}: cannot be saved: {error.strerror or error}") from None
    return settings


def _read(path: Path) -> dict[str, Any]:
    try:
        with open_text(path) as stream:
            text = stream.read(MAX_SIZE + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSettings(f"{path}: {error.strerror or error}") from None
    if len(text) > MAX_SIZE or "\0" in text:
        raise BadSettings(f"{path}: expected UTF-8 text of at most {MAX_SIZE:,} characters")
    try:
        stored = json.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        raise BadSettings(f"{path}: this is not JSON: {error}") from None
    if not isinstance(stored, dict):
        raise BadSettings(f'{path}: expected settings in braces, such as {{"single_click": true}}')
    if stored.get("format", FORMAT) != FORMAT:
        raise BadSettings(f"{path}: this Solvitaire reads only format {FORMAT}; a newer one may be needed")
    return stored


def _validated(values: dict[str, Any], place: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = (f"{fault['loc'][0]}: {fault['msg'].lower()}" for fault in error.errors())
        raise BadSettings(place + "; ".join(faults)) from None
