"""Making sense of a screen that shows another position than the one expected."""

from dataclasses import replace

from solvitaire import parse_deal
from solvitaire.capture.playing.position_check import goal_on_the_way
from solvitaire.rules import Goal, parse_move, replay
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


def test_a_goal_counts_although_the_program_sends_more_cards_home():
    trail = History(replace(DEAL, goal=Goal.parse("2 aces")), MOVES[:4])
    observed = replay(DEAL, MOVES).as_deal()
    assert locate(trail, observed) is None
    found = locate(trail, goal_on_the_way(trail.position.as_deal(), observed))
    assert tuple(found.moves) == MOVES[:5]
    assert found.position.goal_met


def test_a_goal_that_the_screen_has_not_reached_does_not_count():
    for goal, shown in ("3 aces", 6), ("2 aces", 4), ("2 aces", 1):
        expected = replay(replace(DEAL, goal=Goal.parse(goal)), MOVES[:4]).as_deal()
        assert goal_on_the_way(expected, replay(DEAL, MOVES[:shown]).as_deal()) is None
