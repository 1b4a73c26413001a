"""The options that the capture node's commands share."""

from importlib.util import find_spec
from typing import Any

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.common import (
    F,
    jobs_option,
    memory_option,
    out_option,
    overrides,
    rule_options,
    time_limit_option,
)
from solvitaire.rules import Variant
from solvitaire.rules.options import FIELD_NAMES, RULES
from solvitaire.ui.extras import missing_extra
from solvitaire.ui.terminal.errors import Failure


def has_capture_extra() -> bool:
    return all(map(find_spec, ("cv2", "PIL", "mss", "scipy")))


def need_extra() -> None:
    if not has_capture_extra():
        raise Failure(missing_extra("this", "capture"))


def _game(ctx: click.Context, param: click.Parameter, name: str | None) -> Variant | str | None:
    """A variant, or a game whose variant is left to the picture."""
    if name is None or (name := name.strip().lower()) in (each.game for each in Variant if each.number):
        return name
    try:
        return Variant.parse(name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


game_option = click.option(
    "--game", metavar="G", callback=_game, help="Such as 'klondike 3'.  [default: as it looks]"
)
profile_option = click.option(
    "--profile",
    default="msc",
    show_default=True,
    metavar="NAME",
    help="The program on the screen: msc, table, aisleriot, or a .toml file.",
)
gdi_option = click.option(
    "--gdi/--no-gdi", default=None, help="Has no effect: Windows' screen is always copied with GDI."
)


def pop_rules(flags: dict[str, Any]) -> dict[str, str]:
    """Takes the rules' flags out of `flags`, and returns those that were given, by a card file's keys."""
    return overrides(**{FIELD_NAMES[key]: flags.pop(FIELD_NAMES[key]) for key in RULES})


def search_options(command: F) -> F:
    """The game and its rules, and the limits of a search."""
    for option in (
        broker_option,
        out_option,
        memory_option,
        jobs_option,
        time_limit_option,
        rule_options,
        game_option,
    ):
        command = option(command)
    return command
