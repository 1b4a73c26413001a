"""TriPeaks is small enough for the default plan: one complete search."""

from solvitaire.engine.games import rows
from solvitaire.engine.games.tripeaks import bounds, codec, moves, state
from solvitaire.engine.interface import register
from solvitaire.engine.plan import Plan

register(state.GAME, codec, moves, bounds, credit_cost=rows.credit_cost)

PLAN = Plan(codec.ENCODING)
