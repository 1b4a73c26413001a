"""What the readers of other programs' files share."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solvitaire.formats.card_names import card_names
from solvitaire.formats.keys import Entries
from solvitaire.formats.text import BadFile, Line, is_card, words
from solvitaire.rules import Variant


class Translation(NamedTuple):
    """Another program's deal as the keys of a card file."""

    entries: Entries
    assumed: str = ""
    """What the file could not show, and how it was read."""
    ranks_only: bool = False
    is_bare_list: bool = False


def names_in(line: str) -> list[str]:
    """The line's `card_names`, with fc-solve's `1S` for an ace, and PySol's `<9D>` for a face-down card."""
    return card_names(" ".join(re.sub(r"^(<?)1(?=[cdhs])", r"\1a", word) for word in words(line)))


def is_line_of_cards(line: str) -> bool:
    """Most of a line is enough, so that a mistyped card is reported and not taken for a title."""
    typed = words(line)
    if not typed or ":" in line or typed[0].rstrip(".)").isdecimal():
        return False  # These begin the lines of our own format, well or badly typed.
    names = [name.strip("<>") for name in names_in(line) if name != "|"]
    return 2 * sum(map(is_card, names)) > len(names)


def numbered(piles: Iterable[Line]) -> Entries:
    """The columns or rows under their keys."""
    return {str(number): pile for number, pile in enumerate(piles, 1)}


def column(cards: Sequence[str], face_up: Sequence[bool], line: int) -> Line:
    """A column in our spelling, from a format that marks each card as face up or down."""
    down = sum(not up for up in face_up)
    if any(face_up[:down]):
        raise BadFile("a face-down card lies on a face-up one", line)
    return line, " ".join([*cards[:down], "|", *cards[down:]] if down else cards)


def marked_column(names: Sequence[str], line: int) -> Line:
    """A column in our spelling, from one whose face-down cards are in angle brackets."""
    return column([name.strip("<>") for name in names], [name[0] != "<" for name in names], line)


def need_klondike(variant: Variant | None, line: int) -> None:
    if variant is None:
        raise BadFile(
            'this Klondike deal does not say its draw count; use --game "klondike 1" or --game "klondike 3"',
            line,
        )
    if variant.game != "klondike":
        raise BadFile(f"this is a Klondike deal, not {variant}", line)
