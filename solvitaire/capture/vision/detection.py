"""Finding the cards of a picture, and which game they are laid out for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_faces import Face, find_faces
from solvitaire.capture.vision.column_layouts import find_piles, lay_columns
from solvitaire.capture.vision.glyphs import Glyphs, find_glyphs
from solvitaire.capture.vision.layout import Doubt, ScreenLayout
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import NoGame, Picture
from solvitaire.capture.vision.row_layouts import lay_rows
from solvitaire.capture.vision.scaling import ScaledPicture, card_widths
from solvitaire.rules.spec import game_spec
from solvitaire.rules.variants import GAMES

_CONVINCING = 7
"""With a fit this good, no other card width is tried."""

_MOST_FACES = 130
"""Spider has 104 cards, and a few things may pass for one."""


class Detection(NamedTuple):
    """A picture seen at one card width."""

    glyphs: Glyphs
    outlines: Outlines
    layouts: list[ScreenLayout]
    """How it would be laid out in each game, the best fit first."""

    def layout(self, game: str | None) -> ScreenLayout:
        """As this game, or else as the one that fits best. Raises NoGame."""
        best, *others = self.layouts
        if game is None:
            if others and others[0].fit > best.fit - 0.5:
                best.doubts.append(Doubt(f"the game could be {best.game} or {others[0].game}"))
            return best
        for layout in self.layouts:
            if layout.game == game and layout.fit > best.fit - 2:
                return layout
        raise NoGame(f"the picture shows {best.game}, not {game}")


def detect(picture: Picture) -> Detection:
    """At the card width that makes the most sense of the picture. Raises NoGame."""
    best = None
    for each in _detections(np.ascontiguousarray(picture[..., :3])):
        if best is None or each.layouts[0].fit > best.layouts[0].fit:
            best = each
        if best.layouts[0].fit >= _CONVINCING:
            break
    if best is None or best.layouts[0].fit < 1:
        raise NoGame("no game was found in the picture")
    return best


def _detections(picture: Picture) -> Iterator[Detection]:
    for width in card_widths(picture):
        scaled = ScaledPicture(picture, width)
        glyphs = find_glyphs(scaled.ink)
        if found := lay_out(scaled, glyphs, find_faces(scaled, glyphs)):
            yield found


def lay_out(
    scaled: ScaledPicture, glyphs: Glyphs, faces: list[Face], last: ScreenLayout | None = None
) -> Detection | None:
    """None if the faces lie as in no game. Given the `last` table, its game and its places are kept."""
    if not 0 < len(faces) <= _MOST_FACES:
        return None
    outlines = Outlines(scaled, faces)
    if pips := list(filter(outlines.is_pip, faces)):
        outlines = Outlines(scaled, [face for face in faces if face not in pips])
    piles = [] if last and last.rows else find_piles(outlines)
    tries = (
        lay_columns(game, piles, outlines, last)
        if game_spec(game).layout.columns
        else lay_rows(game, outlines, last)
        for game in ([last.game] if last else GAMES)
    )
    layouts = sorted(filter(None, tries), key=lambda layout: -layout.fit)
    return Detection(glyphs, outlines, layouts) if layouts else None
