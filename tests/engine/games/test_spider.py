"""What is particular to Spider's plan."""

from solvitaire.engine.games.spider.plan import WANDERING, _unhurried
from solvitaire.engine.search.portfolio import SLICE, Found, Step, in_turns


def first_line(depth_first_length, slices_until_the_beams_win):
    beams = iter([*[Step("beam", None, SLICE)] * slices_until_the_beams_win, Found(None, [0] * 90)])
    complete = _unhurried(iter([Found(None, [0] * depth_first_length)]))
    return next(len(event.line) for event in in_turns((30, beams), (1, complete)) if isinstance(event, Found))


def test_a_wandering_line_waits_for_the_beams_but_not_for_ever():
    assert first_line(WANDERING, 100) == WANDERING
    assert first_line(WANDERING + 1, 100) == 90
    assert first_line(WANDERING + 1, 10_000) == WANDERING + 1
