import re

import pytest

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.ranks_only import format_in_ranks, read_in_ranks
from solvitaire.formats.text import BadFile
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import Variant, start
from solvitaire.rules.dealing import shuffled
from tests.tables import moves

PYRAMID = """\
game: pyramid
A
22
333
4444
55556
A2366K
7 8 9 10 J 7 Q
6AA2778889990T0JJJQQQKKK
"""


def without_suits(deal):
    return re.sub(r"(?<=[\dAJQK])[cdhs]\b", "", format_deal(deal))


def test_each_rank_gets_the_suits_in_the_order_that_it_appears():
    deal = parse_deal(PYRAMID)
    assert deal.ranks_only
    assert "6: Ad 2h 3s 6d 6h Kc\n7: 7c 8c 9c 10c Jc 7d Qc\nstock: 6s Ah As 2s 7h" in format_deal(deal)
    assert "the stock's top card is 6 " in deal.assumed


@pytest.mark.parametrize("variant", [Variant.PYRAMID, Variant.TRIPEAKS, Variant.SPIDER1])
def test_a_card_file_needs_no_suits_where_they_cannot_matter(variant):
    text = without_suits(shuffled(variant, 1))
    deal = parse_deal(text)
    assert (without_suits(deal), deal.ranks_only, deal.assumed) == (text, True, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (without_suits(shuffled(Variant.SPIDER2, 1)), "spider 2 needs them"),
        (PYRAMID.replace("pyramid", "klondike 1"), "klondike 1 needs them"),
        (PYRAMID + "goal: Qh", "line 10: the goal is Qh, so the cards need their suits"),
        (PYRAMID.replace("22", "24"), "line 5: the rank 4 appears more than 4 times"),
        (PYRAMID.replace("J 7", "11 7"), "line 8: '11' is not a rank"),
    ],
)
def test_ranks_alone_are_refused_where_they_do_not_give_the_deal(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_deal(text)


def in_ranks(played):
    position, texts = start(parse_deal(PYRAMID)), []
    for move in played:
        texts.append(format_in_ranks(position, move))
        assert read_in_ranks(position, texts[-1]) == move
        position.play(move)
    return texts


def test_a_move_names_a_place_only_where_two_cards_could_be_meant():
    played = moves("remove 6s 7d, remove Ah Qc, draw, draw")
    assert in_ranks(played) == [
        "remove 6 7 (row 7, card 6)",
        "remove A Q",
        "draw",
        "draw",
    ]


def test_a_move_tells_the_stock_from_the_waste():
    played = moves("remove 6s 7d, draw, remove As Qc")
    assert in_ranks(played)[-1] == "remove A (stock) Q"


def test_the_board_shows_no_made_up_suits():
    assert "7 8 9 10 J 7 Q" in " ".join(draw_board(parse_deal(PYRAMID)).plain.split())
