"""What the table makes of a dialog that covers the cards."""

from types import SimpleNamespace

import pytest

from solvitaire.capture.playing import NodeOptions, Stuck
from solvitaire.capture.playing.screen_game import ScreenGame
from solvitaire.capture.playing.waiting import View
from solvitaire.capture.profiles import load_profile
from solvitaire.capture.status import Status
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Variant, start
from solvitaire.rules.dealing import shuffled

NEARLY_WON = parse_deal("game: freecell\n1: Ks Qh\n2: Kh Qs\n3:\n4:\n5:\n6:\n7:\n8:\nfoundation: Kc Kd Jh Js")


def look(profile, deal):
    def views(*_):
        yield View(None, None, steady=True, late=True)
        raise Stuck

    table = ScreenGame(
        SimpleNamespace(views=views),
        None,
        SimpleNamespace(expect=lambda command: None),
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
