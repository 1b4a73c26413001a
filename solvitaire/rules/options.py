"""Every key of a deal that is not a pile, declared once.

Card files, the deal's ID, flags, reports, the console and the page all follow from these declarations.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from solvitaire.rules.goal_wording import parse_challenge
from solvitaire.rules.goals import CLEAR, MAX_NUMBER, Goal

UNLIMITED = math.inf

GAMES_DEFAULT: Any = object()
"""Stands for an option that was not given, until the deal puts in its game's default."""


class ValueType(NamedTuple):
    """What an option's values are, and how they are written."""

    parse: Callable[[str], Any]
    """Reads a value as people type it. Raises ValueError."""
    allows: Callable[[Any], bool]
    must_be: str
    metavar: str = "N"
    format: Callable[[Any], str] = str
    choices: tuple[Any, ...] = ()
    """All its values, if they are not numbers. Kernels know each by its place here."""


class Option(NamedTuple):
    values: ValueType
    default: Any
    """Unless the game's spec gives another."""
    help: str
    common: bool = False
    """Whether every game has it. Otherwise a game's spec lists it."""
    is_rule: bool = True
    """A rule has a flag, and gets its own rows in reports. The others are counters of a game in progress."""


def _parse_number(text: str) -> int:
    if not re.fullmatch(r"-?(\d{1,12}|\d{1,3}(,\d{3}){1,3})", text):
        raise ValueError(f"{text if len(text) <= 40 else text[:40] + '...'!r} is not a whole number")
    return int(text.replace(",", ""))


def _number(least: int = 0, most: int = MAX_NUMBER) -> ValueType:
    return ValueType(
        _parse_number,
        lambda value: type(value) is int and least <= value <= most,
        f"a whole number from {least:,} to {most:,}",
    )


def _limit(no_limit: Any, *words: str, least: int = 0) -> ValueType:
    """A number, or one of these words for `no_limit`."""
    number = _number(least)
    return ValueType(
        lambda text: no_limit if text.lower() in words else number.parse(text),
        lambda value: value == no_limit or number.allows(value),
        number.must_be,
        format=lambda value: words[0] if value == no_limit else str(value),
    )


def _choice(**values: Any) -> ValueType:
    """One of these values, each written as its keyword."""
    words = {value: word for word, value in values.items()}
    kinds = set(map(type, words))
    return ValueType(
        lambda text: values.get(text.lower()),
        lambda value: type(value) in kinds and value in words,
        " or ".join(f"'{word}'" for word in values),
        "|".join(values),
        words.__getitem__,
        tuple(words),
    )


_YES_OR_NO = _choice(no=False, yes=True)
_GOAL = ValueType(
    lambda text: parse_challenge(text).goal,
    lambda value: type(value) is Goal,
    "a Goal",
    "G",
)


def _option(values: ValueType, default: Any, help: str, **flags: bool) -> Any:
    return field(default=GAMES_DEFAULT, metadata={"option": Option(values, default, help, **flags)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of a deal. A key is its field's name, with spaces.

    Their order is that of the canonical text, on which IDs depend: keep those after `streak` alphabetical.
    """

    goal: Goal = _option(
        _GOAL, CLEAR, "Such as '3 kings', 'best score' or 'Clear 12 Aces in 2 deals'.", common=True
    )
    max_moves: int | None = _option(
        _limit(None, "none", "unlimited"), None, "The goal must be met within this many moves.", common=True
    )
    redeals: float = _option(_limit(UNLIMITED, "unlimited"), 0, "Recycles allowed, or 'unlimited'.")
    score: int = _option(_number(-MAX_NUMBER), 0, "The score in this position.", common=True, is_rule=False)
    streak: int = _option(_number(), 0, "Cards taken since the last draw.", is_rule=False)
    autoplay: bool = _option(_YES_OR_NO, False, "Whether FreeCell's safe cards must go home at once.")
    deals: int | None = _option(
        _limit(None, "none", least=1), None, "Lives in a series of boards, the one on the table included."
    )
    free_cells: int = _option(_number(0, 4), 4, "FreeCell's cells, from 0 to 4.")
    moves_back: bool = _option(_YES_OR_NO, True, "Whether cards may leave Klondike's foundation.")
    recycle_cost: int = _option(_number(), 0, "Points lost at each recycle in Klondike.")
    scoring: str = _option(_choice(standard="standard", vegas="vegas"), "standard", "Klondike's scoring.")


OPTIONS: dict[str, Option] = {
    item.name.replace("_", " "): item.metadata["option"] for item in fields(Options)
}
"""By key, in canonical order."""
FIELD_NAMES = {key: key.replace(" ", "_") for key in OPTIONS}
RULES = tuple(key for key, option in OPTIONS.items() if option.is_rule)


def parse_option(key: str, text: str) -> Any:
    """The value that a file, a flag or a form spells like this. Raises ValueError.

    A goal's wording can set other options too, so a deal's are read with `parse_options`.
    """
    values = OPTIONS[key].values
    if not values.allows(value := values.parse(text)):
        raise ValueError(f"'{key}' must be {values.must_be}")
    return value


class BadOption(ValueError):
    def __init__(self, cause: str, key: str) -> None:
        super().__init__(cause)
        self.key = key


def parse_options(texts: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `Deal` that these keys set, with all that the goal's wording states. Raises BadOption.

    A key must agree with the wording.
    """
    found = {}
    for key, text in texts.items():
        try:
            found[FIELD_NAMES[key]] = parse_option(key, text)
        except ValueError as error:
            raise BadOption(str(error), key) from None
    stated = parse_challenge(texts["goal"]).stated() if "goal" in texts else {}
    for key, name in FIELD_NAMES.items():
        if name in stated and not OPTIONS[key].values.allows(stated[name]):
            raise BadOption(f"the goal's '{key}' must be {OPTIONS[key].values.must_be}", "goal")
        if name in stated and found.get(name, stated[name]) != stated[name]:
            raise BadOption(f"'{key}' is {texts[key]}, but the goal says {stated[name]}", key)
    return found | stated


def format_option(key: str, value: Any) -> str:
    return OPTIONS[key].values.format(value)
