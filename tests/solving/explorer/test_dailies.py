"""A few of Microsoft's dailies, with cards and later boards hidden. The benchmark plays them all."""

import pytest

from solvitaire import Verdict, read_deals
from tests.tables import CORPORA
from tools.bench.explorer import challenge_trial


@pytest.fixture(scope="module")
def dailies():
    return {deal.name: deal for deal in read_deals(CORPORA / "dailies.cards")}


@pytest.mark.parametrize(
    "name",
    ["2015-06-01-klondike", "2015-06-01-freecell", "2015-06-04-pyramid", "2015-06-01-tripeaks"],
)
def test_a_daily_is_met(dailies, name):
    trial = challenge_trial(dailies[name])
    assert (trial.verdict, trial.table.goal_met) == (Verdict.SOLVED, True)
