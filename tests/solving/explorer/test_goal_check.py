from collections import Counter
from dataclasses import replace

import pytest

from solvitaire import Variant, Verdict, parse_deal, shuffled
from solvitaire.grades import GRADED_VARIANTS, Grade, graded
from solvitaire.grades.casual_player import play
from solvitaire.rules import Goal
from solvitaire.solving.explorer import Explorer, SimulatedTable
from solvitaire.solving.explorer.goal_check import why_impossible

ENDING = """
    game: tripeaks
    1: Kh 2h ??
    2: -- -- -- -- Qd --
    3: -- -- -- -- -- -- -- -- --
    4: -- -- -- -- -- -- -- -- -- --
    stock: Ks ?? ??
    waste: 5s
"""


def with_goal(deal, goal):
    return replace(deal, goal=Goal.parse(goal))


@pytest.mark.parametrize(
    ("variant", "possible", "impossible"),
    [
        (Variant.KLONDIKE3, "4 kings", "5 kings"),
        (Variant.SPIDER2, "8 kings", "9 kings and clear"),
        (Variant.SPIDER4, "8 suits", "9 suits"),
        (Variant.PYRAMID, "4 aces", "5 aces"),
    ],
)
def test_an_impossible_goal_is_answered_with_no_move_and_no_search(variant, possible, impossible):
    table = SimulatedTable(shuffled(variant, 1))
    assert why_impossible(with_goal(table.look(), possible)) is None
    result = Explorer(table, with_goal(table.look(), impossible), solve=None).run()
    assert (result.verdict, table.plays) == (Verdict.UNSOLVABLE, 0)
    assert "can be cleared" in result.message


@pytest.mark.parametrize(
    ("goal", "possible"),
    [("2 kings", True), ("3 kings", False), ("2 aces", False), ("Kd", True), ("Ks", False), ("5s", False)],
)
def test_only_the_peaks_count_in_tripeaks(goal, possible):
    assert (why_impossible(with_goal(parse_deal(ENDING), goal)) is None) == possible


@pytest.mark.parametrize("variant", GRADED_VARIANTS)
def test_what_a_player_has_cleared_is_never_called_impossible(variant):
    deal = graded(variant, Grade.EASY, 1)
    seen, cleared = SimulatedTable(deal).look(), max((play(deal, seed).cleared for seed in range(5)), key=len)
    goals = [Goal("card", card=card) for card in cleared]
    goals += [Goal("rank", count, rank) for rank, count in Counter(card.rank for card in cleared).items()]
    assert goals or variant.game == "spider"
    assert not any(why_impossible(replace(known, goal=goal)) for goal in goals for known in (deal, seen))
