"""Other programs' files, known by their content and translated into the keys of a card file."""

from collections.abc import Callable

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers import blake_gent, card_lists, coolo, fc_solve, shootme, sigoden
from solvitaire.formats.peers.common import Translation
from solvitaire.formats.text import Line
from solvitaire.rules import Variant

Reader = Callable[[list[Line], Variant | None], Entries | None]
"""Takes the lines of one deal and the game, if the user named it. None means that they are not its format."""

READERS: tuple[Reader, ...] = (
    blake_gent.read,
    sigoden.read,
    coolo.read,
    shootme.read_digits,
    shootme.read_diagram,
    fc_solve.read,
)
"""Of the formats that label their piles, or that fix the order of their cards."""


def translate(lines: list[Line], variant: Variant | None, stock_order: str) -> Translation | None:
    """The lines keep their indentation. Raises BadFile if they are in a known format, but faulty."""
    stripped = [(number, line.lstrip()) for number, line in lines]
    for read in READERS:
        if entries := read(stripped, variant):
            return Translation(entries, fc_solve.blank_columns(entries))
    return card_lists.read(lines, variant, stock_order)
