import pytest

from solvitaire.formats.cards import deal_id, format_deal, options_text, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import ALL_VARIANTS, Variant, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import OPTIONS
from tests.tables import FREECELL, KLONDIKE, KLONDIKE_OPENING, SPIDER, after, moves


def test_the_newer_keys_are_in_the_order_that_ids_need():
    keys = list(OPTIONS)
    assert keys == ["goal", "max moves", "redeals", "score", "streak", *sorted(keys[5:])]


@pytest.mark.parametrize("draw", range(1, 8))
def test_each_draw_plays_the_same_cards(draw):
    game = after(KLONDIKE_OPENING, "draw", game=f"klondike{draw}")
    assert game.waste == list(parse_deal(KLONDIKE_OPENING).stock[:draw])
    assert game.variant in ALL_VARIANTS
    assert (game.variant in list(Variant)) == (draw in (1, 3))


def test_fewer_cells_hold_fewer_cards():
    assert after(FREECELL, free_cells=1).objection(*moves("Jc 8>c")) == "no cell is free"
    assert [after(FREECELL, free_cells=cells).capacity(1) for cells in (1, 2, 4)] == [1, 2, 4]


def test_under_autoplay_a_safe_card_goes_home_first():
    game = after(FREECELL, autoplay="yes")
    assert set(game.legal_moves()) == set(game.automatic_moves()) == set(moves("10h 1>f, 10s c>f"))
    assert "goes to the foundation first" in game.objection(*moves("Jc 8>f"))


def test_without_moves_back_nothing_leaves_the_foundation():
    assert after(KLONDIKE).objection(*moves("Qd f>1")) is None
    assert after(KLONDIKE, moves_back="no").objection(*moves("Qd f>1")) == "nothing leaves the foundation"


@pytest.mark.parametrize(("cost", "score"), [(0, 100), (20, 80), (150, 0)])
def test_a_recycle_costs_points_down_to_zero(cost, score):
    assert after(KLONDIKE, "draw, draw, recycle", recycle_cost=cost).score == score


def test_vegas_counts_only_the_foundation():
    played = ("Ks w>4", "Qh 2>f", "Qd f>1")
    assert [after(KLONDIKE, move, scoring="vegas", score=-2).score for move in played] == [-2, 3, -7]


@pytest.mark.parametrize(("variant", "redeals"), [(Variant.KLONDIKE1, 0), (Variant.KLONDIKE3, 2)])
def test_vegas_has_its_own_defaults_also_for_the_id(variant, redeals):
    usual = shuffled(variant, 1)
    deal = usual.with_options(scoring="vegas")
    assert (start(deal).score, deal.redeals, options_text(deal)) == (-52, redeals, "scoring: vegas")
    assert deal_id(parse_deal(format_deal(deal) + f"score: -52\nredeals: {redeals}")) == deal_id(deal)
    assert deal.with_options(scoring="standard") == usual
    assert options_text(deal.with_options(score=0)) == "score: 0; scoring: vegas"


def test_cards_of_any_rank_count():
    assert after(SPIDER, "As 2>1", goal="13 cards").goal_met
    assert after(SPIDER, "As 2>1", goal="most cards").goal_value == 13
    assert str(after(SPIDER, "As 2>1", goal="14 cards").as_deal().goal) == "1 card"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FREECELL + "free cells: 0", "there are 0 cells, not 1"),
        (FREECELL + "free cells: 5", "from 0 to 4"),
        ("freecells: 2\n" + FREECELL, "the nearest is 'free cells'"),
        (FREECELL + "autoplay: maybe", "must be 'no' or 'yes'"),
        (FREECELL + "scoring: vegas", "freecell has no scoring"),
        (KLONDIKE + "scoring: vegas\nrecycle cost: 5", "Vegas scoring has no recycle cost"),
        (KLONDIKE.replace("100", "-1"), "'score' must be a whole number from 0"),
        (KLONDIKE.replace("klondike 1", "klondike 8"), "one of 1, 2, 3, 4, 5, 6, 7"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_deal(text)


@pytest.mark.parametrize("title", ["FreeCell: game 617", "Deal: 617", "Board: hard", "Deals of the week"])
def test_titles_near_the_keys_are_titles(title):
    assert parse_deal(f"{title}\n{FREECELL}") == parse_deal(FREECELL)
