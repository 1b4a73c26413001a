"""Pyramid and TriPeaks under the goals that count every card."""

from collections import Counter
from dataclasses import replace

import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.interface import NO_BOUNDS
from solvitaire.engine.target import Target
from solvitaire.rules import Variant, replay
from solvitaire.rules.goals import Goal
from solvitaire.solving import Limits, solve
from tests.engine.positions import assert_agrees, can_meet, dice_for, endgame, every_position, veiled

pytestmark = pytest.mark.parametrize("variant", [Variant.PYRAMID, Variant.TRIPEAKS], ids=lambda v: v.value)


def test_pruning_and_bounds_lose_no_card(variant):
    dice, encoding, outcomes = dice_for(variant, "cards"), plan_for(variant.game).encoding, Counter()
    for _ in range(40):
        deal = replace(
            endgame(variant, dice, dice.choice([6, 10, 16, 24]), dice.randrange(8)),
            goal=Goal("most cards", and_clear=dice.random() < 0.3),
            max_moves=dice.choice([None, dice.randint(2, 15)]),
        )
        most = replay(deal, solve(deal).moves).goal_value
        for count in (most, most + 1):
            target = replace(Target.of(deal), count=count, max_moves=deal.max_moves or Target.max_moves)
            if (expected := can_meet(deal, target, NO_BOUNDS)) is None:
                continue
            outcomes[expected] += 1
            proved = encoding.proved_pruning(deal, target)
            for rules in {0, proved, *(rule for rule in encoding.pruning_rules if rule & proved)}:
                assert can_meet(deal, target, rules) in (expected, None), (deal, target, rules)
            assert not expected or count == most, deal
    assert min(outcomes[True], outcomes[False]) >= 20


def test_counts_of_cards_agree_with_trying_every_line(variant):
    dice, verdicts = dice_for(variant, "cards"), Counter()
    while verdicts.total() < 40:
        deal = endgame(variant, dice, dice.choice([3, 6, 12]), dice.randrange(3))
        deal = replace(
            veiled(deal, dice) if dice.random() < 0.3 else deal,
            goal=dice.choice([Goal("cards", dice.randint(1, 7)), Goal("most cards")]),
            max_moves=dice.randint(1, 5),
        )
        if positions := every_position(deal, 120):
            assert_agrees(deal, result := solve(deal, Limits(improve=600)), positions)
            verdicts[result.verdict] += 1
    assert len(verdicts) == 3
