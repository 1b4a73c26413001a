from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from solvitaire.rules import IllegalMove, InvalidDeal, Variant, parse_move, start
from solvitaire.rules.dealing import shuffled
from tests.tables import (
    FREECELL,
    KLONDIKE,
    KLONDIKE_OPENING,
    PYRAMID,
    SPIDER,
    TRIPEAKS,
    after,
    deals,
    long_columns_spread,
    seeded,
)

FULL_CELLS = "Jc 8>c, Jd 7>c, Qd 6>c"


@pytest.mark.parametrize("variant", Variant)
def test_golden_playthrough(variant):
    """Each line has a move of deal 1, the score after it, and all the moves that were legal before it."""
    position = start(shuffled(variant, 1))
    lines = (Path(__file__).parent / "playthroughs" / f"{variant.value}.txt").read_text().splitlines()
    assert len(lines) >= 40
    for line in lines:
        move, legal = parse_move(line.partition(" | ")[0]), position.legal_moves()
        position.play(move)
        assert f"{move} | {position.score} | {', '.join(map(str, legal))}" == line


@pytest.mark.parametrize(
    ("cards", "played", "score"),
    [
        (KLONDIKE, "Ks w>4", 105),
        (KLONDIKE, "Qh 2>1", 105),
        (KLONDIKE, "Qh 2>f", 115),
        (KLONDIKE, "draw, Kd w>f", 110),
        (KLONDIKE, "Qd f>1", 85),
        (KLONDIKE, "Kc 1>4", 100),
        (KLONDIKE, "Qh 2>f, draw, draw, recycle", 115),
        (KLONDIKE.replace("score: 100", "score: 10"), "Qd f>1", 0),
        (KLONDIKE.replace("klondike 1", "klondike 3"), "draw, recycle", 100),
        (FREECELL, "10h 1>f", 0),
        (SPIDER, "As 2>4", 499),
        (SPIDER, "As 2>1", 599),
        (PYRAMID, "draw, remove Ac Qd", 5),
        (PYRAMID, "draw, remove Qd As", 155),
        (TRIPEAKS, "take Kd, take Ah, take 2h", 100 + 300 + 500 + 500 + 1000),
        (TRIPEAKS + "streak: 4\n", "take Kd", 900),
    ],
)
def test_scores(cards, played, score):
    assert after(cards, played).score == score


@pytest.mark.parametrize(
    ("cards", "played", "score"),
    [
        (KLONDIKE, "Qh 2>f, Qs 2>f, Ks w>f, Kh 3>f, draw, Kd w>f, draw, Qc w>f, Kc 1>f", 175),
        (SPIDER, "As 2>1, Ah 1>3", 698),
        (PYRAMID, "draw, remove Qd As, remove 6h 7d, remove Kh", 915),
        (TRIPEAKS, "take Kd, take Ah, take 2h, draw, take 9c", 7500),
    ],
)
def test_a_won_game_is_over(cards, played, score):
    position = after(cards, played)
    assert (position.won, position.goal_met, position.score) == (True, True, score)
    assert position.legal_moves() == []
    assert not after(cards, played.rpartition(",")[0]).won


@pytest.mark.parametrize(
    ("cards", "played", "reason"),
    [
        (KLONDIKE, "Qh 2>4", "only a king fills a gap"),
        (KLONDIKE, "Qh 2>3", "Qh does not go on Kh"),
        (KLONDIKE, "Qs 2>3", "Qs is not face up in column 2"),
        (KLONDIKE, "Kc 1>f", "Kc is not next on its foundation"),
        (KLONDIKE, "Kd w>4", "Kd is not on top of the waste"),
        (KLONDIKE, "Jd f>1", "Jd is not on top of its foundation"),
        (KLONDIKE, "Kc 1>8", "there is no column 8"),
        (KLONDIKE, "Kc 1>1", "the card would stay where it is"),
        (KLONDIKE, "Kc 1>c", "klondike has no such move"),
        (KLONDIKE, "recycle", "the stock is not empty yet"),
        (KLONDIKE, "draw, draw, draw", "the stock is empty"),
        (KLONDIKE + "redeals: 0", "draw, draw, recycle", "no redeals are left"),
        (FREECELL, "Js 1>f", "Js is covered"),
        (FREECELL, "10c f>7", "nothing leaves the foundation"),
        (FREECELL, "Qd c>2", "Qd is not in a cell"),
        (FREECELL, f"{FULL_CELLS}, Kd 5>c", "no cell is free"),
        (
            FREECELL,
            "Jh 3>c, 10h 1>c, Js 1>c, Qh 1>2, Kc 2>1",
            "the run has 2 cards, and there is room to move 1",
        ),
        (FREECELL, "draw", "freecell has no such move"),
        (SPIDER, "As 2>3, 2h 3>4", "the cards on 2h are not a run"),
        (SPIDER, "2h 3>2", "2h does not go on As"),
        (SPIDER, "draw", "the stock is empty"),
        (PYRAMID, "remove 6h 7d", "7d is covered or gone"),
        (PYRAMID, "remove As Ac", "only a king or a pair that makes 13 goes"),
        (PYRAMID, "draw, draw, draw, recycle, " * 2 + "draw, draw, draw, recycle", "no redeals are left"),
        (TRIPEAKS, "take Ah", "Ah is not next to Qs"),
        (TRIPEAKS, "draw, take 9c", "9c is covered or gone"),
        (TRIPEAKS, "draw, recycle", "tripeaks has no such move"),
    ],
)
def test_an_illegal_move_is_named_with_its_reason(cards, played, reason):
    with pytest.raises(IllegalMove) as refusal:
        after(cards, played)
    assert str(refusal.value) == f"move {played.count(',') + 1} ({played.split(', ')[-1]}): {reason}"


def test_draw_three_leaves_the_third_card_on_top_and_a_recycle_restores_the_stock():
    assert str(after(KLONDIKE_OPENING, "draw").waste[-1]) == "7h"
    assert after(KLONDIKE_OPENING, "draw, " * 8 + "recycle").stock == after(KLONDIKE_OPENING).stock


def test_an_empty_target_does_not_add_to_freecells_capacity():
    position = after(FREECELL, FULL_CELLS)
    assert (position.capacity(0), position.capacity(7)) == (8, 4)


def test_spider_deals_a_row_but_not_onto_an_empty_column():
    cards = "game: spider 1\n" + "".join(f"{n}: {n if n > 1 else 'A'}s\n" for n in range(1, 11))
    cards = cards.replace("10: 10s", "10: Ks Qs Js Ks Qs Js 10s") + "stock: As 2s 3s 4s 5s 6s 7s 8s 9s 10s"
    dealt = after(cards, "draw")
    assert ([column[-1].rank for column in dealt.columns], dealt.score) == (list(range(1, 11)), 499)
    assert after(cards, "As 1>2").objection(parse_move("draw")) == "a column is empty"


def test_any_four_of_spiders_columns_may_be_the_long_ones_but_no_fifth():
    deal = long_columns_spread(shuffled(Variant.SPIDER1, 1))
    assert start(deal).as_deal().face_down == (5, 4, 4, 5, 4, 4, 5, 4, 4, 5)
    longer = (deal.stock[:10] + deal.columns[1], *deal.columns[2:])
    with pytest.raises(InvalidDeal, match="5 cards face down, and is dealt 4"):
        replace(
            deal,
            columns=(deal.columns[0], *longer),
            face_down=(5, 5, *deal.face_down[2:]),
            stock=deal.stock[10:],
        )


@seeded
@given(deals())
def test_a_position_is_its_deal_and_a_copy_goes_its_own_way(deal):
    position = start(deal)
    for move in position.legal_moves():
        assert parse_move(str(move)) == move
        twin = position.copy()
        twin.play(move)
        assert start(twin.as_deal()).legal_moves() == twin.legal_moves()
    assert position.as_deal() == deal
