"""One package for each game. Its `plan` module ends in `PLAN`.

The same job has the same file name in each: `state` (records and pruning rules), `moves`, `bounds`,
`heuristic`, `weights`, `codec` (deal to records, line to real moves) and `plan`.
"""

from functools import cache
from importlib import import_module

from solvitaire.engine.plan import Plan


@cache
def plan_for(game: str) -> Plan:
    plan: Plan = import_module(f"{__name__}.{game}.plan").PLAN
    return plan
