"""The plain strategy. `test_games.py` also compares it with trying every line by the rules."""

from dataclasses import replace

import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.interface import NO_BOUNDS
from solvitaire.engine.target import Target
from solvitaire.rules import Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.positions import dice_for, endgame, job_for

AUTO = Limits(nodes=2_000_000, time_limit=600, memory=256 << 20)
PLAIN = replace(AUTO, strategy="plain")
EVERY_GAME = pytest.mark.parametrize(
    "variant", {variant.game: variant for variant in Variant}.values(), ids=lambda variant: variant.game
)


@EVERY_GAME
def test_it_uses_the_general_encoding_and_no_rule(variant):
    plan, target = plan_for(variant.game), Target()
    game = next(plan.search_for("plain", target)(job_for(shuffled(variant, 1), target))).encoded.game
    assert (game.dtype, game["pruning"]) == (plan.encoding.game, NO_BOUNDS)


@EVERY_GAME
def test_it_trusts_no_bound(variant):
    deal = replace(shuffled(variant, 1), goal=Goal("rank", 9, 13))
    assert solve(deal, replace(AUTO, nodes=100)).verdict is Verdict.UNSOLVABLE
    assert solve(deal, replace(PLAIN, nodes=100)).verdict is Verdict.UNDECIDED


@EVERY_GAME
def test_it_finds_wins(variant):
    deal = endgame(variant, dice_for(variant), 10, 0)
    assert replay(deal, solve(deal, PLAIN).moves).won


@pytest.mark.parametrize("threads", [1, 2])
def test_it_confirms_the_famous_freecell_loss(threads):
    result = solve(shuffled(Variant.FREECELL, 11982), replace(PLAIN, threads=threads))
    assert result.verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize(
    ("variant", "number"), [(Variant.KLONDIKE3, 4), (Variant.PYRAMID, 119), (Variant.TRIPEAKS, 82)], ids=str
)
def test_it_confirms_the_loss_of_a_new_deal(variant, number):
    for limits in (AUTO, PLAIN):
        assert solve(shuffled(variant, number), limits).verdict is Verdict.UNSOLVABLE
