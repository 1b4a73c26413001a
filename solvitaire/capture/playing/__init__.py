"""Plays the game on the screen, or advises on it. The explorer chooses the moves."""

from solvitaire.capture.playing.advice import Adviser
from solvitaire.capture.playing.console_commands import ConsoleCommands
from solvitaire.capture.playing.node import CaptureNode
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.waiting import Stuck

__all__ = ["Adviser", "CaptureNode", "ConsoleCommands", "NodeOptions", "Stuck"]
