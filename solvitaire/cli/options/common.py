"""Options that several commands share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

MAX_JOBS = 1024


class Failure(click.ClickException):
    """Bad input, said in one line."""

    exit_code = 2


def write_output(path: Path, text: str) -> None:
    from solvitaire.formats.writing import write_named

    try:
        write_named(path, text)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None


def seconds(text: str | float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e9:
        raise ValueError(f"{text!r} is not a number of seconds, such as 60 or 0.5")
    return value


def size(text: str) -> int:
    """Bytes, from `2G` or `512 MB`."""
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?([kmgt])(?:i?b)?", text.strip().lower())
    if not match or (count := int(float(match[1]) * 1024 ** ("kmgt".index(match[2]) + 1))) < 1024:
        raise ValueError(f"{text!r} is not a size, such as 2G or 512M")
    return count


jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Cores to use.  [default: all]"
)

time_limit_option = click.option(
    "--time-limit",
    type=seconds,
    default=60,
    show_default=True,
    metavar="S",
    help="Seconds a deal, for the first answer.",
)

memory_option = click.option(
    "--memory",
    type=size,
    metavar="SIZE",
    help="For all the search tables together, such as 2G.  [default: a quarter of what is available]",
)

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="games",
    show_default=True,
    metavar="DIR",
    help="The folder of solutions.",
)


def deal_options(command: F) -> F:
    """The flags that override a card file. `overrides` takes their values."""
    for flag, metavar, description in (
        ("--redeals", "N", "Recycles allowed, or 'unlimited'."),
        ("--max-moves", "N", "The goal must be met within this many moves."),
        ("--goal", "G", "Such as 'clear', '3 kings', 'score 1200' or 'best score'."),
        ("--game", "G", "Such as 'klondike 3', for files that don't say."),
    ):
        command = click.option(flag, metavar=metavar, help=description)(command)
    return command


def overrides(**flags: str | None) -> dict[str, str]:
    """The flags as a card file's keys. A bad value is refused here, once, instead of for each deal."""
    from solvitaire.formats.fields import parse_goal, parse_max_moves, parse_redeals
    from solvitaire.rules import Variant
    from solvitaire.rules.goals import MAX_NUMBER

    parsers: dict[str, Callable[[str], object]] = {
        "game": Variant.parse,
        "goal": parse_goal,
        "max_moves": parse_max_moves,
        "redeals": parse_redeals,
    }
    given = {flag: text.strip() for flag, text in flags.items() if text is not None}
    for flag, text in given.items():
        try:
            value = parsers[flag](text)
            if isinstance(value, int) and not 0 <= value <= MAX_NUMBER:
                raise ValueError(f"it must be from 0 to {MAX_NUMBER:,}")
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint=f"'--{flag.replace('_', '-')}'") from None
    return {flag.replace("_", " "): text for flag, text in given.items()}
