"""The fitter, at a tiny size."""

import re
from collections import namedtuple
from importlib import import_module

import pytest
from click.testing import CliRunner

from solvitaire.rules import Variant
from tools.fit_weights import fit, main

TINY = ["--generations", "1", "--deals", "1", "--held-out", "4", "--budget", "20000", "--step", "0.5"]


def test_it_finds_a_known_optimum_even_from_zero():
    pair = namedtuple("pair", "first second")

    def costs(weights, deals):
        return [(weights.first - 140) ** 2 + (weights.second - 25) ** 2]

    assert fit(pair(100, 0), costs, [[]] * 40, 0.2, 1) == pytest.approx((140, 25), abs=1)


@pytest.mark.parametrize(
    ("game", "objective"), [("klondike 1", "moves"), ("freecell", "nodes"), ("spider 1", "nodes")]
)
def test_it_prints_a_table_that_changes_the_search(game, objective):
    done = CliRunner().invoke(main, [game, "--for", objective, *TINY], catch_exceptions=False)
    shipped, fitted = re.search(r"([\d,.]+) shipped, ([\d,.]+) fitted", done.stdout).groups()
    assert shipped != fitted
    weights = import_module(f"solvitaire.engine.games.{Variant.parse(game).game}.weights").Weights
    assert tuple(re.findall(r"(\w+)=-?\d+,", done.stdout)) == weights._fields


def test_a_game_without_weights_is_refused():
    done = CliRunner().invoke(main, ["tripeaks"])
    assert done.exit_code == 2
    assert "tripeaks has no weights" in done.stderr
