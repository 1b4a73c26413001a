"""The mouse and the keys, and all that keeps them inside the game."""

from solvitaire.capture.input.controls import Controls
from solvitaire.capture.input.gestures import Gesture, gestures
from solvitaire.capture.input.guard import Guard, Stopped
from solvitaire.capture.input.hands import Hands

__all__ = ["Controls", "Gesture", "Guard", "Hands", "Stopped", "gestures"]
