"""Other programs draw their tables in other ways."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import pytest

from solvitaire.capture import vision
from solvitaire.rules import UNKNOWN, Card, Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import CardStyle, Painting
from tests.capture.vision.positions import along_winning_line, long_spider, played

STYLE = CardStyle(width=80)
KLONDIKE = shuffled(Variant.KLONDIKE1, 1)


def assert_shows(picture, deal):
    reading = vision.read_picture(picture)
    assert reading.doubts == ()
    assert reading.shows(deal)
    return reading


def for_painting(deal, **changes):
    """They need make no valid deal."""
    names = "variant", "columns", "face_down", "rows", "stock", "waste", "foundation"
    return SimpleNamespace(**{name: getattr(deal, name) for name in names} | changes)


def in_suits(deal, renamed):
    columns = [[Card(rank, renamed.get(suit, suit)) for rank, suit in cards] for cards in deal.columns]
    return for_painting(deal, columns=columns)


@pytest.mark.parametrize(
    ("variant", "renamed"),
    [
        (Variant.SPIDER1, {"s": "h"}),
        (Variant.SPIDER1, {"s": "c"}),
        (Variant.SPIDER2, {"s": "c", "h": "d"}),
        (Variant.SPIDER2, {"h": "d"}),
    ],
)
def test_spider_in_other_suits_is_written_in_spades_and_hearts(variant, renamed):
    deal = played(variant, 2, 30)
    reading = assert_shows(Painting(in_suits(deal, renamed), STYLE).picture, deal)
    assert reading.variant is variant
    assert {f"the picture's suit {new} is written as {old}" for old, new in renamed.items()} < {
        *reading.notes
    }


@pytest.mark.parametrize("suit", "hs")
def test_a_card_may_be_named_in_the_suit_that_shows_or_the_one_that_is_written(suit):
    deal, spot = shuffled(Variant.SPIDER1, 2), vision.Spot("column", 0, 5)
    picture = Painting(in_suits(deal, {"s": "h"}), STYLE).picture
    reading = vision.read_picture(picture, told={spot: Card(deal.columns[0][5].rank % 13 + 1, suit)})
    assert reading.deal().columns[0][5] == Card(deal.columns[0][5].rank % 13 + 1, "s")


def test_finished_suits_that_do_not_show_are_said_to_be_assumed():
    deal = along_winning_line(Variant.SPIDER1, 0.7)
    notes = assert_shows(Painting(deal, STYLE).picture, deal).notes
    assert any("assumed to be finished suits" in note for note in notes)


def test_spider_has_no_stock_when_the_columns_hold_the_whole_pack():
    deal = long_spider(Variant.SPIDER2, 1, 11)
    picture, dealt = Painting(deal, STYLE).picture, Painting(shuffled(Variant.SPIDER2, 1), STYLE).picture
    picture[:160] = dealt[:160]
    assert_shows(picture, deal)


def test_a_pyramid_whose_covered_cards_lie_face_down():
    deal = shuffled(Variant.PYRAMID, 1)
    hidden = replace(deal, rows=(*((UNKNOWN,) * len(row) for row in deal.rows[:-1]), deal.rows[-1]))
    assert assert_shows(Painting(hidden, STYLE).picture, deal).deal().rows == hidden.rows


@pytest.mark.parametrize("number", ["2", "12", "7", "A"])
def test_a_number_in_the_status_bar_is_no_card(number):
    picture = Painting(KLONDIKE, STYLE).picture
    picture[-22:] = 240
    cv2.putText(
        picture, f"Score: 0  Time: {number}", (2, len(picture) - 5), 0, 0.55, (0, 0, 0), 1, cv2.LINE_AA
    )
    assert_shows(picture, KLONDIKE)


def foundations(picture):
    return vision.read_picture(picture).foundations


@pytest.mark.parametrize("line", [(255, 255, 255), (0, 0, 0), (0, 255, 255)])
def test_a_bold_outline_is_an_empty_place(line):
    picture = Painting(KLONDIKE, STYLE).picture
    for box in foundations(picture):
        cv2.rectangle(picture, box, line, 3)
    assert_shows(picture, KLONDIKE)


def test_a_white_card_with_no_rank_is_an_empty_place():
    picture = Painting(KLONDIKE, STYLE).picture
    for box in foundations(picture):
        cv2.rectangle(picture, box, (255, 255, 255), cv2.FILLED)
        cv2.circle(picture, box.centre, 14, (0, 0, 0), cv2.FILLED)
    assert_shows(picture, KLONDIKE)


def test_a_foundation_whose_rank_is_hidden_is_no_empty_place():
    deal = along_winning_line(Variant.KLONDIKE3, 0.3)
    painting = Painting(deal, STYLE)
    x, y = painting.corners[vision.Spot("foundation")]
    painting.picture[y + 2 : y + 50, x + 2 : x + 78] = 254
    assert any("foundation 1" in doubt.text for doubt in vision.read_picture(painting.picture).doubts)


def with_plain_strips(deal, back_step, colour):
    painting = Painting(deal, replace(STYLE, width=100, back_step=back_step, shadow=0))
    top = round((STYLE.height + 0.8) * 100)
    for spot, (x, y) in painting.corners.items():
        if spot.area == "column" and spot.depth == deal.face_down[spot.pile]:
            painting.picture[top + 2 : y, x + 2 : x + 98] = colour
    return painting.picture


@pytest.mark.parametrize("variant", [Variant.KLONDIKE1, Variant.SPIDER1])
def test_backs_that_show_only_white_are_counted_by_their_heights(variant):
    deal = played(variant, 1, 8)
    assert deal.face_down != variant.spec.layout.face_down
    assert_shows(with_plain_strips(deal, 0.07, 254), deal)


@pytest.mark.parametrize("variant", [Variant.KLONDIKE1, Variant.SPIDER1])
def test_a_new_game_has_the_backs_that_were_dealt_though_no_line_parts_them(variant):
    deal = shuffled(variant, 1)
    assert_shows(with_plain_strips(deal, 0.16, (190, 95, 25)), deal)


def test_a_column_that_is_a_back_short_is_no_new_game():
    columns = *KLONDIKE.columns[:6], KLONDIKE.columns[6][1:]
    short = for_painting(KLONDIKE, columns=columns, face_down=(0, 1, 2, 3, 4, 5, 5))
    reading = vision.read_picture(Painting(short, replace(STYLE, back_step=0.08)).picture)
    assert reading.face_down == short.face_down
    assert reading.doubts


def test_a_face_that_is_longer_than_the_others_by_a_thin_back_is_in_doubt():
    deal = played(Variant.KLONDIKE1, 1, 0)
    painting = Painting(deal, replace(STYLE, width=100, back_step=0.08, shadow=0))
    x, y = painting.corners[vision.Spot("column", 0, 0)]
    painting.picture[y + 68 : y + 142, x : x + 100] = painting.picture[y + 60 : y + 134, x : x + 100].copy()
    doubts = vision.read_picture(painting.picture).doubts
    assert [doubt.text for doubt in doubts] == ["the first cards of column 1 cannot be counted"]
