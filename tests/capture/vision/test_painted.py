"""All five games, in pictures of our own."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from solvitaire.capture import vision
from solvitaire.capture.vision.tracking import Tracker
from solvitaire.rules import UNKNOWN, Variant
from solvitaire.rules.cards import RANKS
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import FONTS, CardStyle, Painting, blot_suit, degraded
from tests.capture.vision.positions import along_winning_line, long_spider, played

STYLES = [
    CardStyle(),
    CardStyle(faces="large", font=FONTS[1], width=70, background=(120, 40, 50), back=(40, 60, 150)),
    CardStyle(faces="phone", font=FONTS[1], width=56, step=0.5, pitch=1.1, white=(250, 246, 232)),
]
FREECELL = shuffled(Variant.FREECELL, 7)


def assert_read(deal, style, **degradation):
    painting = Painting(deal, style)
    reading = vision.read_picture(degraded(painting.picture, **degradation))
    assert reading.doubts == ()
    assert reading.variant.game == deal.variant.game
    assert {seen.spot: seen.card for seen in reading.cards} == painting.cards
    assert reading.shows(deal)


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style.faces)
@pytest.mark.parametrize("variant", Variant)
def test_every_variant_in_every_style(variant, style):
    assert_read(played(variant, 3, 12 * STYLES.index(style)), style, scale=1.1, quality=90)


@pytest.mark.parametrize("share", [0.7, 1])
@pytest.mark.parametrize("game", ["klondike3", "spider1", "freecell", "pyramid", "tripeaks"])
def test_late_in_a_game(game, share):
    assert_read(along_winning_line(Variant(game), share), CardStyle())


def test_a_flat_topped_3_is_no_5():
    assert_read(played(Variant.SPIDER1, 2, 40), CardStyle(ranks=(*RANKS[:2], "Ʒ", *RANKS[3:])))


def test_a_column_with_no_edges_between_its_cards():
    painting = Painting(FREECELL, replace(STYLES[2], width=80, white=(254, 254, 254), shadow=0))
    for depth in (2, 3):
        x, y = painting.corners[vision.Spot("column", 4, depth)]
        painting.picture[y - 1 : y + 4, x + 1 : x + 79] = 254
    assert vision.read_picture(painting.picture).deal() == FREECELL


def test_a_light_table():
    assert_read(played(Variant.FREECELL, 2, 12), CardStyle(background=(205, 205, 205)))


def test_one_odd_card_makes_no_second_suit():
    deal = played(Variant.SPIDER1, 2, 40)
    painting, spot = Painting(deal), vision.Spot("column", 4, len(deal.columns[4]) - 1)
    (x, y), other = painting.corners[spot], Painting(FREECELL)
    heart = next(each for each, card in other.cards.items() if card.suit == "h")
    from_x, from_y = other.corners[heart]
    painting.picture[y : y + 36, x : x + 90] = other.picture[from_y : from_y + 36, from_x : from_x + 90]
    reading = vision.read_picture(painting.picture)
    assert (reading.variant, set(reading.unsure)) == (Variant.SPIDER1, {spot})


@pytest.mark.parametrize("depth", [0, 1])
def test_a_fan_of_three_has_three_though_one_is_blank(depth):
    deal = shuffled(Variant.KLONDIKE3, 1)
    deal = replace(deal, stock=deal.stock[3:], waste=deal.stock[:3])
    painting = Painting(deal)
    x, y = painting.corners[vision.Spot("waste", 0, depth)]
    painting.picture[y + 3 : y + 115, x + 3 : x + 22] = 254
    waste = vision.read_picture(painting.picture).deal().waste
    assert waste == (*deal.waste[:depth], UNKNOWN, *deal.waste[depth + 1 :])


def test_a_given_game_overrides_the_likelier_one():
    deal = along_winning_line(Variant.PYRAMID, 1)
    picture = Painting(replace(deal, stock=(), waste=deal.stock + deal.waste)).picture
    for game in (Variant.PYRAMID, Variant.TRIPEAKS):
        reading = vision.read_picture(picture, game)
        assert (reading.variant, reading.doubts) == (game, ())


def test_a_long_column():
    assert_read(long_spider(Variant.SPIDER4, 1, 24), CardStyle(width=70))


def test_shows_no_other_position():
    reading = vision.read_picture(Painting(played(Variant.KLONDIKE1, 2, 9)).picture)
    assert [moves for moves in range(7, 12) if reading.shows(played(Variant.KLONDIKE1, 2, moves))] == [9]


def test_the_pack_settles_a_blotted_card():
    painting = Painting(FREECELL)
    blot_suit(painting, vision.Spot("column", 0, 2))
    assert vision.read_picture(painting.picture).deal() == FREECELL


def test_a_card_that_shows_twice_is_named():
    painting = Painting(FREECELL)
    (x, y), (to_x, to_y) = (painting.corners[vision.Spot("column", column, 1)] for column in (0, 5))
    painting.picture[to_y : to_y + 36, to_x : to_x + 90] = painting.picture[y : y + 36, x : x + 90]
    with pytest.raises(vision.UncertainReading, match=r"column [16], card 2"):
        vision.read_picture(painting.picture).deal()


@pytest.mark.parametrize("variant", [Variant.KLONDIKE3, Variant.SPIDER2, Variant.PYRAMID, Variant.TRIPEAKS])
@pytest.mark.parametrize("colour", [(240, 240, 240), (50, 40, 30)])
def test_a_dialog_never_makes_another_board(variant, colour):
    picture = Painting(played(variant, 5, 10)).picture
    height, width, _ = picture.shape
    cv2.rectangle(picture, (width // 3, height // 3), (2 * width // 3, 2 * height // 3), colour, cv2.FILLED)
    with pytest.raises(vision.BadPicture):
        vision.read_picture(picture).deal()


def text_page():
    page = np.full((600, 900, 3), 255, np.uint8)
    for line in range(18):
        cv2.putText(page, "A 2 3 10 J Q K 9 8 of cards " * 2, (9, 30 + 32 * line), 0, 0.8, (0, 0, 0), 2)
    return page


@pytest.mark.parametrize(
    "picture",
    [
        np.zeros((1, 1, 3), np.uint8),
        np.full((400, 600, 3), 255, np.uint8),
        np.full((2, 5000, 3), (78, 128, 28), np.uint8),
        np.random.default_rng(0).integers(0, 256, (400, 600, 3), np.uint8),
        np.kron(np.indices((8, 8)).sum(axis=0)[..., None] % 2, np.full((80, 80, 3), 255)).astype(np.uint8),
        text_page(),
    ],
    ids=["dot", "white", "strip", "noise", "chessboard", "text"],
)
def test_no_game(picture):
    with pytest.raises(vision.NoGame):
        vision.read_picture(picture)


def test_another_game_than_was_asked_for():
    with pytest.raises(vision.NoGame, match="shows freecell, not klondike"):
        vision.read_picture(Painting(FREECELL).picture, Variant.KLONDIKE3)


RUSSIAN = CardStyle(ranks=("Т", *map(str, range(2, 11)), "В", "Д", "К"))


def test_a_learnt_theme_serves_another_game_at_another_size():
    painting = Painting(played(Variant.KLONDIKE3, 4, 25), replace(RUSSIAN, width=120))
    assert any(card.rank in (1, 11, 12) for card in painting.cards.values())
    vision.save_theme(vision.calibrate(Painting(FREECELL, RUSSIAN).picture, FREECELL), "русская")
    reading = vision.read_picture(painting.picture, themes=vision.load_themes())
    assert (reading.doubts, {seen.spot: seen.card for seen in reading.cards}) == ((), painting.cards)


def test_calibrating_on_another_deal_is_refused():
    with pytest.raises(vision.BadPicture, match="another deal"):
        vision.calibrate(Painting(FREECELL).picture, shuffled(Variant.FREECELL, 8))


@pytest.mark.parametrize("back_step", [0.068, 0.072, 0.083, 0.098, 0.113])
def test_counts_backs_that_are_squeezed_onto_uneven_pixels(back_step):
    deal = shuffled(Variant.SPIDER1, 1)
    picture = Painting(deal, CardStyle(width=66, back_step=back_step)).picture
    assert vision.read_picture(picture).face_down == deal.face_down


@pytest.mark.parametrize("background", [(205, 120, 40), (205, 205, 205), (45, 45, 52)])
@pytest.mark.parametrize("back", [(10, 10, 10), (90, 90, 90)])
def test_a_stock_with_no_hue_is_never_taken_for_empty_in_silence(back, background):
    style = CardStyle(back=back, background=background)
    reading = vision.read_picture(Painting(played(Variant.KLONDIKE1, 3, 12), style).picture)
    assert reading.has_stock or reading.doubts


@pytest.mark.parametrize("variant", [Variant.KLONDIKE1, Variant.PYRAMID])
def test_a_waste_that_is_no_readable_face_is_not_taken_for_empty(variant):
    deal = shuffled(variant, 1)
    painting = Painting(replace(deal, stock=deal.stock[1:], waste=deal.stock[:1]))
    x, y = painting.corners[vision.Spot("waste")]
    painting.picture[y + 4 : y + 116, x + 4 : x + 86] = (90, 30, 30)
    assert any("waste" in doubt.text for doubt in vision.read_picture(painting.picture).doubts)


def test_a_card_that_is_printed_on_a_back_is_no_finished_suit():
    deal = played(Variant.SPIDER1, 2, 0)
    painting, other = Painting(deal), Painting(FREECELL)
    x, y = next(other.corners[spot] for spot, card in other.cards.items() if card.rank == 1)
    painting.picture[75:110, 145:185] = other.picture[y : y + 35, x : x + 40]
    assert {seen.spot: seen.card for seen in vision.read_picture(painting.picture).cards} == painting.cards


def test_a_face_under_a_thin_back_does_not_take_its_corner():
    assert_read(played(Variant.KLONDIKE1, 3, 12), CardStyle(back_step=0.06))


@pytest.mark.parametrize(
    ("variant", "moves", "part"),
    [(Variant.KLONDIKE3, 25, np.s_[:355]), (Variant.PYRAMID, 5, np.s_[:, :715])],
)
def test_cards_beyond_the_edge_of_the_picture_are_not_taken_for_gone(variant, moves, part):
    assert vision.read_picture(Painting(played(variant, 3, moves)).picture[part]).doubts


def test_columns_under_a_dark_window_are_not_taken_for_empty():
    picture, tracker = Painting(played(Variant.SPIDER2, 3, 10)).picture, Tracker([])
    tracker.read_picture(picture, Variant.SPIDER2)
    picture[181:541, 15:995] = 40
    assert any("column 1 " in doubt.text for doubt in tracker.update(picture, Variant.SPIDER2).doubts)


def test_a_window_that_leaves_only_parts_of_cards_is_no_game():
    picture, tracker = Painting(played(Variant.PYRAMID, 3, 5)).picture, Tracker([])
    tracker.read_picture(picture, Variant.PYRAMID)
    covered = np.full_like(picture, (78, 128, 28))
    covered[358:460, 452:735] = picture[358:460, 452:735]
    with pytest.raises(vision.BadPicture):
        tracker.update(covered, Variant.PYRAMID).deal()


@pytest.mark.parametrize(("shown", "is_read"), [(100, True), (50, False)])
def test_a_status_bar_may_hide_the_foot_of_a_column(shown, is_read):
    deal = played(Variant.KLONDIKE1, 3, 25)
    painting = Painting(deal)
    painting.picture[max(y for _, y in painting.corners.values()) + shown :] = 235
    reading = vision.read_picture(painting.picture)
    assert (not reading.doubts and reading.shows(deal)) == is_read
