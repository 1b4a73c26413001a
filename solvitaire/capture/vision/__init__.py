"""Reads a game from a picture. Needs the `capture` extra. `reader.py` lists the steps."""

from solvitaire.capture.vision.calibration import calibrate
from solvitaire.capture.vision.layout import Doubt, Spot
from solvitaire.capture.vision.pictures import BadPicture, Box, NoGame, Picture, load_picture, save_picture
from solvitaire.capture.vision.reader import read_picture
from solvitaire.capture.vision.reading import Reading, SeenCard, UncertainReading
from solvitaire.capture.vision.themes import Theme, load_themes, save_theme
from solvitaire.capture.vision.tracking import Tracker

__all__ = [
    "BadPicture",
    "Box",
    "Doubt",
    "NoGame",
    "Picture",
    "Reading",
    "SeenCard",
    "Spot",
    "Theme",
    "Tracker",
    "UncertainReading",
    "calibrate",
    "load_picture",
    "load_themes",
    "read_picture",
    "save_picture",
    "save_theme",
]
