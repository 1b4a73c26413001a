"""Plays a deal with unseen cards to its goal, by turning them up, remembering them and undoing.

A `Table` is wherever the game is played: a program on the screen, a person, or a simulation.
"""

from solvitaire.solving.explorer.explorer import Explorer
from solvitaire.solving.explorer.known_cards import is_blank, is_opening
from solvitaire.solving.explorer.plan import Plan
from solvitaire.solving.explorer.resync import OutOfSync
from solvitaire.solving.explorer.simulated_table import SimulatedTable
from solvitaire.solving.explorer.table_protocol import NO_RESTART, RESTART_COST, Table

__all__ = [
    "NO_RESTART",
    "RESTART_COST",
    "Explorer",
    "OutOfSync",
    "Plan",
    "SimulatedTable",
    "Table",
    "is_blank",
    "is_opening",
]
