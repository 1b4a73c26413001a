"""Tracks one game from frame to frame, keeping its card width and the places of its piles."""

from collections.abc import Mapping
from typing import NamedTuple

from solvitaire.capture.vision.card_faces import Face
from solvitaire.capture.vision.detection import Detection, detect, fit_layouts
from solvitaire.capture.vision.layout import ScreenLayout
from solvitaire.capture.vision.pictures import Array, NoGame, Picture
from solvitaire.capture.vision.reader import face_costs, read_layout
from solvitaire.capture.vision.reading import Reading
from solvitaire.capture.vision.scaling import ScaledPicture
from solvitaire.capture.vision.themes import Theme
from solvitaire.rules import Variant


class _Frame(NamedTuple):
    size: tuple[int, ...]
    found: Detection
    layout: ScreenLayout
    costs: dict[Face, Array]
    game: Variant | str | None


class Tracker:
    def __init__(self, themes: list[Theme]) -> None:
        self._themes = themes
        self._settled: _Frame | None = None
        """The last whose cards all lay in their piles."""
        self._latest: _Frame

    def read_picture(self, picture: Picture, game: Variant | str | None) -> Reading:
        """Reads the whole picture afresh. Raises NoGame."""
        return self._read(picture, detect(picture), game)

    def update(self, picture: Picture, game: Variant) -> Reading:
        """Quicker: it keeps the card width and the places of the last settled picture. Raises NoGame."""
        last = self._settled
        if last is None or last.size != picture.shape or last.layout.game != game.game:
            return self.read_picture(picture, game)
        if not (
            found := fit_layouts(ScaledPicture(picture, last.found.outlines.scaled.card_width), last.layout)
        ):
            raise NoGame(f"the picture no longer shows {game.game}")
        return self._read(picture, found, game)

    def with_face_down(self, counts: Mapping[int, int]) -> Reading:
        """The last picture's reading, given the numbers of face-down cards in these columns."""
        return self._reading(self._latest._replace(layout=self._latest.layout.with_backs(counts)))

    def _read(self, picture: Picture, found: Detection, game: Variant | str | None) -> Reading:
        layout = found.layout(game)
        self._latest = _Frame(picture.shape, found, layout, face_costs(found, layout, self._themes), game)
        return self._reading(self._latest)

    def _reading(self, frame: _Frame) -> Reading:
        reading = read_layout(frame.found, frame.layout, frame.costs, frame.game)
        if reading.settled:  # Otherwise the card width itself may be wrong.
            self._settled = frame
        return reading
