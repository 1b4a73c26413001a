import re

import pytest
from hypothesis import given

from solvitaire.formats.cards import parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import UNKNOWN, Card, Variant, parse_move, unseen_cards
from solvitaire.rules.card_counts import count_unknown, filled
from tests.tables import FREECELL, KLONDIKE, KLONDIKE_OPENING, PYRAMID, SPIDER, TRIPEAKS, after, deals, seeded


def hidden(cards, names):
    return re.sub(rf"\b({'|'.join(names.split())})\b", "??", cards)


def unseen(cards):
    return sorted(map(str, unseen_cards(parse_deal(cards))))


@pytest.mark.parametrize(("cards", "name"), [(KLONDIKE, "Qs"), (FREECELL, "10s"), (SPIDER, "Ah")])
def test_a_lone_unknown_card_is_filled_in(cards, name):
    assert parse_deal(hidden(cards, name)) == parse_deal(cards)


def test_it_stays_unknown_where_cards_have_left_unrecorded():
    assert unseen(hidden(PYRAMID, "6h")) == ["6c", "6d", "6h", "6s"]
    assert len(unseen(hidden(TRIPEAKS, "9c"))) == 47


def test_the_unseen_cards_are_those_absent():
    assert unseen(KLONDIKE) == []
    assert unseen(hidden(KLONDIKE, "Qs Kd")) == ["Kd", "Qs"]
    assert unseen(hidden(SPIDER, "Ah As")) == ["Ah", "As"]


@seeded
@given(deals([Variant.SPIDER2, Variant.PYRAMID, Variant.TRIPEAKS]))
def test_each_unseen_card_fits_the_pack(deal):
    choices = unseen_cards(deal)
    assert len(choices) >= count_unknown(deal)
    for card in choices[:: max(len(choices) // 5, 1)]:
        assert count_unknown(filled(deal, [card])) == count_unknown(deal) - 1


@pytest.mark.parametrize("cards", [KLONDIKE.replace("Kd Qc", "??"), KLONDIKE.replace("Kd", "Kd ??")])
def test_unknown_cards_count_towards_the_pack(cards):
    with pytest.raises(BadFile, match=r"there are 5[13] cards, counting \?\?, and the pack has 52"):
        parse_deal(cards)


@pytest.mark.parametrize(
    ("cards", "names", "played"),
    [
        (KLONDIKE, "Qs Qc", "Qh 2>f"),
        (KLONDIKE, "Qs Qc", "draw, draw"),
        (KLONDIKE_OPENING, "6c 9c", "draw"),
        (FREECELL, "Js Ks", "10h 1>f"),
        (SPIDER, "Ah Kh", "As 2>1"),
        (PYRAMID, "Qd Kh", "draw"),
        (PYRAMID, "7d Kh", "draw, remove As Qd"),
        (TRIPEAKS, "9c", "take Kd"),
        (TRIPEAKS, "8d", "draw"),
    ],
)
def test_moves_bring_an_unknown_card_into_view(cards, names, played):
    assert not after(hidden(cards, names), played.rpartition(",")[0]).shows_unknown
    position = after(hidden(cards, names), played)
    assert position.shows_unknown
    assert not [move for move in position.legal_moves() if "??" in str(move)]


def test_nothing_goes_on_an_unknown_card_or_with_it():
    assert not UNKNOWN.builds_on(Card(1, "h"))
    assert after(hidden(TRIPEAKS, "Qs")).legal_moves() == [parse_move("draw")]
    assert after(hidden(PYRAMID, "Ac Qc").replace("As", "Ks").replace("Qd", "Kd")).objection(
        parse_move("remove Ks ??")
    )


def test_a_table_of_unknown_cards_is_not_clear():
    assert not after(hidden(TRIPEAKS, "Ah 2h 9c Kd")).won
