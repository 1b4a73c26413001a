"""What card files and solution files share: lines of text, and cards as people type them."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

import webencodings

from solvitaire.rules.cards import SUIT_SYMBOLS, SUITS, TYPED_NAMES, UNKNOWN, Card

MAX_LINE = 10_000
"""Characters."""

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

_CARDS = TYPED_NAMES | {f"0{suit}": Card(10, suit) for suit in SUITS} | {"??": UNKNOWN}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class BadFile(ValueError):
    """Text that cannot be read. Its message has the file, the line and the cause."""

    def __init__(self, cause: str, line: int = 0, source: str = "", name: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.source = source
        self.name = name
        """The name of the deal, as far as it is known."""

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.source, f"line {self.line}" if self.line else "")))
        return f"{place}: {self.cause}" if place else self.cause


class _Decoder(webencodings.IncrementalDecoder, codecs.IncrementalDecoder):  # type: ignore[misc]
    """Decodes as browsers do: by the byte-order mark, and as UTF-8 without one."""


_CODEC = codecs.CodecInfo(
    codecs.utf_8_encode, codecs.getdecoder("utf-8"), incrementaldecoder=partial(_Decoder, "utf-8")
)
codecs.register({"utf_by_bom": _CODEC}.get)


def open_text(file: Path | int) -> TextIO:
    """Opens a path or a descriptor of UTF-8 or UTF-16. Stray bytes in a comment or a title do no harm."""
    return open(file, encoding="utf_by_bom", errors="replace", closefd=not isinstance(file, int))


def numbered_lines(stream: TextIO, *, keep_indent: bool = False) -> Iterator[Line]:
    """The lines that are not blank, stripped. Raises BadFile as soon as the stream shows it is no text."""
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE + 1), ""), 1):
        if "\0" in line:
            raise BadFile("this is a picture or another file that is not UTF-8 text", number)
        if len(line.rstrip("\n")) > MAX_LINE:
            raise BadFile(f"the line is longer than {MAX_LINE:,} characters", number)
        if line := line.lstrip("\ufeff").rstrip():  # Joined files keep their byte-order marks.
            yield number, line if keep_indent else line.lstrip()


def plain(text: str) -> str:
    """With ASCII for the full-width letters, digits and punctuation of East Asian keyboards."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def words(text: str) -> list[str]:
    """In lower case, with letters for suit symbols, split at spaces and at a spreadsheet's punctuation."""
    if not text.isascii():
        text = plain(text).translate(SUIT_SYMBOLS)
    return text.lower().replace(",", " ").replace(";", " ").replace('"', " ").split()


def is_card(word: str) -> bool:
    """Whether one of `words` names a card, or is `??`."""
    return word in _CARDS


def typed_card(word: str) -> Card:
    """The card that one of `words` names. Raises ValueError."""
    try:
        return _CARDS[word]
    except KeyError:
        raise ValueError(f"{quoted(word)} is not a card; cards look like Ah, 10s or Qd") from None


def typed_cards(names: list[str]) -> tuple[Card, ...] | None:
    """The cards that `words` name, or None if any is not a card. Quicker than `typed_card` for each."""
    try:
        return tuple(map(_CARDS.__getitem__, names))
    except KeyError:
        return None


def quoted(text: str) -> str:
    """Enough of a user's text to find it by."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def one_line(text: str) -> str:
    """The text with spaces for whatever would break a line of a file or steer a terminal."""
    return _CONTROLS.sub(" ", text)
