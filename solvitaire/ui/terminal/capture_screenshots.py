"""`solvitaire capture read` and `calibrate`, once their flags are read."""

import tempfile
from dataclasses import replace
from pathlib import Path

import click

from solvitaire.capture import vision
from solvitaire.formats.cards import format_deal, read_deal
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.ui.terminal.errors import Failure


class InDoubt(click.ClickException):
    exit_code = 1


def card_file(image: Path, game: Variant | str | None, marked: Path | None = None) -> str:
    """The screenshot's position, under a comment for each assumption. Raises InDoubt and Failure."""
    if marked and marked.exists() and image.exists() and marked.samefile(image):
        raise Failure("--marked would overwrite the screenshot; give it another name")
    try:
        picture = vision.load_picture(image)
        reading = vision.read_picture(picture, game, vision.load_themes())
    except vision.BadPicture as error:
        raise Failure(f"{image}: {error}") from None
    if marked or reading.doubts:
        try:
            marked = marked or Path(tempfile.mkdtemp(prefix="solvitaire-"), "marked.png")
            vision.save_picture(marked, reading.marked(picture))
        except OSError as error:
            raise Failure(f"cannot write {marked}: {error.strerror or error}") from None
    if reading.doubts:
        doubts = "".join(f"  {text}\n" for text in dict.fromkeys(doubt.text for doubt in reading.doubts))
        raise InDoubt(f"{image} is in doubt:\n{doubts}The marked picture is {marked}")
    notes = "".join(f"# {note}\n" for note in reading.notes)
    return notes + format_deal(replace(reading.deal(), name=image.stem))


def calibrate_theme(image: Path, number: int | None, cards: Path | None, name: str) -> None:
    """The deal is that of the card file, or of the number, or else as the picture is read."""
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
