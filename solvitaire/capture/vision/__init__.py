"""Reading a game from a picture. Needs the `capture` extra."""

from solvitaire.capture.vision.calibration import calibrate
from solvitaire.capture.vision.gaze import Gaze
from solvitaire.capture.vision.pictures import BadPicture, Box, NoGame, Picture, load_picture, save_picture
from solvitaire.capture.vision.reader import look
from solvitaire.capture.vision.reading import Doubtful, Reading, Seen
from solvitaire.capture.vision.table import Doubt, Spot
from solvitaire.capture.vision.themes import Theme, load_themes, save_theme

__all__ = [
    "BadPicture",
    "Box",
    "Doubt",
    "Doubtful",
    "Gaze",
    "NoGame",
    "Picture",
    "Reading",
    "Seen",
    "Spot",
    "Theme",
    "calibrate",
    "load_picture",
    "load_themes",
    "look",
    "save_picture",
    "save_theme",
]
