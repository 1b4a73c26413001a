"""Detects the cards of a picture, and which game's layout they fit."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from solvitaire.capture.vision.card_faces import find_faces
from solvitaire.capture.vision.column_layouts import find_piles, fit_columns
from solvitaire.capture.vision.corners import SURE, Corner
from solvitaire.capture.vision.false_faces import false_faces
from solvitaire.capture.vision.layout import Doubt, ScreenLayout
from solvitaire.capture.vision.outlines import Outlines, card_sizes
from solvitaire.capture.vision.pictures import NoGame, Picture
from solvitaire.capture.vision.row_layouts import fit_rows
from solvitaire.capture.vision.scaling import (
    NARROWEST,
    WIDTH,
    ScaledPicture,
    card_widths,
    is_possible_width,
    least_width,
)
from solvitaire.rules.spec import game_spec
from solvitaire.rules.variants import MICROSOFT_GAMES, Variant

_GOOD_FIT = 7
"""A wrong card width seldom fits so well."""

_FEWEST_ACROSS = 7
"""Every game's table is at least this many cards wide."""

_WIDTH_TOLERANCE = 0.07

_MAX_CORNERS = 250
"""Spider has 104 cards, and some corners are false."""


class Detection(NamedTuple):
    """What was detected in a picture at one card width."""

    outlines: Outlines
    layouts: list[ScreenLayout]
    """Each game's layout, the best fit first."""

    @property
    def merit(self) -> float:
        """The best fit, less what a wrong card width brings: faces with no rank, and doubts."""
        best = self.layouts[0]
        return best.fit - 2 * sum(not face.has_rank for face in best.faces.values()) - len(best.doubts)

    @property
    def is_convincing(self) -> bool:
        """Whether no other card width need be tried: the fit is good, or few cards show and all fit."""
        best, scaled = self.layouts[0], self.outlines.scaled
        if self.merit >= _GOOD_FIT:
            return len(best.doubts) <= 3
        all_fit = self.merit >= max(1, best.fit) and len(best.faces) >= len(_sure_faces(scaled))
        return all_fit and scaled.grey.shape[1] > _FEWEST_ACROSS * WIDTH

    def layout(self, game: Variant | str | None) -> ScreenLayout:
        """The layout that fits best, or this game's if the cards can lie in it. Raises NoGame."""
        game = game.game if isinstance(game, Variant) else game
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
    for each in _detections(picture[..., :3]):
        found.append(each)
        if each.is_convincing:
            break
    best = max(found, key=lambda each: each.merit, default=None)
    if best is None or best.layouts[0].fit < 1:
        least = ceil(least_width(picture))
        limit = f"; crop it to the game if the cards are under {least} pixels wide" * (least > NARROWEST)
        raise NoGame(f"no game was found in the picture{limit}")
    return best


def _detections(picture: Picture) -> Iterator[Detection]:
    for width in card_widths(picture):
        if (scaled := _scaled(picture, width)) and (found := fit_layouts(scaled)):
            yield found


def _scaled(picture: Picture, width: float) -> ScaledPicture | None:
    """A frame or a thick outline makes the white narrower than the card, so its corners correct the width."""
    for _ in range(3):
        scaled = ScaledPicture(picture, width)
        if not len(sizes := card_sizes(_sure_faces(scaled), scaled.corners.ends)):
            return None
        ratio = float(np.median(sizes[:, 0])) / WIDTH
        if abs(ratio - 1) <= _WIDTH_TOLERANCE or not is_possible_width(width * ratio, picture):
            break
        width *= ratio
    return scaled


def _sure_faces(scaled: ScaledPicture) -> list[Corner]:
    return [corner for corner in scaled.corners.faces if corner.score > SURE]


def fit_layouts(scaled: ScaledPicture, last: ScreenLayout | None = None) -> Detection | None:
    """None if the faces fit no game. Given the `last` layout, its game and its places are kept."""
    if len(scaled.corners.faces) > _MAX_CORNERS or not (faces := find_faces(scaled)):
        return None
    outlines = Outlines(scaled, faces)
    if false := false_faces(outlines):
        if not (faces := [face for face in faces if face not in false]):
            return None
        outlines = Outlines(scaled, faces)
    piles = [] if last and last.rows else find_piles(outlines)
    games = [last.game] if last else MICROSOFT_GAMES
    fitted = [fit_columns(game, piles, outlines, last) for game in games if game_spec(game).layout.columns]
    if not any(each and each.fit > max(len(faces), 2 * _GOOD_FIT) and not each.doubts for each in fitted):
        fitted += [fit_rows(game, outlines, last) for game in games if game_spec(game).layout.rows]
    layouts = sorted(filter(None, fitted), key=lambda layout: -layout.fit)
    return Detection(outlines, layouts) if layouts else None
