"""No goal or option is ever ignored."""

from dataclasses import replace

import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.games.klondike import plan as klondike
from solvitaire.engine.games.klondike.loose_codec import LOOSE
from solvitaire.engine.target import Target, Unsupported
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import BOARD_KINDS, Goal
from solvitaire.rules.options import OPTIONS
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve


@pytest.mark.parametrize("variant", Variant, ids=lambda variant: variant.value)
def test_a_games_general_encoding_supports_all_its_goals_and_options(variant):
    """A series never reaches an encoding whole: `solving.series` asks about one board at a time."""
    encoding = plan_for(variant.game).encoding
    assert encoding.goals == {*variant.spec.goals, "reveal"} - set(BOARD_KINDS)
    assert encoding.options == set(filter(variant.has, OPTIONS)) - {"goal", "deals"}


def test_an_unknown_goal_is_not_taken_for_a_score():
    deal = replace(shuffled(Variant.PYRAMID, 1), goal=Goal("best score"))
    object.__setattr__(deal.goal, "kind", "fewest draws")
    with pytest.raises(Unsupported, match="fewest draws"):
        Target.of(deal)


@pytest.mark.parametrize(
    ("target", "named"), [(Target("score", score=50), "goal 'score'"), (Target(max_moves=9), "'max moves'")]
)
def test_an_encoding_names_what_it_does_not_support(target, named):
    deal = shuffled(Variant.KLONDIKE3, 1)
    with pytest.raises(Unsupported, match=named):
        LOOSE.encode(deal, target)
    assert not LOOSE.supports(deal, target)
    assert LOOSE.supports(deal, target.relaxed())


@pytest.mark.parametrize("strategy", ["auto", "credit"])
def test_an_option_that_the_loose_encoding_lacks_sends_the_deal_to_the_plain_one(strategy, monkeypatch):
    deal, limits = shuffled(Variant.KLONDIKE3, 2), Limits(strategy=strategy, nodes=5_000_000)
    monkeypatch.setattr(klondike, "loose_for", lambda deal: replace(LOOSE, options=set(), fields=None))
    assert solve(replace(deal, redeals=50), limits).verdict is Verdict.SOLVED


def test_an_option_that_no_encoding_has_is_an_error(monkeypatch):
    plan = plan_for("pyramid")
    monkeypatch.setattr(plan, "encoding", replace(plan.encoding, options={"max moves"}))
    result = solve(replace(shuffled(Variant.PYRAMID, 1), redeals=1))
    assert result.verdict is Verdict.ERROR
    assert result.message == "the pyramid solver does not support the option 'redeals'"
