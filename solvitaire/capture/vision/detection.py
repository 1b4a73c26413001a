"""Detects the cards of a picture, and which game's layout they fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_faces import Face, find_faces
from solvitaire.capture.vision.column_layouts import find_piles, fit_columns
from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.glyphs import Glyphs, find_glyphs
from solvitaire.capture.vision.layout import Doubt, ScreenLayout
from solvitaire.capture.vision.outlines import Outlines, card_sizes
from solvitaire.capture.vision.pictures import NoGame, Picture
from solvitaire.capture.vision.row_layouts import fit_rows
from solvitaire.capture.vision.scaling import WIDTH, ScaledPicture, card_widths
from solvitaire.rules.spec import game_spec
from solvitaire.rules.variants import MICROSOFT_GAMES

_GOOD_FIT = 7
"""With a fit this good, no other card width is tried."""

_WIDTH_TOLERANCE = 0.07

_MAX_FACES = 130
"""Spider has 104 cards, and there may be a few false detections."""


class Detection(NamedTuple):
    """What was detected in a picture at one card width."""

    glyphs: Glyphs
    outlines: Outlines
    layouts: list[ScreenLayout]
    """Each game's layout, the best fit first."""

    @property
    def merit(self) -> float:
        """The best fit, less what a wrong card width brings: faces with no rank, and doubts."""
        best = self.layouts[0]
        return best.fit - 2 * sum(not face.has_rank for face in best.faces.values()) - len(best.doubts)

    def layout(self, game: str | None) -> ScreenLayout:
        """The layout that fits best, or this game's if the cards can lie in it. Raises NoGame."""
        best, *others = self.layouts
        if game is None:
            if others and others[0].fit > best.fit - 0.5:
                best.doubts.append(
                    Doubt(f"the game could be {best.game} or {others[0].game}; --game sets it")
                )
            return best
        for layout in self.layouts:
            if layout.game == game and (layout.fit > best.fit - 2 or (layout.fit >= 1 and not layout.doubts)):
                return layout
        raise NoGame(f"the picture shows {best.game}, not {game}")


def detect(picture: Picture) -> Detection:
    """Tries the likeliest card widths, and keeps the one whose layout fits best. Raises NoGame."""
    found = []
    for each in _detections(np.ascontiguousarray(picture[..., :3])):
        found.append(each)
        if each.merit >= min(_GOOD_FIT, max(1, each.layouts[0].fit)):
            break
    best = max(found, key=lambda each: each.merit, default=None)
    if best is None or best.layouts[0].fit < 1:
        raise NoGame("no game was found in the picture")
    return best


def _detections(picture: Picture) -> Iterator[Detection]:
    for width in card_widths(picture):
        scaled = ScaledPicture(picture, width)
        if not len(sizes := card_sizes(_sure_faces(scaled), scaled.corners.ends)):
            continue
        # A frame or a thick outline makes the white narrower than the card, which its corners then show.
        if abs((ratio := float(np.median(sizes[:, 0])) / WIDTH) - 1) > _WIDTH_TOLERANCE:
            scaled = ScaledPicture(picture, width * ratio)
        glyphs = find_glyphs(scaled.ink, scaled.corners.faces)
        if found := fit_layouts(scaled, glyphs, find_faces(scaled, glyphs)):
            yield found


def _sure_faces(scaled: ScaledPicture) -> list[Corner]:
    return [corner for corner in scaled.corners.faces if corner.score > SURE]


def fit_layouts(
    scaled: ScaledPicture, glyphs: Glyphs, faces: list[Face], last: ScreenLayout | None = None
) -> Detection | None:
    """None if the faces fit no game. Given the `last` layout, its game and its places are kept."""
    if not 0 < len(faces) <= _MAX_FACES:
        return None
    outlines = Outlines(scaled, faces)
    if false := list(filter(outlines.is_false, faces)):
        outlines = Outlines(scaled, [face for face in faces if face not in false])
    piles = [] if last and last.rows else find_piles(outlines)
    games = [last.game] if last else MICROSOFT_GAMES
    fitted = [fit_columns(game, piles, outlines, last) for game in games if game_spec(game).layout.columns]
    if not any(each and each.fit > max(len(faces), 2 * _GOOD_FIT) and not each.doubts for each in fitted):
        fitted += [fit_rows(game, outlines, last) for game in games if game_spec(game).layout.rows]
    layouts = sorted(filter(None, fitted), key=lambda layout: -layout.fit)
    return Detection(glyphs, outlines, layouts) if layouts else None
