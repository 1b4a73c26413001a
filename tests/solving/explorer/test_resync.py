"""Matching a table that has made moves of its own to the explorer's history."""

from dataclasses import replace

import pytest

from solvitaire import Variant, parse_deal, shuffled
from solvitaire.rules import UNKNOWN, Goal, parse_move, replay
from solvitaire.rules.moves import DRAW
from solvitaire.solving.explorer import SimulatedTable
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.resync import locate

DEAL = parse_deal(
    """
    game: freecell
    1: 8c As Ac 9c Qs 9s 7d
    2: 9h 7h 3s 2c 6d Qc 5h
    3: 5s Kh Ad 2d 10d Ah 10c
    4: Qh 3d 8h 4s 7s Qd Jh
    5: Kc 6s 2h 3c Jd 4c
    6: 5d 5c 8s 3h 4h 6c
    7: 8d 10s Ks 10h 2s Js
    8: 9d Kd 7c 4d 6h Jc
    """
)
MOVES = tuple(map(parse_move, ("10c 3>4", "Ah 3>f", "10d 3>8", "2d 3>c", "Ad 3>f", "2d c>f")))


def located(goal, observed, **rules):
    return locate(History(replace(DEAL, goal=Goal.parse(goal), **rules), MOVES[:4]), observed)


def after(moves):
    return replay(DEAL, moves).as_deal()


def test_a_goal_counts_although_the_program_sends_more_cards_home():
    found = located("2 aces", after(MOVES))
    assert tuple(found.moves) == MOVES[:5]
    assert found.position.goal_met


@pytest.mark.parametrize(("goal", "shown"), [("3 aces", 6), ("2 aces", 4), ("2 aces", 1)])
def test_a_goal_that_the_table_has_not_reached_does_not_count(goal, shown):
    found = located(goal, after(MOVES[:shown]))
    assert tuple(found.moves) == MOVES[:shown]
    assert not found.position.goal_met


def test_a_goal_past_the_limit_on_moves_does_not_count():
    assert located("2 aces", after(MOVES), max_moves=4) is None


def test_only_moves_to_the_foundation_are_followed_past_the_goal():
    assert located("2 aces", after([*MOVES, parse_move("7d 1>c")])) is None


def test_a_card_that_turns_up_was_misread_where_it_had_been_seen_before():
    table = SimulatedTable(deal := shuffled(Variant.TRIPEAKS, 1))
    history = History(replace(table.look(), stock=(*table.look().stock[1:], deal.stock[0])), [DRAW])
    table.play(DRAW)
    found = locate(history, table.look())
    assert (found.moves, found.known.stock[0], found.known.stock[-1]) == ([DRAW], deal.stock[0], UNKNOWN)
