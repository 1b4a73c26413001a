"""Playing and advising: the explorer, at a table that is on the screen."""

from solvitaire.capture.playing.advice import Adviser
from solvitaire.capture.playing.errands import Errands
from solvitaire.capture.playing.lookout import Stuck
from solvitaire.capture.playing.node import CaptureNode
from solvitaire.capture.playing.orders import Orders

__all__ = ["Adviser", "CaptureNode", "Errands", "Orders", "Stuck"]
