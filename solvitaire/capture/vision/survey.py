"""Finding the cards of a picture, and which game they are laid out for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.columns import find_piles, lay_columns
from solvitaire.capture.vision.faces import Face, find_faces
from solvitaire.capture.vision.marks import Marks, find_marks
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import NoGame, Picture
from solvitaire.capture.vision.rows import lay_rows
from solvitaire.capture.vision.sheet import Sheet, card_widths
from solvitaire.capture.vision.table import Doubt, Table
from solvitaire.rules.layouts import LAYOUTS

_CONVINCING = 7
"""With a fit this good, no other card width is tried."""

_MOST_FACES = 130
"""Spider has 104 cards, and a few things may pass for one."""


class Survey(NamedTuple):
    """A picture seen at one card width."""

    marks: Marks
    outlines: Outlines
    tables: list[Table]
    """How it would be laid out in each game, the best fit first."""

    def table(self, game: str | None) -> Table:
        """As this game, or else as the one that fits best. Raises NoGame."""
        best, *others = self.tables
        if game is None:
            if others and others[0].fit > best.fit - 0.5:
                best.doubts.append(Doubt(f"the game could be {best.game} or {others[0].game}"))
            return best
        for table in self.tables:
            if table.game == game and table.fit > best.fit - 2:
                return table
        raise NoGame(f"the picture shows {best.game}, not {game}")


def survey(picture: Picture) -> Survey:
    """At the card width that makes the most sense of the picture. Raises NoGame."""
    best = None
    for each in _surveys(np.ascontiguousarray(picture[..., :3])):
        if best is None or each.tables[0].fit > best.tables[0].fit:
            best = each
        if best.tables[0].fit >= _CONVINCING:
            break
    if best is None or best.tables[0].fit < 1:
        raise NoGame("no game was found in the picture")
    return best


def _surveys(picture: Picture) -> Iterator[Survey]:
    for width in card_widths(picture):
        sheet = Sheet(picture, width)
        marks = find_marks(sheet.ink)
        if found := lay_out(sheet, marks, find_faces(sheet, marks)):
            yield found


def lay_out(sheet: Sheet, marks: Marks, faces: list[Face], last: Table | None = None) -> Survey | None:
    """None if the faces lie as in no game. Given the `last` table, its game and its places are kept."""
    if not 0 < len(faces) <= _MOST_FACES:
        return None
    outlines = Outlines(sheet, faces)
    if pips := list(filter(outlines.is_pip, faces)):
        outlines = Outlines(sheet, [face for face in faces if face not in pips])
    piles = [] if last and last.rows else find_piles(outlines)
    tries = (
        lay_columns(game, piles, outlines, last) if LAYOUTS[game].columns else lay_rows(game, outlines, last)
        for game in ([last.game] if last else LAYOUTS)
    )
    tables = sorted(filter(None, tries), key=lambda table: -table.fit)
    return Survey(marks, outlines, tables) if tables else None
