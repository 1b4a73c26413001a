"""Other programs put their piles in other places."""

from dataclasses import replace

import cv2
import pytest

from solvitaire.capture import vision
from solvitaire.capture.playing.face_down import recounted
from solvitaire.rules import UNKNOWN, Card, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.solving.explorer import is_opening
from tests.capture.vision.arrangements import across, down
from tests.capture.vision.painter import CardStyle, Painting
from tests.capture.vision.positions import along_winning_line, played
from tests.tables import long_columns_spread

STYLE = CardStyle(width=70, margin=2.2)
KLONDIKE = along_winning_line(Variant.KLONDIKE3, 0.3)
FREECELL = along_winning_line(Variant.FREECELL, 0.4)


def assert_read(deal, style=STYLE, **places):
    painting = Painting(deal, style, **places)
    reading = vision.read_picture(painting.picture)
    assert reading.doubts == ()
    assert {seen.spot: seen.card for seen in reading.cards} == painting.cards
    assert reading.shows(deal)
    return reading


@pytest.mark.parametrize(
    "places",
    [
        {"stock": [(7.5, 0)], "waste": across(5.8, 0.25), "foundation": across(0, 1.25)},
        {"stock": [(-0.4, 0)], "waste": across(0.7, 0.25), "foundation": across(4.7, 1.08)},
        {"stock": [(9, 1.64)], "waste": down(9, 0.4, 3, y=3.3), "foundation": down(-1.5)},
    ],
    ids=["right-handed", "not above the columns", "at the sides"],
)
def test_klondike(places):
    assert KLONDIKE.stock and KLONDIKE.foundation and len(KLONDIKE.waste) > 2
    assert_read(KLONDIKE, **places)


@pytest.mark.parametrize(
    "places",
    [
        {"cell": across(5, 1.25), "foundation": across(0, 1.25)},
        {"cell": across(-0.9, 1.05), "foundation": across(6.5, 1.05)},
        {"cell": down(-1.5), "foundation": down(10.3)},
    ],
    ids=["cells at the right", "not above the columns", "at the sides"],
)
def test_freecell(places):
    assert FREECELL.cells and FREECELL.foundation
    assert assert_read(FREECELL, **places).notes == ()


def test_an_ace_alone_does_not_tell_which_side_has_the_cells():
    deal, ace = shuffled(Variant.FREECELL, 7), Card.parse("As")
    columns = tuple(tuple(card for card in column if card != ace) for column in deal.columns)
    (note,) = assert_read(replace(deal, columns=columns, cells=(ace,))).notes
    assert "the left is assumed" in note


def test_a_spider_stock_in_line_with_the_columns_is_no_column():
    assert_read(shuffled(Variant.SPIDER2, 1), stock=down(-1.25, 0.15, 5))


def test_spider_with_its_long_columns_spread_out():
    assert_read(deal := long_columns_spread(shuffled(Variant.SPIDER4, 1)))
    assert is_opening(deal)
    tracker = vision.Tracker([])
    reading = tracker.read_picture(Painting(deal, STYLE).picture, None)
    assert recounted(reading, [], tracker).face_down == deal.face_down


@pytest.mark.parametrize("variant", [Variant.KLONDIKE1, Variant.SPIDER2])
def test_backs_that_are_as_far_apart_as_the_faces(variant):
    deal = played(variant, 2, 10)
    tall = {"stock": [(0.15 * row, 0) for row in range(5)] + [(0, 6)]}
    assert_read(deal, replace(STYLE, back_step=0.42), **tall)


@pytest.mark.parametrize("is_face_down", [False, True])
@pytest.mark.parametrize(
    "places",
    [
        {"stock": [(-1.5, 0)], "waste": [(-1.5, 1.6)]},
        {"stock": [(-0.6, 0)], "waste": [(0.6, 0)], "foundation": [(7.8, 0)]},
    ],
    ids=["one under the other", "with the removed cards"],
)
def test_pyramid(places, is_face_down):
    deal = played(Variant.PYRAMID, 3, 9)
    assert deal.waste
    deal = replace(deal, stock=(UNKNOWN,) * len(deal.stock)) if is_face_down else deal
    notes = " ".join(assert_read(deal, **places).notes)
    assert ("which pile is the stock" in notes) != is_face_down
    assert ("a third pile" in notes) == ("foundation" in places)


def test_a_stock_at_the_side_that_does_not_show_is_not_taken_for_empty():
    places = {"stock": [(20, 1.64)], "waste": down(9, 0.4, 3, y=3.3), "foundation": down(-1.5)}
    reading = vision.read_picture(Painting(KLONDIKE, STYLE, **places).picture)
    assert "the stock cannot be found" in [doubt.text for doubt in reading.doubts]


@pytest.mark.parametrize("deal", [KLONDIKE, shuffled(Variant.SPIDER1, 1)], ids=["klondike", "spider"])
def test_a_white_table(deal):
    white = replace(STYLE, background=(255, 255, 255), grain=0, shadow=0)
    assert_read(deal, replace(white, back_step=0.3, back_border=0.09))


def test_a_small_window_on_a_large_screen():
    picture = Painting(FREECELL, CardStyle(width=50)).picture
    margins = 900, 1260 - len(picture), 2000, 1840 - picture.shape[1]
    screen = cv2.copyMakeBorder(picture, *margins, cv2.BORDER_CONSTANT, value=(90, 60, 30))
    assert vision.read_picture(screen).shows(FREECELL)


def test_cards_that_are_too_small_for_the_picture_are_named_as_the_cause():
    picture = Painting(FREECELL, CardStyle(width=36)).picture
    screen = cv2.copyMakeBorder(
        picture, 0, 2160 - len(picture), 0, 3840 - picture.shape[1], cv2.BORDER_CONSTANT
    )
    with pytest.raises(vision.NoGame, match="crop it to the game if the cards are under 46 pixels wide"):
        vision.read_picture(screen)
