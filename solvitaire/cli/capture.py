"""`solvitaire capture`."""

import os
from pathlib import Path
from typing import Any

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.capture import (
    game_option,
    gdi_option,
    need_extra,
    pop_rules,
    profile_option,
    search_options,
)
from solvitaire.cli.options.common import seconds
from solvitaire.rules import Variant

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group()
def capture() -> None:
    """Read a game from the screen, and play it."""
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # On pictures this small, more threads only spin.


@capture.command()
@click.argument("image", type=_FILE)
@game_option
@click.option("--marked", type=_FILE, metavar="PNG", help="Save the picture here, with what was read on it.")
@click.option(
    "--doubts",
    type=click.Choice(["ask", "mark", "refuse"]),
    help="Ask about doubts, mark them as ??, or print nothing.  [default: ask in a terminal, else refuse]",
)
def read(image: Path, game: Variant | str | None, marked: Path | None, doubts: str | None) -> None:
    """Print the card file of a screenshot.

    Hidden cards are ??. If a doubt remains, the exit status is 1: the message names its place, and a
    marked copy of the picture is saved.

    \b
        solvitaire capture read shot.png --game klondike3 | solvitaire solve -
    """
    need_extra()
    from solvitaire.ui.terminal.capture_screenshots import print_card_file

    print_card_file(image, game, marked, doubts)


@capture.command()
@click.argument("image", type=_FILE)
@click.option(
    "--deal", "number", type=int, metavar="N", help="The game's number, as Microsoft's FreeCell shows it."
)
@click.option("--cards", type=_FILE, metavar="FILE", help="A card file of the deal, for other programs.")
@click.option("--name", default="default", show_default=True, help="Replaces the theme of this name.")
def calibrate(image: Path, number: int | None, cards: Path | None, name: str) -> None:
    """Learn a card theme from a screenshot of a new FreeCell game.

    The theme is kept with the settings, and serves all five games at any size. With neither --deal nor
    --cards, the pack alone must settle which card is which.

    \b
        solvitaire capture calibrate freecell.png --deal 11982
    """
    need_extra()
    from solvitaire.ui.terminal.capture_screenshots import calibrate_theme

    if number is not None and cards:
        raise click.UsageError("give --deal or --cards, not both")
    calibrate_theme(image, number, cards, name)


@capture.command()
@profile_option
@click.option("--advise", is_flag=True, help="Only show the next move, and follow your own play.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Play this many games, with no pause.")
@click.option("--no-pause/--pause", default=None, help="Play game after game, or wait for Enter in one.")
@click.option(
    "--new/--no-new", "new_when_unwinnable", default=None, help="Press New when a game cannot be won."
)
@click.option("--delay", "playback_delay", type=seconds, metavar="S", help="Seconds between moves.")
@click.option(
    "--improve", "improve_seconds", type=seconds, metavar="S", help="Seconds to improve a solution."
)
@click.option("--single-click/--no-single-click", default=None, help="The game moves a card at one click.")
@gdi_option
@click.option("--abort-key", default="F8", show_default=True, metavar="KEY", help="Stops the node at once.")
@search_options
@click.option("--metrics-port", type=click.IntRange(0, 65535), metavar="PORT", help="Serve metrics here.")
@click.option("--metrics-host", default="127.0.0.1", show_default=True, metavar="ADDRESS")
def run(advise: bool, games: int | None, metrics_host: str, metrics_port: int | None, **flags: Any) -> None:
    """Play the game that is open on this screen.

    It turns the hidden cards, solves the game, waits for Enter and plays it. A challenge is played through
    all its boards. Flags left out come from the game's window or the settings file. The abort key stops it,
    and so does moving the mouse.

    \b
        solvitaire capture run --goal "4 kings" --max-moves 60
        solvitaire capture run --goal "3 boards" --deals 2
        solvitaire capture run --no-pause --new
    """
    need_extra()
    from solvitaire.ui.terminal import capture_node as node

    options = node.read_options(pop_rules(flags), **flags)
    address = metrics_host, metrics_port
    raise SystemExit(node.advise(options, address) if advise else node.play(options, games, address))


@capture.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@search_options
def watch(folder: Path, **flags: Any) -> None:
    """Solve each screenshot that appears in a folder, until Ctrl-C."""
    need_extra()
    from solvitaire.ui.terminal.capture_watch import watch_folder

    watch_folder(folder, pop_rules(flags), **flags)


@capture.command()
@profile_option
@game_option
@gdi_option
@broker_option
@click.option("--save", type=_FILE, metavar="ZIP", help="[default: doctor.zip in the trace folder]")
def doctor(save: Path | None, **flags: Any) -> None:
    """Check the window, the capture, the scaling and the broker, and save what a bug report needs."""
    need_extra()
    from solvitaire.ui.terminal import capture_node as node

    raise SystemExit(node.doctor(node.read_options({}, **flags), save))
