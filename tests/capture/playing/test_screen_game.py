"""What the table makes of a dialog that covers the cards."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from solvitaire.capture.playing import NodeOptions, Stuck
from solvitaire.capture.playing.screen_game import ScreenGame
from solvitaire.capture.playing.waiting import View
from solvitaire.capture.profiles import load_profile
from solvitaire.capture.status import Status
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Goal, Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.moves import DRAW

NEARLY_WON = parse_deal("game: freecell\n1: Ks Qh\n2: Kh Qs\n3:\n4:\n5:\n6:\n7:\n8:\nfoundation: Kc Kd Jh Js")


def look(profile, deal, seen=None):
    def views(*_):
        reading = seen and SimpleNamespace(
            best_guess=seen, doubts=(), settled=False, shows=lambda deal: False
        )
        yield View(None, reading, steady=True, late=True)
        raise Stuck

    table = ScreenGame(
        SimpleNamespace(views=views),
        None,
        SimpleNamespace(expect=lambda command: None, blocked=lambda: False),
        None,
        NodeOptions(profile=load_profile(profile)),
        Status(),
    )
    table.begin_game(deal)
    return table.look(deal)


def test_it_is_a_win_where_the_program_plays_a_game_out():
    assert start(look("aisleriot", NEARLY_WON)).won


@pytest.mark.parametrize(
    ("profile", "deal"), [("table", NEARLY_WON), ("aisleriot", shuffled(Variant.FREECELL, 2))]
)
def test_it_is_no_win_elsewhere(profile, deal):
    with pytest.raises(Stuck):
        look(profile, deal)


def test_the_cards_around_it_are_no_other_position_once_the_goal_is_met():
    """In Spider, covered cards can pass for a larger stock."""
    opening = replace(shuffled(Variant.SPIDER1, 1), face_down=(0,) * 10)
    dealt = replay(opening, [DRAW]).as_deal()
    met = replace(dealt, goal=Goal("suits", 0))
    assert look("table", met, seen=opening) == met
    assert look("table", dealt, seen=opening) == opening
