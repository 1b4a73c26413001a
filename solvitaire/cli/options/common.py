"""Options that several commands share."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from solvitaire.rules import Variant
from solvitaire.rules.options import OPTIONS, RULES, BadOption, parse_options

F = TypeVar("F", bound=Callable[..., Any])

MAX_JOBS = 1024
MAX_NODES = 2**60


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


class StorePath(click.Path):
    """A folder, or a name that ends in .sqlite."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from solvitaire.store import is_results_file

        path = Path(value)
        if not is_results_file(path) and os.path.isfile(path):  # noqa: PTH113  It never raises.
            self.fail(f"{value} is a file. Name a folder, or a results file that ends in .sqlite", param, ctx)
        return path


out_option = click.option(
    "--out",
    type=StorePath(),
    default="games",
    show_default=True,
    metavar="STORE",
    help="The folder of solutions, or one results file: NAME.sqlite.",
)


def rule_options(command: F) -> F:
    """A flag for each rule of a deal. `overrides` takes their values."""
    for key in reversed(RULES):
        option = OPTIONS[key]
        command = click.option(_flag(key), metavar=option.values.metavar, help=option.help)(command)
    return command


def deal_options(command: F) -> F:
    """The flags that override a card file."""
    game = click.option("--game", metavar="G", help="Such as 'klondike 3', for files that don't say.")
    stock_order = click.option(
        "--stock-order",
        type=click.Choice(["first", "last"], case_sensitive=False),
        help="Which end of a bare card list's stock leaves first, or is TriPeaks' waste.  "
        "[default: last in Klondike, else first]",
    )
    return game(rule_options(stock_order(command)))


def overrides(**flags: str | None) -> dict[str, str]:
    """The flags as a card file's keys. A bad value is refused here, once, instead of for each deal."""
    given = {flag.replace("_", " "): text.strip() for flag, text in flags.items() if text is not None}
    try:
        if "game" in given:
            Variant.parse(given["game"])
        parse_options({key: text for key, text in given.items() if key in OPTIONS})
    except ValueError as error:
        key = error.key if isinstance(error, BadOption) else "game"
        raise click.BadParameter(str(error), param_hint=f"'{_flag(key)}'") from None
    return given


def _flag(key: str) -> str:
    return "--" + key.replace(" ", "-")
