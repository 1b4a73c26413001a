"""Messages that were written for a command line or a programmer, reworded for a player."""

import re
from collections.abc import Mapping
from typing import Any

_FIELDS = {
    "deal": "the deal's number",
    "cards": "the card file",
    "improve_seconds": "the time for score improvement",
    "moves": "a game's moves",
    "files": "the files opened at once",
}
_FAULTS = {
    "date_from_datetime_parsing": "{field} must be a date, such as 2017-01-06",
    "missing": "{field} must be given",
    "int_parsing": "{field} must be a whole number",
    "int_from_float": "{field} must be a whole number",
    "int_parsing_size": "{field} is too large",
    "float_type": "{field} must be a number",
    "greater_than_equal": "{field} must be at least {ge:,}",
    "greater_than": "{field} must be more than {gt:,}",
    "less_than_equal": "{field} must be at most {le:,}",
    "string_too_long": "{field} can have at most {max_length:,} characters",
    "too_long": "{field} can number at most {max_length:,}",
    "enum": "{field} must be {expected}",
    "literal_error": "{field} must be {expected}",
    "extra_forbidden": "{field} is not something that the table knows",
}


def validation_message(fault: Mapping[str, Any]) -> str:
    """One of pydantic's errors, as a sentence."""
    name = next(part for part in reversed(fault["loc"]) if isinstance(part, str))[:40]
    field = _FIELDS.get(name, f"the {name.replace('_', ' ')}")
    return _FAULTS.get(fault["type"], "{field} cannot be read").format(field=field, **fault.get("ctx", {}))


def without_game_flag(text: str) -> str:
    """The page has a list of games where the command line has `--game`."""
    return re.sub(r"use --game.*|--game sets it", "choose the game above", text).replace(
        "assumed, and choose", "assumed; to change it, choose"
    )
