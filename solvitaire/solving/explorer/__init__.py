"""Finishes a game with unseen cards, at any table that can play, undo and show its cards."""

from solvitaire.solving.explorer.explorer import Explorer
from solvitaire.solving.explorer.knowledge import is_opening
from solvitaire.solving.explorer.locating import Lost
from solvitaire.solving.explorer.plans import Plan
from solvitaire.solving.explorer.simulated import SimulatedTable
from solvitaire.solving.explorer.solvers import Solve, through
from solvitaire.solving.explorer.table import NO_RESTART, RESTART_COST, Table

__all__ = [
    "NO_RESTART",
    "RESTART_COST",
    "Explorer",
    "Lost",
    "Plan",
    "SimulatedTable",
    "Solve",
    "Table",
    "is_opening",
    "through",
]
