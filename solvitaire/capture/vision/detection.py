"""Detects the cards of a picture, and which game's layout they fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_faces import Face, find_faces
from solvitaire.capture.vision.column_layouts import find_piles, fit_columns
from solvitaire.capture.vision.glyphs import Glyphs, find_glyphs
from solvitaire.capture.vision.layout import Doubt, ScreenLayout
from solvitaire.capture.vision.outlines import Outlines
from solvitaire.capture.vision.pictures import NoGame, Picture
from solvitaire.capture.vision.row_layouts import fit_rows
from solvitaire.capture.vision.scaling import ScaledPicture, card_widths
from solvitaire.rules.spec import game_spec
from solvitaire.rules.variants import MICROSOFT_GAMES

_GOOD_FIT = 7
"""With a fit this good, no other card width is tried."""

_MAX_FACES = 130
"""Spider has 104 cards, and there may be a few false detections."""


class Detection(NamedTuple):
    """What was detected in a picture at one card width."""

    glyphs: Glyphs
    outlines: Outlines
    layouts: list[ScreenLayout]
    """Each game's layout, the best fit first."""

    def layout(self, game: str | None) -> ScreenLayout:
        """This game's layout, or without a game the one that fits best. Raises NoGame."""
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
    """Tries the likeliest card widths, and keeps the one whose layout fits best. Raises NoGame."""
    best = None
    for each in _detections(np.ascontiguousarray(picture[..., :3])):
        if best is None or each.layouts[0].fit > best.layouts[0].fit:
            best = each
        if best.layouts[0].fit >= _GOOD_FIT:
            break
    if best is None or best.layouts[0].fit < 1:
        raise NoGame("no game was found in the picture")
    return best


def _detections(picture: Picture) -> Iterator[Detection]:
    for width in card_widths(picture):
        scaled = ScaledPicture(picture, width)
        glyphs = find_glyphs(scaled.ink)
        if found := fit_layouts(scaled, glyphs, find_faces(scaled, glyphs)):
            yield found


def fit_layouts(
    scaled: ScaledPicture, glyphs: Glyphs, faces: list[Face], last: ScreenLayout | None = None
) -> Detection | None:
    """None if the faces fit no game. Given the `last` layout, its game and its places are kept."""
    if not 0 < len(faces) <= _MAX_FACES:
        return None
    outlines = Outlines(scaled, faces)
    if pips := list(filter(outlines.is_pip, faces)):
        outlines = Outlines(scaled, [face for face in faces if face not in pips])
    piles = [] if last and last.rows else find_piles(outlines)
    candidates = (
        fit_columns(game, piles, outlines, last)
        if game_spec(game).layout.columns
        else fit_rows(game, outlines, last)
        for game in ([last.game] if last else MICROSOFT_GAMES)
    )
    layouts = sorted(filter(None, candidates), key=lambda layout: -layout.fit)
    return Detection(glyphs, outlines, layouts) if layouts else None
