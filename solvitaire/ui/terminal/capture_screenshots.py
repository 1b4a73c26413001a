"""`solvitaire capture read` and `calibrate`, once their flags are read."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import click

from solvitaire.capture import vision
from solvitaire.formats.cards import format_deal, read_deal
from solvitaire.formats.text import typed_card, words
from solvitaire.rules import UNKNOWN, Card, Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.ui.terminal.errors import Failure


class InDoubt(click.ClickException):
    exit_code = 1

    def __init__(self, image: Path, reading: vision.Reading, marked: Path | None, *, offer: bool) -> None:
        lines = [f"{image} is in doubt:", *(f"  {text}" for text in _doubts(reading))]
        if offer and reading.partial:
            lines.append(
                "`solvitaire capture read --doubts mark` prints the rest, with ?? for the cards in doubt."
            )
        super().__init__("\n".join([*lines, f"The marked picture is {marked}"]))


def print_card_file(image: Path, game: Variant | str | None, marked: Path | None, doubts: str | None) -> None:
    """`doubts` is the flag's value. Raises InDoubt, even after printing a file with ??, and Failure."""
    doubts = doubts or ("ask" if sys.stdin.isatty() and sys.stderr.isatty() else "refuse")
    reading, marked = _read(image, game, marked, ask=doubts == "ask")
    deal = reading.partial
    if deal and (doubts != "refuse" or not reading.doubts):
        click.echo(_text(reading, deal, image), nl=False)
    if reading.doubts:
        raise InDoubt(image, reading, marked, offer=doubts == "refuse")


def card_file(image: Path, game: Variant | str | None) -> str:
    """The screenshot's position, under a comment for each assumption. Raises InDoubt and Failure."""
    reading, marked = _read(image, game, None, ask=False)
    if reading.doubts:
        raise InDoubt(image, reading, marked, offer=True)
    return _text(reading, reading.deal(), image)


def _doubts(reading: vision.Reading) -> list[str]:
    return list(dict.fromkeys(doubt.text for doubt in reading.doubts))


def _text(reading: vision.Reading, deal: Deal, image: Path) -> str:
    comments = *reading.notes, *(f"in doubt: {text}" for text in _doubts(reading))
    return "".join(f"# {comment}\n" for comment in comments) + format_deal(replace(deal, name=image.stem))


def _read(
    image: Path, game: Variant | str | None, marked: Path | None, *, ask: bool
) -> tuple[vision.Reading, Path | None]:
    """The reading, and where its marked picture is. An answer may settle other cards, by the pack."""
    if marked and marked.exists() and image.exists() and marked.samefile(image):
        raise Failure("--marked would overwrite the screenshot; give it another name")
    answers: dict[vision.Spot, Card] = {}
    try:
        picture, themes = vision.load_picture(image), vision.load_themes()
        while True:
            told = {spot: card for spot, card in answers.items() if card != UNKNOWN}
            reading = vision.read_picture(picture, game, themes, told)
            if marked or reading.doubts:
                marked = _save_marked(reading.marked(picture), marked)
            # While a pile is in doubt, so is the number of each card in it.
            left = [spot for spot in sorted(reading.unsure) if spot not in answers and reading.settled]
            if not (ask and left):
                return reading, marked
            if not answers:
                click.echo(
                    f"The cards in doubt are framed in {marked}. Answer ?? to leave one open.", err=True
                )
            answers[left[0]] = _ask(left[0], reading.unsure[left[0]])
    except vision.BadPicture as error:
        raise Failure(f"{image}: {error}") from None


def _save_marked(picture: vision.Picture, path: Path | None) -> Path:
    try:
        path = path or Path(tempfile.mkdtemp(prefix="solvitaire-"), "marked.png")
        vision.save_picture(path, picture)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}") from None
    return path


def _ask(spot: vision.Spot, cards: tuple[Card, ...]) -> Card:
    def parse(answer: str) -> Card:
        try:
            return typed_card(" ".join(words(answer)))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    likely = ", ".join(map(str, cards[:4])) + ", ..." * (len(cards) > 4)
    card: Card = click.prompt(f"What is in {spot} ({likely})?", prompt_suffix=" ", value_proc=parse, err=True)
    return card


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
