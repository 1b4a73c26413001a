"""Mouse and keyboard input, and the checks that keep it inside the game's window."""

from solvitaire.capture.input.abort_guard import AbortGuard, Stopped
from solvitaire.capture.input.buttons_and_dialogs import Controls
from solvitaire.capture.input.gestures import Gesture, gestures
from solvitaire.capture.input.mouse_and_keys import MouseAndKeys

__all__ = ["AbortGuard", "Controls", "Gesture", "MouseAndKeys", "Stopped", "gestures"]
