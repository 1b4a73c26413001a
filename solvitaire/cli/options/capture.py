"""The options that the capture node's commands share."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.common import F, jobs_option, memory_option, out_option, time_limit_option
from solvitaire.ui.terminal.errors import Failure

if TYPE_CHECKING:
    from solvitaire.rules import Variant


def has_capture_extra() -> bool:
    return all(map(find_spec, ("cv2", "PIL", "mss")))


def need_extra() -> None:
    if not has_capture_extra():
        raise Failure('this needs the capture extra: pip install ".[capture]"')


def _game(ctx: click.Context, param: click.Parameter, name: str | None) -> Variant | str | None:
    """A variant, or a game whose variant is left to the picture."""
    from solvitaire.rules import Variant

    if name is None or (name := name.strip().lower()) in ("klondike", "spider"):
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
gdi_option = click.option("--gdi/--no-gdi", default=None, help="On Windows, copy the screen with GDI.")


def search_options(command: F) -> F:
    """The challenge, and what a search may spend."""
    for option in (
        broker_option,
        out_option,
        memory_option,
        jobs_option,
        time_limit_option,
        click.option("--redeals", metavar="N", help="Recycles allowed, or 'unlimited'."),
        click.option("--max-moves", metavar="N", help="The goal must be met within this many moves."),
        click.option("--goal", metavar="G", help="Such as '3 kings', 'score 1200' or 'best score'."),
        game_option,
    ):
        command = option(command)
    return command
