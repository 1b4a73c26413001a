"""One suite for every game's encoding and plan."""

from collections import Counter
from dataclasses import replace

import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.target import Target
from solvitaire.rules import Variant, replay, start
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.positions import (
    assert_agrees,
    can_meet,
    challenged,
    dice_for,
    endgame,
    every_position,
    kernel_boards,
    kernel_key,
    kernel_moves,
    real_moves,
    targets_at_the_edge,
    veiled,
    wander,
)

# The nodes spent on a few deals. A change that is meant to leave the searches alone must leave these alone.
SIGNATURES = {
    Variant.KLONDIKE1: 405_117,
    Variant.KLONDIKE3: 362_537,
    Variant.SPIDER1: 526_146,
    Variant.SPIDER4: 2_118_711,
    Variant.FREECELL: 437_729,
    Variant.PYRAMID: 561_410,
    Variant.TRIPEAKS: 298_982,
}

pytestmark = pytest.mark.parametrize("variant", SIGNATURES, ids=lambda variant: variant.value)


def test_node_signature(variant):
    limits = Limits(nodes=500_000, improve=600, improve_nodes=50_000, memory=256 << 20, time_limit=600)
    assert sum(solve(shuffled(variant, n), limits).nodes for n in range(1, 9)) == SIGNATURES[variant]


@pytest.mark.parametrize("unseen", [False, True])
def test_unpruned_moves_are_the_legal_moves(variant, unseen):
    dice = dice_for(variant)
    for deal in (shuffled(variant, 1), endgame(variant, dice, 45, 0), endgame(variant, dice, 15, 0)):
        deal = veiled(deal, dice) if unseen else deal
        encoded, position, line = plan_for(variant.game).encoding.encode(deal, Target(), 0), start(deal), []
        for _ in range(25):
            board = kernel_boards(encoded, line)[-1]
            assert board["length"] == position.moves_made
            decoded = {move: real_moves(encoded, [*line, move])[-1] for move in kernel_moves(encoded, board)}
            assert Counter(map(_unordered, decoded.values())) == Counter(
                map(_unordered, position.legal_moves())
            )
            if not decoded:
                break
            line.append(dice.choice(list(decoded)))
            position.play(decoded[line[-1]])


def _unordered(move):
    return frozenset(str(move).split())


def test_taking_a_move_back_restores_the_key(variant):
    """Searches take a move back by returning to the board that they copied, which must be untouched."""
    dice = dice_for(variant)
    encoded, line, keys = plan_for(variant.game).encoding.encode(shuffled(variant, 2), Target(), 0), [], []
    while len(line) < 20 and (moves := kernel_moves(encoded, board := kernel_boards(encoded, line)[-1])):
        keys.append(kernel_key(encoded, board))
        line.append(dice.choice(moves))
    assert len(set(keys)) > 1
    assert [kernel_key(encoded, board) for board in kernel_boards(encoded, line)[:-1]] == keys


def test_pruning_rules_lose_no_line(variant):
    """Each rule alone, and all together, at the hardest target that can be met and at the next."""
    dice, encoding, outcomes = dice_for(variant), plan_for(variant.game).encoding, Counter()
    for _ in range(60):
        deal = endgame(variant, dice, dice.choice([6, 10, 16, 30]), dice.randrange(6))
        deal = challenged(deal, dice) if dice.random() < 0.6 else deal
        for target in targets_at_the_edge(deal):
            proved = encoding.proved_pruning(deal, target)
            if (expected := can_meet(deal, target, 0)) is None:
                continue
            for rules in {proved, *(rule for rule in encoding.pruning_rules if rule & proved)}:
                if (found := can_meet(deal, target, rules)) is not None:
                    assert found == expected, (deal, target, rules)
                    outcomes.update([found, (rules, found)])
    assert min(outcomes[True], outcomes[False]) >= 30
    usual = encoding.proved_pruning(shuffled(variant, 1), Target())
    for rule in encoding.pruning_rules:
        assert not rule & usual or min(outcomes[rule, True], outcomes[rule, False]) >= 2, rule


@pytest.mark.parametrize("strategy", ["auto", "credit", "plain"])
def test_answers_agree_with_trying_every_line(variant, strategy):
    dice, verdicts = dice_for(variant), Counter()
    nodes = 60_000 if strategy == "plain" else 2_000_000  # It often spends half, before the limit on moves.
    limits = Limits(strategy=strategy, nodes=nodes, improve=600, improve_nodes=nodes)
    for _ in range(400):
        deal = challenged(endgame(variant, dice, dice.choice([2, 3, 4, 6]), dice.randrange(2)), dice)
        deal = replace(veiled(deal, dice) if dice.random() < 0.4 else deal, max_moves=dice.randint(1, 5))
        if not (positions := every_position(deal, 120)):
            continue
        result = solve(deal, limits)
        verdicts[result.verdict] += 1
        assert_agrees(deal, result, positions)
        if verdicts.total() == 30:
            break
    assert min(verdicts[Verdict.SOLVED], verdicts[Verdict.UNSOLVABLE]) >= 3


def test_a_deal_with_unseen_cards_gets_a_short_reveal(variant):
    dice = dice_for(variant)
    for number in range(1, 6):
        deal = veiled(wander(start(shuffled(variant, number)), dice, 3), dice)
        result = solve(deal, Limits(nodes=1_000_000))
        assert count_unknown(deal)
        assert result.verdict is Verdict.REVEAL
        assert replay(deal, result.moves).shows_unknown
        assert len(result.moves) <= 12


def test_an_impossible_count_is_refuted_at_once(variant):
    result = solve(replace(shuffled(variant, 1), goal=Goal("rank", 9, 13)), Limits(nodes=1000))
    assert result.verdict is Verdict.UNSOLVABLE


def test_a_larger_budget_never_gives_a_longer_line(variant):
    deal = next(deal for n in range(1, 20) if solve(deal := shuffled(variant, n), Limits(nodes=10**7)).moves)
    budgets = (1, 30_000, 300_000, 4_000_000)
    results = [solve(deal, Limits(improve=600, improve_nodes=nodes)) for nodes in budgets]
    lengths = [len(result.moves) for result in results]
    assert {result.verdict for result in results} == {Verdict.SOLVED}
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < lengths[0] or results[-1].optimal


def test_a_full_table_never_changes_a_verdict(variant):
    compared = 0
    for number in range(1, 13):
        deal = shuffled(variant, number)
        roomy, cramped = (solve(deal, Limits(nodes=600_000, memory=memory)) for memory in (256 << 20, 1))
        verdicts = {roomy.verdict, cramped.verdict}
        assert verdicts - {Verdict.UNDECIDED} in (set(), {Verdict.SOLVED}, {Verdict.UNSOLVABLE})
        compared += Verdict.UNDECIDED not in verdicts
    assert compared >= 3
