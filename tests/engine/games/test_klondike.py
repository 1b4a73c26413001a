"""The loose encoding and its relaxation, against the plain encoding with no pruning."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from solvitaire.engine.games.klondike import loose
from solvitaire.engine.games.klondike.codec import ENCODING, after_opening
from solvitaire.engine.games.klondike.loose_codec import loose_for
from solvitaire.engine.search.beam import wider_beams
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.portfolio import Found, Proof, Step, for_slices
from solvitaire.engine.search.relaxation import new_relaxation
from solvitaire.engine.target import Target
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.moves import RECYCLE
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.positions import (
    can_meet,
    challenged,
    dice_for,
    endgame,
    job_for,
    kernel_boards,
    real_moves,
    veiled,
)

BOTH = pytest.mark.parametrize("variant", [Variant.KLONDIKE1, Variant.KLONDIKE3], ids=lambda v: v.value)
SAFE_HOME, DEADLOCK = loose.PruningRule


def search(deal, rules=SAFE_HOME, kept=None, slices=20, inner_kept=None):
    """Whether the loose encoding meets the goal, and the nodes it took. A line must pass the rules."""
    job, for_relaxation, for_inner = job_for(deal, Target.of(deal)).share(1, 1, 1)
    inner = None
    if inner_kept is not None:
        inner = new_relaxation(
            for_inner.memory, loose_for(deal).encode(deal, job.target, rules, kept=inner_kept)
        )
    encoded = loose_for(deal).encode(deal, job.target, rules, kept=kept or 0)
    relaxation, nodes = None if kept is None else new_relaxation(for_relaxation.memory, encoded, inner), 0
    for event in for_slices(slices, depth_first(job, encoded, relaxation=relaxation)):
        if isinstance(event, Found):
            assert reaches_the_goal(deal, real_moves(*event)), deal
        if not isinstance(event, Step):
            return not isinstance(event, Proof), nodes
        nodes += event.nodes
    return None, nodes


def reaches_the_goal(deal, moves):
    """A decoded line may run on past the goal."""
    position = start(deal)
    for move in moves:
        if not position.goal_met:
            position.play(move)
    return position.goal_met


def unscored_challenge(deal, dice):
    while Target.of(harder := challenged(deal, dice)).scored or harder.goal.open_ended:
        pass
    return harder


@BOTH
def test_the_loose_encoding_loses_no_line_and_invents_none(variant):
    dice, outcomes = dice_for(variant), Counter()
    for _ in range(250):
        deal = endgame(variant, dice, dice.choice([25, 50, 70, 90]), dice.choice([0, 10, 40]))
        deal = veiled(deal, dice) if dice.random() < 0.3 else deal
        deal = unscored_challenge(deal, dice) if dice.random() < 0.6 else deal
        if (expected := can_meet(deal, Target.of(deal), 0, slices=3)) is not None:
            outcomes[expected] += 1
            for rules, kept in ((0, None), (1, None), (2, None), (1, 0), (0, 3), (3, 3), (3, 8)):
                assert search(deal, rules, kept)[0] == expected, (deal, rules, kept)
    assert min(outcomes[True], outcomes[False]) >= 30


@pytest.mark.parametrize(
    ("variant", "redeals"),
    [(Variant.KLONDIKE3, None), (Variant.KLONDIKE3, 2), (Variant.KLONDIKE3, 1), (Variant.KLONDIKE1, 0)],
)
def test_relaxations_and_deadlocks_change_no_verdict_of_a_whole_deal(variant, redeals):
    dice, outcomes = dice_for(variant, redeals), Counter()
    for number in range(1, 100):
        deal = shuffled(variant, number)
        deal = deal if redeals is None else replace(deal, redeals=redeals)
        deal = unscored_challenge(veiled(deal, dice), dice) if number % 4 == 0 else deal
        if (expected := search(deal, slices=4)[0]) is not None:
            outcomes[expected] += 1
            assert search(deal, kept=dice.choice([0, 1, 3, 8]), slices=500)[0] == expected, deal
            for kept, inner_kept in ((None, None), (3, None), (6, 0), (12, 3)):
                assert search(deal, SAFE_HOME | DEADLOCK, kept, 500, inner_kept)[0] == expected, (deal, kept)
    assert min(outcomes[True], outcomes[False]) >= 8


FIVE_STAYS_DOWN = """game: klondike 3
1: 6s
2: Qc | Kc
3: As 2s | 4s
4: Qd Qh Qs | Kd
5: 7h 7d 5d 5c | Kh
6: 5s 3d Ac Ad 10h | Ks
7: 10d 2c 2d 3c 3s 4c | 9c
stock: Jc Jd 5h Js Jh 10c 10s 9h 9d 9s 8c 8s 8h 8d 3h 4h 7c 7s 6h 6d 6c 4d
foundation: 2h
goal: As
"""


@pytest.mark.parametrize(("kept", "inner_kept"), [(3, None), (6, 0), (12, 3)])
def test_a_relaxation_builds_a_kept_card_that_could_go_home_after_freed_ones(kept, inner_kept):
    """The 5h could follow the 3h and 4h home. But the 3h is needed, and the 4h could not come back."""
    assert search(parse_deal(FIVE_STAYS_DOWN), SAFE_HOME | DEADLOCK, kept, inner_kept=inner_kept)[0]


@BOTH
def test_no_board_on_a_winning_line_is_a_deadlock(variant):
    """Late in a line few moves are left to spare, least of all with only the redeals that it uses."""
    for number in range(1, 25):
        deal = shuffled(variant, number)
        if line := solve(deal, Limits(nodes=200_000)).moves:
            position = start(replace(deal, redeals=line.count(RECYCLE)))
            for made, move in enumerate(line[:-1]):
                position.play(move)
                if made % 4 == 0:
                    assert search(position.as_deal(), DEADLOCK, slices=1)[0] is not False, (number, made)


@BOTH
def test_deadlocks_prove_losses_in_far_fewer_nodes(variant):
    without = with_rule = 0
    for number in range(1, 100):
        won, nodes = search(deal := shuffled(variant, number), slices=4)
        if won is False:
            without, with_rule = without + nodes, with_rule + search(deal, SAFE_HOME | DEADLOCK)[1]
    assert with_rule < without / 2


@BOTH
def test_a_relaxation_in_a_beam_loses_no_shortest_line(variant):
    dice, proved = dice_for(variant), 0
    for _ in range(40):
        deal = endgame(variant, dice, dice.choice([40, 55, 70]), dice.choice([0, 4]))
        result = solve(deal, Limits(improve=600, improve_nodes=100_000))
        if result.optimal and result.moves:
            shorter = can_meet(deal, Target(max_moves=len(result.moves) - 1), slices=20)
            assert not shorter, deal
            proved += shorter is False
    assert proved >= 10


def test_a_relaxation_proves_a_loss_in_far_fewer_nodes():
    deal = shuffled(Variant.KLONDIKE3, 2533)
    won, nodes = search(deal, kept=3)
    assert won is False
    assert search(deal, slices=10 * nodes // 8192)[0] is None


@pytest.mark.parametrize(("number", "verdict"), [(154, Verdict.SOLVED), (2520, Verdict.UNSOLVABLE)])
@pytest.mark.parametrize("threads", [1, 3])
def test_hard_deals_are_decided(number, verdict, threads):
    assert solve(shuffled(Variant.KLONDIKE3, number), Limits(nodes=10**7, threads=threads)).verdict is verdict


@BOTH
@pytest.mark.parametrize("kept", [0, 7, 40])
def test_a_new_ending_follows_its_opening_and_counts_it(variant, kept):
    deal = shuffled(variant, 2)
    line = solve(deal).moves
    job = job_for(deal, Target(max_moves=len(line)))
    rest = after_opening(ENCODING.encode(deal, job.target), deal, line[:kept])
    found = next(event for event in wider_beams(job, [rest], 40) if not isinstance(event, Step))
    moves = tuple(real_moves(*found))
    assert moves[:kept] == line[:kept]
    assert replay(deal, moves).won
    assert len(moves) == kernel_boards(rest, found.line)[-1]["length"] <= len(line)


@BOTH
def test_an_opening_with_no_better_ending_proves_nothing(variant):
    deal = shuffled(variant, 2)
    line = solve(deal).moves
    job = job_for(deal, Target(max_moves=len(line) - 1))
    rest = after_opening(ENCODING.encode(deal, job.target), deal, line[:-3])
    assert {type(event) for event in wider_beams(job, [rest], 40)} == {Step}


@pytest.mark.parametrize("threads", [2, 3, 4])
def test_threads_that_divide_the_searches_still_prove_a_loss_and_find_a_win(threads):
    limits = Limits(threads=threads, memory=512 << 20, time_limit=600)
    lost, won = (solve(shuffled(Variant.KLONDIKE3, number), limits) for number in (19, 71))
    assert (lost.verdict, won.verdict) == (Verdict.UNSOLVABLE, Verdict.SOLVED)


@pytest.mark.parametrize(
    "text",
    (Path(__file__).parent / "deals/klondike-scores.cards").read_text().split("---\n"),
    ids=["draw 3", "draw 1"],
)
def test_daily_challenges_that_need_free_recycles_are_solved(text):
    deal = parse_deal(text)
    result = solve(deal, Limits(nodes=50_000_000, time_limit=600))
    assert result.verdict is Verdict.SOLVED
    assert replay(deal, result.moves).goal_met


@BOTH
@pytest.mark.parametrize("strategy", ["auto", "credit"])
def test_a_score_search_ends_although_recycles_are_free_and_unlimited(variant, strategy):
    dice, compared = dice_for(variant), 0
    limits = Limits(strategy=strategy, nodes=5_000_000, time_limit=600)
    for _ in range(40):
        deal = replace(endgame(variant, dice, dice.choice([12, 20, 30]), 2), goal=Goal("best score"))
        if not deal.stock + deal.waste:
            continue
        best = solve(deal, limits)
        assert best.optimal, deal
        too_high = replace(deal, goal=Goal("score", best.score + 1))
        assert solve(too_high, limits).verdict is Verdict.UNSOLVABLE, deal
        unpruned = can_meet(too_high, Target.of(too_high), 0)
        assert not unpruned, deal
        compared += unpruned is False
    assert compared >= 5
