"""Klondike under every draw and option, alone and in pairs."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from solvitaire.engine.games.klondike.codec import ENCODING
from solvitaire.engine.games.klondike.state import PruningRule
from solvitaire.engine.interface import NO_BOUNDS
from solvitaire.engine.target import Target
from solvitaire.rules import Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.games.test_klondike import DEADLOCK, SAFE_HOME, search
from tests.engine.positions import (
    assert_agrees,
    can_meet,
    challenged,
    dice_for,
    endgame,
    every_position,
    kernel_boards,
    kernel_moves,
    real_moves,
    targets_at_the_edge,
    veiled,
)

DRAWS = [Variant(f"klondike{draw}") for draw in range(1, 8)]
SINGLES = [{"moves_back": False}, {"scoring": "vegas"}, {"recycle_cost": 20}, {"redeals": 0}]
PAIRS = [
    one | other for one, other in combinations(SINGLES, 2) if {*one, *other} != {"scoring", "recycle_cost"}
]
with_options = pytest.mark.parametrize(
    "options", [{}, *SINGLES, *PAIRS], ids=lambda options: "+".join(options) or "usual"
)


def position(dice, variant, options, moves_left):
    """Late in a game, under these options and any goal. A low score lets a recycle reach the floor."""
    deal = endgame(variant, dice, dice.choice(moves_left), dice.randrange(6))
    deal = replace(deal, score=dice.choice([0, 10, 100]), redeals=dice.choice([deal.redeals, 1, 2]))
    if options.get("scoring"):
        deal = replace(deal, score=dice.choice([-52, -7, 100]), scoring="vegas")
    goals = [deal.goal, challenged(deal, dice).goal, Goal("cards", dice.randint(1, 8))]
    return replace(deal, goal=dice.choice([*goals, Goal("most cards"), Goal("best score")]), **options)


@with_options
def test_unpruned_moves_and_their_points_are_those_of_the_rules(options):
    dice = dice_for("legal", options)
    for variant in DRAWS:
        deal = replace(position(dice, variant, options, [45, 60]), goal=Goal("most cards"))
        encoded, table, line = ENCODING.encode(deal, Target.of(deal), 0), start(deal), []
        for _ in range(25):
            board = kernel_boards(encoded, line)[-1]
            decoded = {move: real_moves(encoded, [*line, move])[-1] for move in kernel_moves(encoded, board)}
            assert (Counter(decoded.values()), board["score"]) == (Counter(table.legal_moves()), table.score)
            if not decoded:
                break
            line.append(dice.choice(list(decoded)))
            table.play(decoded[line[-1]])


@with_options
def test_pruning_rules_and_bounds_lose_no_line(options):
    dice, outcomes = dice_for("pruning", options), Counter()
    for variant in DRAWS * 4:
        deal = position(dice, variant, options, [6, 10, 16, 30, 70])
        for target in targets_at_the_edge(deal):
            proved = ENCODING.proved_pruning(deal, target)
            if (expected := can_meet(deal, target, NO_BOUNDS, slices=4)) is None:
                continue
            for rules in {0, proved, *(rule for rule in PruningRule if rule & proved)}:
                found = can_meet(deal, target, rules)
                assert found in (expected, None), (deal, target, rules)
                outcomes[found] += 1
    assert min(outcomes[True], outcomes[False]) >= 20


@with_options
def test_answers_agree_with_trying_every_line(options):
    dice, verdicts = dice_for("every line", options), Counter()
    limits = Limits(nodes=2_000_000, improve=600, improve_nodes=2_000_000)
    while verdicts.total() < 21:
        deal = position(dice, DRAWS[verdicts.total() % 7], options, [2, 4, 6, 40, 70])
        deal = replace(veiled(deal, dice) if dice.random() < 0.2 else deal, max_moves=dice.randint(1, 4))
        if positions := every_position(deal, 40):
            assert_agrees(deal, result := solve(deal, limits), positions)
            verdicts[result.verdict] += 1
    assert min(verdicts[Verdict.SOLVED], verdicts[Verdict.UNSOLVABLE]) >= 2


@with_options
def test_the_loose_encoding_gets_as_many_cards_home_as_the_plain_one(options):
    """On whole deals too, where the talon is long. The plain encoding is pruned, or few would finish."""
    dice, compared = dice_for("loose", options), Counter()
    for variant in DRAWS * 6:
        whole = shuffled(variant, dice.randint(1, 10_000)).with_options(**options)
        deal = whole if dice.random() < 0.6 else position(dice, variant, options, [60, 80, 100])
        goal = Goal("best score") if options.get("scoring") and dice.random() < 0.5 else Goal("most cards")
        best = solve(deal := replace(deal, goal=goal, score=0), Limits(nodes=60_000))
        value = replay(deal, best.moves).goal_value
        if not best.optimal:
            continue
        kind = "score" if goal.kind == "best score" else "cards"
        reached, beyond = (replace(deal, goal=Goal(kind, value + more)) for more in (0, 1))
        if (found := can_meet(beyond, Target.of(beyond), slices=6)) is not None:
            assert not found, deal
            compared[variant] += 1
        for rules, kept in ((0, None), (DEADLOCK, None), (SAFE_HOME, 0), (3, 3), (3, 8)):
            assert search(reached, rules, kept, slices=4)[0] is not False, (deal, rules, kept)
            assert not search(beyond, rules, kept, slices=1)[0], (deal, rules, kept)
    assert compared.total() >= 14 and len(compared) >= 6


@pytest.mark.parametrize("number", [293, 327, 481])
def test_some_deals_are_lost_only_because_no_card_comes_back(number):
    deal = shuffled(Variant.KLONDIKE3, number)
    one_way = replace(deal, moves_back=False)
    assert (solve(deal).verdict, solve(one_way).verdict) == (Verdict.SOLVED, Verdict.UNSOLVABLE)
    assert can_meet(one_way, Target(), slices=400) is False
