"""`solvitaire capture`."""

from __future__ import annotations

import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.capture import (
    game_option,
    gdi_option,
    need_extra,
    profile_option,
    search_options,
)
from solvitaire.cli.options.common import overrides, seconds
from solvitaire.ui.terminal.errors import Failure

if TYPE_CHECKING:
    from solvitaire.capture.vision import Picture, Reading
    from solvitaire.rules import Variant

_FILE = click.Path(dir_okay=False, path_type=Path)


class InDoubt(click.ClickException):
    exit_code = 1


@click.group()
def capture() -> None:
    """Read a game from the screen, and play it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On sums this small, more threads only spin.
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


@capture.command()
@click.argument("image", type=_FILE)
@game_option
@click.option("--marked", type=_FILE, metavar="PNG", help="Save the picture here, with what was read on it.")
def read(image: Path, game: Variant | str | None, marked: Path | None) -> None:
    """Print the card file of a screenshot.

    Hidden cards are ??. If a card is in doubt, nothing is printed: the message names its place, and a
    marked copy of the picture is saved.

    \b
        solvitaire capture read shot.png --game klondike3 | solvitaire solve -
    """
    need_extra()
    if marked and marked.exists() and image.exists() and marked.samefile(image):
        raise Failure("--marked would overwrite the screenshot; give it another name")
    click.echo(_card_file(image, game, marked), nl=False)


def _card_file(image: Path, game: Variant | str | None, marked: Path | None = None) -> str:
    from solvitaire.capture import vision
    from solvitaire.formats.cards import format_deal

    try:
        picture = vision.load_picture(image)
        reading = vision.read_picture(picture, game, vision.load_themes())
    except vision.BadPicture as error:
        raise Failure(f"{image}: {error}") from None
    if marked or reading.doubts:
        marked = _save_marked(reading, picture, marked)
    if reading.doubts:
        doubts = "".join(f"  {text}\n" for text in dict.fromkeys(doubt.text for doubt in reading.doubts))
        raise InDoubt(f"{image} is in doubt:\n{doubts}The marked picture is {marked}")
    notes = "".join(f"# {note}\n" for note in reading.notes)
    return notes + format_deal(replace(reading.deal(), name=image.stem))


def _save_marked(reading: Reading, picture: Picture, path: Path | None) -> Path:
    from solvitaire.capture.vision import save_picture

    try:
        path = path or Path(tempfile.mkdtemp(prefix="solvitaire-"), "marked.png")
        save_picture(path, reading.marked(picture))
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None
    return path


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
    from solvitaire.capture import vision
    from solvitaire.formats.cards import read_deal
    from solvitaire.rules import Variant
    from solvitaire.rules.dealing import shuffled

    if number is not None and cards:
        raise click.UsageError("give --deal or --cards, not both")
    try:
        picture = vision.load_picture(image)
        if cards:
            deal = read_deal(cards)
        elif number is not None:
            deal = shuffled(Variant.FREECELL, number)
        else:
            deal = vision.read_picture(picture, Variant.FREECELL).deal()
        path = vision.save_theme(vision.calibrate(picture, deal), name)
    except vision.UncertainReading as error:
        raise Failure(f"{image}: {error}. Say which deal it is, with --deal or --cards") from None
    except vision.BadPicture as error:
        raise Failure(f"{image}: {error}") from None
    except ValueError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"cannot save the theme: {error}") from None
    click.echo(f"Learnt 52 cards, and saved them as {path}")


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
def run(
    profile: str,
    advise: bool,
    games: int | None,
    time_limit: float,
    jobs: int | None,
    memory: int | None,
    url: str | None,
    metrics_host: str,
    metrics_port: int | None,
    **flags: Any,
) -> None:
    """Play the game that is open on this screen.

    It turns the hidden cards, solves the game, waits for Enter and plays it. Flags left out come from the
    settings file. The abort key stops it, and so does moving the mouse.

    \b
        solvitaire capture run --goal "4 kings" --max-moves 60
        solvitaire capture run --no-pause --new
    """
    need_extra()
    from solvitaire.batch.local import all_cores
    from solvitaire.solving import Limits
    from solvitaire.ui.terminal import capture_node as node

    limits = Limits(time_limit=time_limit, threads=jobs or all_cores(), memory=memory)
    given = {name: flags.pop(name) for name in ("game", "out", "abort_key")}
    options = node.read_options(profile, flags, limits=limits, broker=url, **given)
    address = metrics_host, metrics_port
    raise SystemExit(node.advise(options, address) if advise else node.play(options, games, address))


@capture.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@search_options
def watch(
    folder: Path,
    game: Variant | str | None,
    time_limit: float,
    jobs: int | None,
    memory: int | None,
    out: Path,
    url: str | None,
    **challenge: str | None,
) -> None:
    """Solve each screenshot that appears in a folder, until Ctrl-C."""
    need_extra()
    from solvitaire.batch.answering import keep
    from solvitaire.batch.local import all_cores
    from solvitaire.capture.screenshot_folder import new_screenshots
    from solvitaire.formats.cards import parse_deal
    from solvitaire.formats.text import BadFile
    from solvitaire.solving import Limits
    from solvitaire.store.folder import Store
    from solvitaire.ui.terminal.capture_node import solving
    from solvitaire.ui.terminal.deal_views import OneDeal

    keys = overrides(**challenge)
    limits = Limits(time_limit=time_limit, threads=jobs or all_cores(), memory=memory)
    with solving(url, limits, folder) as solve:
        images = new_screenshots(folder)
        click.echo(f"Watching {folder} for new screenshots. Ctrl-C ends it.", err=True)
        for image in images:
            try:
                text = _card_file(image, game)
                deal = parse_deal(text, overrides=keys)
            except click.ClickException as error:
                error.show()
            except BadFile as error:
                Failure(f"{image}: {error}").show()
            else:
                notes = "".join(line for line in text.splitlines(True) if line[0] == "#")
                click.echo(notes, nl=False, err=True)
                with OneDeal(deal) as view:
                    view.outcome(keep(deal, solve(deal), Store(out)))
                click.echo()


@capture.command()
@profile_option
@game_option
@gdi_option
@broker_option
@click.option("--save", type=_FILE, metavar="ZIP", help="[default: doctor.zip in the trace folder]")
def doctor(
    profile: str, game: Variant | str | None, gdi: bool | None, url: str | None, save: Path | None
) -> None:
    """Check the window, the capture, the scaling and the broker, and save what a bug report needs."""
    need_extra()
    from solvitaire.ui.terminal import capture_node as node

    raise SystemExit(node.examine(node.read_options(profile, {"gdi": gdi}, game=game, broker=url), save))
