"""Kernels load before the clock starts."""

import subprocess
import sys

import pytest

from solvitaire.rules.variants import GAMES

# A fresh process, since other tests load kernels too. Numba takes its lock to load or compile anything.
SCRIPT = """
import sys
from dataclasses import replace
from numba.core.event import install_recorder
from solvitaire import Limits, shuffled, solve
from solvitaire.rules.goals import Goal
from solvitaire.rules.variants import USUAL_VARIANTS
from solvitaire.solving import warm_up
from tests.engine.positions import dice_for, veiled

variant = [variant for variant in USUAL_VARIANTS if variant.game == sys.argv[1]][-1]
deals = [shuffled(variant, number) for number in (1, 2, 19, 71, 11982)]
deals += [veiled(deals[0], dice_for(variant)), replace(deals[0], goal=Goal("most", rank=13))]
for strategy in ("auto", "credit", "plain"):
    limits = Limits(strategy=strategy, nodes=200_000, improve=600, improve_nodes=20_000, memory=64 << 20)
    with install_recorder("numba:compiler_lock") as before:
        warm_up(variant, limits)
    with install_recorder("numba:compiler_lock") as during:
        for deal in deals:
            solve(deal, limits)
    print(bool(before.buffer), len(during.buffer))
"""


@pytest.mark.parametrize("game", GAMES)
def test_no_kernel_loads_during_a_search(game, request):
    output = subprocess.check_output(
        [sys.executable, "-c", SCRIPT, game], cwd=request.config.rootpath, text=True
    )
    warmed_up, auto, _, credit, _, plain = output.split()
    assert (warmed_up, auto, credit, plain) == ("True", "0", "0", "0")
