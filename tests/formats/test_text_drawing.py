import re

import pytest

from solvitaire import Variant, format_deal, parse_deal, shuffled
from solvitaire.formats.text_drawing import draw_board
from tests.tables import KLONDIKE, TRIPEAKS, after

CARD = r"\b(?:10|[2-9AJQK])[cdhs]\b"


@pytest.mark.parametrize("variant", Variant)
def test_every_card_is_drawn_once_within_80_columns(variant):
    deal = shuffled(variant, 1)
    board = draw_board(deal).plain
    assert sorted(re.findall(CARD, board)) == sorted(re.findall(CARD, format_deal(deal)))
    assert max(map(len, board.splitlines())) <= 80


@pytest.mark.parametrize(
    ("game", "in_sight"),
    [("klondike3", 7), ("spider4", 10), ("freecell", 52), ("pyramid", 29), ("tripeaks", 11)],
)
def test_hiding_leaves_what_a_player_sees(game, in_sight):
    assert len(re.findall(CARD, draw_board(shuffled(Variant(game), 1), hide=True).plain)) == in_sight


def test_columns():
    assert draw_board(parse_deal(KLONDIKE + "goal: 2 kings\n")).plain.splitlines() == [
        "   1     2     3     4     5     6     7",
        "  Kc   [Qs]   Kh",
        "        Qh",
        "",
        "foundation Jc Qd Jh Js",
        "stock      Kd Qc",
        "waste      Ks",
        "goal       2 kings",
        "score      100",
    ]


def test_a_peak_turns_up_when_it_is_uncovered():
    assert "[9c]" in draw_board(parse_deal(TRIPEAKS)).plain
    assert "[9c]" not in draw_board(after(TRIPEAKS, "take Kd").as_deal()).plain


def test_red_cards_are_red():
    board = draw_board(parse_deal(KLONDIKE))
    red = {board.plain[span.start : span.end] for span in board.spans if "red" in span.style}
    assert red == {"Kh", "Qh", "Qd", "Jh", "Kd"}
